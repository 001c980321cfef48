<!-- A warehouse: racks in long aisles, and a crowded loading bay. -->
<World min_X="0" max_X="72" min_Y="0" max_Y="44">
  <polygon place="bay" name="pallets" penalty="55">
    <vertex x="56" y="4"/>
    <vertex x="56" y="18"/>
    <vertex x="69" y="18"/>
    <vertex x="69" y="4"/>
  </polygon>
  <polygon place="bay" name="oil" penalty="80">
    <vertex x="66.5" y="30.5"/>
    <vertex x="64" y="28.5"/>
    <vertex x="60" y="28.5"/>
    <vertex x="57.5" y="30.5"/>
    <vertex x="57.5" y="33.5"/>
    <vertex x="60" y="35.5"/>
    <vertex x="64" y="35.5"/>
    <vertex x="66.5" y="33.5"/>
  </polygon>
  <polygon place="outer walls" name="south" penalty="100">
    <vertex x="0" y="0"/>
    <vertex x="0" y="1"/>
    <vertex x="72" y="1"/>
    <vertex x="72" y="0"/>
  </polygon>
  <polygon place="outer walls" name="north" penalty="100">
    <vertex x="0" y="43"/>
    <vertex x="0" y="44"/>
    <vertex x="72" y="44"/>
    <vertex x="72" y="43"/>
  </polygon>
  <polygon place="outer walls" name="west" penalty="100">
    <vertex x="0" y="1"/>
    <vertex x="0" y="43"/>
    <vertex x="1" y="43"/>
    <vertex x="1" y="1"/>
  </polygon>
  <polygon place="outer walls" name="east" penalty="100">
    <vertex x="71" y="1"/>
    <vertex x="71" y="43"/>
    <vertex x="72" y="43"/>
    <vertex x="72" y="1"/>
  </polygon>
  <polygon place="racks" name="rack A1" penalty="100">
    <vertex x="5" y="5"/>
    <vertex x="5" y="7"/>
    <vertex x="25" y="7"/>
    <vertex x="25" y="5"/>
  </polygon>
  <polygon place="racks" name="rack A2" penalty="100">
    <vertex x="30" y="5"/>
    <vertex x="30" y="7"/>
    <vertex x="50" y="7"/>
    <vertex x="50" y="5"/>
  </polygon>
  <polygon place="racks" name="rack B1" penalty="100">
    <vertex x="5" y="11"/>
    <vertex x="5" y="13"/>
    <vertex x="25" y="13"/>
    <vertex x="25" y="11"/>
  </polygon>
  <polygon place="racks" name="rack B2" penalty="100">
    <vertex x="30" y="11"/>
    <vertex x="30" y="13"/>
    <vertex x="50" y="13"/>
    <vertex x="50" y="11"/>
  </polygon>
  <polygon place="racks" name="rack C1" penalty="100">
    <vertex x="5" y="17"/>
    <vertex x="5" y="19"/>
    <vertex x="25" y="19"/>
    <vertex x="25" y="17"/>
  </polygon>
  <polygon place="racks" name="rack C2" penalty="100">
    <vertex x="30" y="17"/>
    <vertex x="30" y="19"/>
    <vertex x="50" y="19"/>
    <vertex x="50" y="17"/>
  </polygon>
  <polygon place="racks" name="rack D1" penalty="100">
    <vertex x="5" y="23"/>
    <vertex x="5" y="25"/>
    <vertex x="25" y="25"/>
    <vertex x="25" y="23"/>
  </polygon>
  <polygon place="racks" name="rack D2" penalty="100">
    <vertex x="30" y="23"/>
    <vertex x="30" y="25"/>
    <vertex x="50" y="25"/>
    <vertex x="50" y="23"/>
  </polygon>
  <polygon place="racks" name="rack E1" penalty="100">
    <vertex x="5" y="29"/>
    <vertex x="5" y="31"/>
    <vertex x="25" y="31"/>
    <vertex x="25" y="29"/>
  </polygon>
  <polygon place="racks" name="rack E2" penalty="100">
    <vertex x="30" y="29"/>
    <vertex x="30" y="31"/>
    <vertex x="50" y="31"/>
    <vertex x="50" y="29"/>
  </polygon>
  <polygon place="racks" name="rack F1" penalty="100">
    <vertex x="5" y="35"/>
    <vertex x="5" y="37"/>
    <vertex x="25" y="37"/>
    <vertex x="25" y="35"/>
  </polygon>
  <polygon place="racks" name="rack F2" penalty="100">
    <vertex x="30" y="35"/>
    <vertex x="30" y="37"/>
    <vertex x="50" y="37"/>
    <vertex x="50" y="35"/>
  </polygon>
</World>
