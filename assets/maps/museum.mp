<!-- A museum: nine rooms with a way round each, cases for gems, and a door on each side. -->
<World min_X="0" max_X="40" min_Y="0" max_Y="32" mooreland_version="1">
  <polygon place="walls" name="south" penalty="100">
    <vertex x="0" y="0"/>
    <vertex x="0" y="1"/>
    <vertex x="40" y="1"/>
    <vertex x="40" y="0"/>
  </polygon>
  <polygon place="walls" name="north" penalty="100">
    <vertex x="0" y="29"/>
    <vertex x="0" y="32"/>
    <vertex x="40" y="32"/>
    <vertex x="40" y="29"/>
  </polygon>
  <polygon place="walls" name="west" penalty="100">
    <vertex x="0" y="1"/>
    <vertex x="0" y="29"/>
    <vertex x="1" y="29"/>
    <vertex x="1" y="1"/>
  </polygon>
  <polygon place="walls" name="east" penalty="100">
    <vertex x="39" y="1"/>
    <vertex x="39" y="29"/>
    <vertex x="40" y="29"/>
    <vertex x="40" y="1"/>
  </polygon>
  <polygon place="walls" name="west hall 1" penalty="100">
    <vertex x="13" y="1"/>
    <vertex x="13" y="3"/>
    <vertex x="14" y="3"/>
    <vertex x="14" y="1"/>
  </polygon>
  <polygon place="walls" name="west hall 2" penalty="100">
    <vertex x="13" y="6"/>
    <vertex x="13" y="13"/>
    <vertex x="14" y="13"/>
    <vertex x="14" y="6"/>
  </polygon>
  <polygon place="walls" name="west hall 3" penalty="100">
    <vertex x="13" y="17"/>
    <vertex x="13" y="24"/>
    <vertex x="14" y="24"/>
    <vertex x="14" y="17"/>
  </polygon>
  <polygon place="walls" name="west hall 4" penalty="100">
    <vertex x="13" y="27"/>
    <vertex x="13" y="29"/>
    <vertex x="14" y="29"/>
    <vertex x="14" y="27"/>
  </polygon>
  <polygon place="walls" name="east hall 1" penalty="100">
    <vertex x="26" y="1"/>
    <vertex x="26" y="3"/>
    <vertex x="27" y="3"/>
    <vertex x="27" y="1"/>
  </polygon>
  <polygon place="walls" name="east hall 2" penalty="100">
    <vertex x="26" y="6"/>
    <vertex x="26" y="13"/>
    <vertex x="27" y="13"/>
    <vertex x="27" y="6"/>
  </polygon>
  <polygon place="walls" name="east hall 3" penalty="100">
    <vertex x="26" y="17"/>
    <vertex x="26" y="24"/>
    <vertex x="27" y="24"/>
    <vertex x="27" y="17"/>
  </polygon>
  <polygon place="walls" name="east hall 4" penalty="100">
    <vertex x="26" y="27"/>
    <vertex x="26" y="29"/>
    <vertex x="27" y="29"/>
    <vertex x="27" y="27"/>
  </polygon>
  <polygon place="walls" name="south hall 1" penalty="100">
    <vertex x="1" y="10"/>
    <vertex x="1" y="11"/>
    <vertex x="3" y="11"/>
    <vertex x="3" y="10"/>
  </polygon>
  <polygon place="walls" name="south hall 2" penalty="100">
    <vertex x="6" y="10"/>
    <vertex x="6" y="11"/>
    <vertex x="13" y="11"/>
    <vertex x="13" y="10"/>
  </polygon>
  <polygon place="walls" name="south hall 3" penalty="100">
    <vertex x="14" y="10"/>
    <vertex x="14" y="11"/>
    <vertex x="18" y="11"/>
    <vertex x="18" y="10"/>
  </polygon>
  <polygon place="walls" name="south hall 4" penalty="100">
    <vertex x="22" y="10"/>
    <vertex x="22" y="11"/>
    <vertex x="26" y="11"/>
    <vertex x="26" y="10"/>
  </polygon>
  <polygon place="walls" name="south hall 5" penalty="100">
    <vertex x="27" y="10"/>
    <vertex x="27" y="11"/>
    <vertex x="34" y="11"/>
    <vertex x="34" y="10"/>
  </polygon>
  <polygon place="walls" name="south hall 6" penalty="100">
    <vertex x="37" y="10"/>
    <vertex x="37" y="11"/>
    <vertex x="39" y="11"/>
    <vertex x="39" y="10"/>
  </polygon>
  <polygon place="walls" name="north hall 1" penalty="100">
    <vertex x="1" y="19"/>
    <vertex x="1" y="20"/>
    <vertex x="3" y="20"/>
    <vertex x="3" y="19"/>
  </polygon>
  <polygon place="walls" name="north hall 2" penalty="100">
    <vertex x="6" y="19"/>
    <vertex x="6" y="20"/>
    <vertex x="13" y="20"/>
    <vertex x="13" y="19"/>
  </polygon>
  <polygon place="walls" name="north hall 3" penalty="100">
    <vertex x="14" y="19"/>
    <vertex x="14" y="20"/>
    <vertex x="18" y="20"/>
    <vertex x="18" y="19"/>
  </polygon>
  <polygon place="walls" name="north hall 4" penalty="100">
    <vertex x="22" y="19"/>
    <vertex x="22" y="20"/>
    <vertex x="26" y="20"/>
    <vertex x="26" y="19"/>
  </polygon>
  <polygon place="walls" name="north hall 5" penalty="100">
    <vertex x="27" y="19"/>
    <vertex x="27" y="20"/>
    <vertex x="34" y="20"/>
    <vertex x="34" y="19"/>
  </polygon>
  <polygon place="walls" name="north hall 6" penalty="100">
    <vertex x="37" y="19"/>
    <vertex x="37" y="20"/>
    <vertex x="39" y="20"/>
    <vertex x="39" y="19"/>
  </polygon>
  <polygon place="walls" name="fountain" penalty="100">
    <vertex x="19" y="14"/>
    <vertex x="19" y="16"/>
    <vertex x="21" y="16"/>
    <vertex x="21" y="14"/>
  </polygon>
  <polygon place="walls" name="west screen" penalty="100">
    <vertex x="7" y="13"/>
    <vertex x="7" y="17"/>
    <vertex x="8" y="17"/>
    <vertex x="8" y="13"/>
  </polygon>
  <polygon place="walls" name="east screen" penalty="100">
    <vertex x="32" y="13"/>
    <vertex x="32" y="17"/>
    <vertex x="33" y="17"/>
    <vertex x="33" y="13"/>
  </polygon>
  <world_object kind="gem" x="8.5" y="6.5"/>
  <world_object kind="gem" x="8.5" y="23.5"/>
  <world_object kind="gem" x="23.5" y="14.5"/>
  <world_object kind="gem" x="31.5" y="23.5"/>
  <world_object kind="gem" x="31.5" y="6.5"/>
  <world_object kind="gem" x="16.5" y="15.5"/>
  <world_object kind="door" x="1.5" y="14.5"/>
  <world_object kind="door" x="19.5" y="28.5"/>
  <world_object kind="door" x="38.5" y="15.5"/>
  <world_object kind="door" x="20.5" y="1.5"/>
</World>
