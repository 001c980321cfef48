<!-- A house: five rooms off a hall, with rugs, a wet floor and clutter. -->
<World min_X="0" max_X="50" min_Y="0" max_Y="50">
  <polygon place="living room" name="rug" penalty="40">
    <vertex x="20.5" y="8.5"/>
    <vertex x="16" y="5.5"/>
    <vertex x="10" y="5.5"/>
    <vertex x="5.5" y="8.5"/>
    <vertex x="5.5" y="13.5"/>
    <vertex x="10" y="16.5"/>
    <vertex x="16" y="16.5"/>
    <vertex x="20.5" y="13.5"/>
  </polygon>
  <polygon place="hall" name="runner" penalty="20">
    <vertex x="6" y="23"/>
    <vertex x="6" y="26"/>
    <vertex x="44" y="26"/>
    <vertex x="44" y="23"/>
  </polygon>
  <polygon place="bathroom" name="wet floor" penalty="60">
    <vertex x="21" y="37"/>
    <vertex x="21" y="49"/>
    <vertex x="30" y="49"/>
    <vertex x="30" y="37"/>
  </polygon>
  <polygon place="bedroom" name="carpet" penalty="30">
    <vertex x="3" y="33"/>
    <vertex x="3" y="41"/>
    <vertex x="16" y="41"/>
    <vertex x="16" y="33"/>
  </polygon>
  <polygon place="kitchen" name="spill" penalty="70">
    <vertex x="43" y="3"/>
    <vertex x="39" y="3"/>
    <vertex x="36.5" y="6"/>
    <vertex x="39" y="9"/>
    <vertex x="43" y="9"/>
    <vertex x="45.5" y="6"/>
  </polygon>
  <polygon place="store" name="clutter" penalty="80">
    <vertex x="38" y="38"/>
    <vertex x="40" y="44"/>
    <vertex x="47" y="45"/>
    <vertex x="47" y="36"/>
    <vertex x="42" y="34"/>
  </polygon>
  <polygon place="outer walls" name="south" penalty="100">
    <vertex x="0" y="0"/>
    <vertex x="0" y="1"/>
    <vertex x="50" y="1"/>
    <vertex x="50" y="0"/>
  </polygon>
  <polygon place="outer walls" name="north" penalty="100">
    <vertex x="0" y="49"/>
    <vertex x="0" y="50"/>
    <vertex x="50" y="50"/>
    <vertex x="50" y="49"/>
  </polygon>
  <polygon place="outer walls" name="west" penalty="100">
    <vertex x="0" y="1"/>
    <vertex x="0" y="49"/>
    <vertex x="1" y="49"/>
    <vertex x="1" y="1"/>
  </polygon>
  <polygon place="outer walls" name="east" penalty="100">
    <vertex x="49" y="1"/>
    <vertex x="49" y="49"/>
    <vertex x="50" y="49"/>
    <vertex x="50" y="1"/>
  </polygon>
  <polygon place="inner walls" name="hall south 1" penalty="100">
    <vertex x="1" y="20"/>
    <vertex x="1" y="21"/>
    <vertex x="9" y="21"/>
    <vertex x="9" y="20"/>
  </polygon>
  <polygon place="inner walls" name="hall south 2" penalty="100">
    <vertex x="14" y="20"/>
    <vertex x="14" y="21"/>
    <vertex x="34" y="21"/>
    <vertex x="34" y="20"/>
  </polygon>
  <polygon place="inner walls" name="hall south 3" penalty="100">
    <vertex x="38" y="20"/>
    <vertex x="38" y="21"/>
    <vertex x="49" y="21"/>
    <vertex x="49" y="20"/>
  </polygon>
  <polygon place="inner walls" name="hall north 1" penalty="100">
    <vertex x="1" y="28"/>
    <vertex x="1" y="29"/>
    <vertex x="12" y="29"/>
    <vertex x="12" y="28"/>
  </polygon>
  <polygon place="inner walls" name="hall north 2" penalty="100">
    <vertex x="16" y="28"/>
    <vertex x="16" y="29"/>
    <vertex x="23" y="29"/>
    <vertex x="23" y="28"/>
  </polygon>
  <polygon place="inner walls" name="hall north 3" penalty="100">
    <vertex x="27" y="28"/>
    <vertex x="27" y="29"/>
    <vertex x="35" y="29"/>
    <vertex x="35" y="28"/>
  </polygon>
  <polygon place="inner walls" name="hall north 4" penalty="100">
    <vertex x="39" y="28"/>
    <vertex x="39" y="29"/>
    <vertex x="49" y="29"/>
    <vertex x="49" y="28"/>
  </polygon>
  <polygon place="inner walls" name="kitchen 1" penalty="100">
    <vertex x="27" y="1"/>
    <vertex x="27" y="7"/>
    <vertex x="28" y="7"/>
    <vertex x="28" y="1"/>
  </polygon>
  <polygon place="inner walls" name="kitchen 2" penalty="100">
    <vertex x="27" y="12"/>
    <vertex x="27" y="20"/>
    <vertex x="28" y="20"/>
    <vertex x="28" y="12"/>
  </polygon>
  <polygon place="inner walls" name="bathroom west" penalty="100">
    <vertex x="19" y="29"/>
    <vertex x="19" y="49"/>
    <vertex x="20" y="49"/>
    <vertex x="20" y="29"/>
  </polygon>
  <polygon place="inner walls" name="bathroom east" penalty="100">
    <vertex x="31" y="29"/>
    <vertex x="31" y="49"/>
    <vertex x="32" y="49"/>
    <vertex x="32" y="29"/>
  </polygon>
  <polygon place="living room" name="sofa" penalty="100">
    <vertex x="8" y="1"/>
    <vertex x="8" y="3"/>
    <vertex x="18" y="3"/>
    <vertex x="18" y="1"/>
  </polygon>
  <polygon place="kitchen" name="island" penalty="100">
    <vertex x="34" y="11"/>
    <vertex x="34" y="14"/>
    <vertex x="43" y="14"/>
    <vertex x="43" y="11"/>
  </polygon>
  <polygon place="bedroom" name="bed" penalty="100">
    <vertex x="5" y="43"/>
    <vertex x="5" y="49"/>
    <vertex x="12" y="49"/>
    <vertex x="12" y="43"/>
  </polygon>
  <polygon place="bathroom" name="tub" penalty="100">
    <vertex x="20" y="46"/>
    <vertex x="20" y="49"/>
    <vertex x="26" y="49"/>
    <vertex x="26" y="46"/>
  </polygon>
</World>
