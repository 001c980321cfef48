<World min_X="0" max_X="80" min_Y="0" max_Y="44" mooreland_version="1">
  <polygon place="marsh" name="reeds" penalty="40">
    <vertex x="59" y="9"/>
    <vertex x="70" y="13"/>
    <vertex x="77" y="11"/>
    <vertex x="75" y="5"/>
    <vertex x="66" y="2"/>
    <vertex x="56" y="3"/>
  </polygon>
  <polygon place="farm" name="barn" penalty="100">
    <vertex x="32" y="25"/>
    <vertex x="44" y="27"/>
    <vertex x="45" y="20"/>
    <vertex x="33" y="18"/>
  </polygon>
  <polygon place="farm" name="wall" penalty="100">
    <vertex x="22" y="39"/>
    <vertex x="23" y="38"/>
    <vertex x="15" y="32"/>
    <vertex x="14" y="33"/>
  </polygon>
  <polygon place="farm" name="shed" penalty="100">
    <vertex x="60" y="32"/>
    <vertex x="65" y="30"/>
    <vertex x="63" y="25"/>
    <vertex x="58" y="27"/>
  </polygon>
  <world_object kind="boulder" x="17" y="19" radius="2.5"/>
  <world_object kind="boulder" x="22" y="23" radius="1.5"/>
  <world_object kind="boulder" x="27" y="5" radius="2"/>
  <world_object kind="boulder" x="48" y="38" radius="2"/>
  <world_object kind="boulder" x="53" y="16" radius="1.5"/>
  <world_object kind="boulder" x="73" y="38" radius="1.5"/>
  <world_object kind="boulder" x="5" y="6" radius="1.5"/>
  <world_object kind="waypoint" x="10" y="14"/>
  <world_object kind="waypoint" x="24" y="11"/>
  <world_object kind="waypoint" x="46" y="10"/>
  <world_object kind="waypoint" x="64" y="17"/>
  <world_object kind="waypoint" x="72" y="28"/>
  <world_object kind="waypoint" x="62" y="37"/>
  <world_object kind="waypoint" x="44" y="33"/>
  <world_object kind="waypoint" x="26" y="31"/>
  <world_object kind="waypoint" x="9" y="27"/>
</World>
