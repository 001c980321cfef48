<!-- An open field with rocks, and the charger in a corner behind a bog. -->
<World min_X="0" max_X="50" min_Y="0" max_Y="40" mooreland_version="1">
  <polygon place="bog" name="edge" penalty="40">
    <vertex x="0" y="0"/>
    <vertex x="0" y="15"/>
    <vertex x="9" y="12"/>
    <vertex x="15" y="0"/>
  </polygon>
  <polygon place="bog" name="middle" penalty="70">
    <vertex x="0" y="0"/>
    <vertex x="0" y="9"/>
    <vertex x="6" y="7"/>
    <vertex x="9" y="0"/>
  </polygon>
  <polygon place="meadow" name="long grass" penalty="25">
    <vertex x="44.5" y="23.5"/>
    <vertex x="40.5" y="19.5"/>
    <vertex x="34" y="18"/>
    <vertex x="27.5" y="19.5"/>
    <vertex x="23.5" y="23.5"/>
    <vertex x="23.5" y="28.5"/>
    <vertex x="27.5" y="32.5"/>
    <vertex x="34" y="34"/>
    <vertex x="40.5" y="32.5"/>
    <vertex x="44.5" y="28.5"/>
  </polygon>
  <polygon place="rocks" name="rock 1" penalty="100">
    <vertex x="16" y="25"/>
    <vertex x="12" y="25"/>
    <vertex x="10" y="28"/>
    <vertex x="12" y="31"/>
    <vertex x="16" y="31"/>
    <vertex x="18" y="28"/>
  </polygon>
  <polygon place="rocks" name="rock 2" penalty="100">
    <vertex x="29" y="10"/>
    <vertex x="26" y="9.5"/>
    <vertex x="24" y="11.5"/>
    <vertex x="25" y="14"/>
    <vertex x="28" y="14.5"/>
    <vertex x="30" y="12.5"/>
  </polygon>
  <polygon place="rocks" name="rock 3" penalty="100">
    <vertex x="45" y="7.5"/>
    <vertex x="41.5" y="6"/>
    <vertex x="39" y="8"/>
    <vertex x="39" y="10.5"/>
    <vertex x="42.5" y="12"/>
    <vertex x="45" y="10"/>
  </polygon>
  <polygon place="rocks" name="rock 4" penalty="100">
    <vertex x="27.5" y="32"/>
    <vertex x="25.5" y="31"/>
    <vertex x="23" y="32"/>
    <vertex x="22.5" y="34"/>
    <vertex x="24.5" y="35"/>
    <vertex x="27" y="34"/>
  </polygon>
  <world_object kind="charger" x="1.5" y="1.5"/>
</World>
