<World min_X="0" max_X="42" min_Y="0" max_Y="24" mooreland_version="1">
  <polygon place="hedges" name="garden south" penalty="100">
    <vertex x="0" y="15"/>
    <vertex x="0" y="16"/>
    <vertex x="5" y="16"/>
    <vertex x="5" y="15"/>
  </polygon>
  <polygon place="hedges" name="garden gate" penalty="100">
    <vertex x="6" y="15"/>
    <vertex x="6" y="16"/>
    <vertex x="11" y="16"/>
    <vertex x="11" y="15"/>
  </polygon>
  <polygon place="hedges" name="garden east" penalty="100">
    <vertex x="10" y="16"/>
    <vertex x="10" y="19"/>
    <vertex x="11" y="19"/>
    <vertex x="11" y="16"/>
  </polygon>
  <polygon place="hedges" name="garden north" penalty="100">
    <vertex x="10" y="21"/>
    <vertex x="10" y="24"/>
    <vertex x="11" y="24"/>
    <vertex x="11" y="21"/>
  </polygon>
  <polygon place="hedges" name="playground west" penalty="100">
    <vertex x="26" y="3"/>
    <vertex x="26" y="8"/>
    <vertex x="27" y="8"/>
    <vertex x="27" y="3"/>
  </polygon>
  <polygon place="hedges" name="playground north" penalty="100">
    <vertex x="31" y="14"/>
    <vertex x="31" y="15"/>
    <vertex x="38" y="15"/>
    <vertex x="38" y="14"/>
  </polygon>
  <polygon place="buildings" name="kiosk" penalty="100">
    <vertex x="19" y="19"/>
    <vertex x="19" y="22"/>
    <vertex x="23" y="22"/>
    <vertex x="23" y="19"/>
  </polygon>
  <polygon place="lawns" name="long grass" penalty="50">
    <vertex x="3" y="4"/>
    <vertex x="5" y="7"/>
    <vertex x="10" y="7"/>
    <vertex x="12" y="4"/>
    <vertex x="9" y="2"/>
    <vertex x="5" y="2"/>
  </polygon>
  <world_object kind="bench" x="2.5" y="21.5"/>
  <world_object kind="bench" x="6.5" y="21.5"/>
  <world_object kind="bench" x="15.5" y="20.5"/>
  <world_object kind="bench" x="14.5" y="9.5" seats="3"/>
  <world_object kind="bench" x="24.5" y="12.5" seats="3"/>
  <world_object kind="bench" x="33.5" y="18.5" seats="3"/>
  <world_object kind="bench" x="20.5" y="2.5"/>
  <world_object kind="bench" x="3.5" y="11.5"/>
  <world_object kind="bench" x="38.5" y="20.5"/>
  <world_object kind="seesaw" x="31.5" y="10.5"/>
  <world_object kind="seesaw" x="37.5" y="10.5"/>
  <world_object kind="roundabout" x="31.5" y="4.5"/>
  <world_object kind="roundabout" x="38.5" y="4.5"/>
  <world_object kind="fountain" x="20.5" y="14.5"/>
  <world_object kind="fountain" x="8.5" y="12.5"/>
  <world_object kind="fountain" x="28.5" y="17.5"/>
  <world_object kind="fountain" x="23.5" y="6.5"/>
  <world_object kind="food" x="15.5" y="4.5"/>
  <world_object kind="food" x="14.5" y="15.5"/>
  <world_object kind="food" x="28.5" y="21.5"/>
</World>
