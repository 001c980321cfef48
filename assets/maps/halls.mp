<!-- Two halls with the charger in the one door between them. -->
<World min_X="0" max_X="61" min_Y="0" max_Y="31" mooreland_version="1">
  <polygon place="west hall" name="mud" penalty="50">
    <vertex x="18.5" y="12.5"/>
    <vertex x="15.5" y="8"/>
    <vertex x="10.5" y="8"/>
    <vertex x="7.5" y="12.5"/>
    <vertex x="7.5" y="18.5"/>
    <vertex x="10.5" y="23"/>
    <vertex x="15.5" y="23"/>
    <vertex x="18.5" y="18.5"/>
  </polygon>
  <polygon place="east hall" name="mud" penalty="50">
    <vertex x="53.5" y="12.5"/>
    <vertex x="50.5" y="8"/>
    <vertex x="45.5" y="8"/>
    <vertex x="42.5" y="12.5"/>
    <vertex x="42.5" y="18.5"/>
    <vertex x="45.5" y="23"/>
    <vertex x="50.5" y="23"/>
    <vertex x="53.5" y="18.5"/>
  </polygon>
  <polygon place="outer walls" name="south" penalty="100">
    <vertex x="0" y="0"/>
    <vertex x="0" y="1"/>
    <vertex x="61" y="1"/>
    <vertex x="61" y="0"/>
  </polygon>
  <polygon place="outer walls" name="north" penalty="100">
    <vertex x="0" y="30"/>
    <vertex x="0" y="31"/>
    <vertex x="61" y="31"/>
    <vertex x="61" y="30"/>
  </polygon>
  <polygon place="outer walls" name="west" penalty="100">
    <vertex x="0" y="1"/>
    <vertex x="0" y="30"/>
    <vertex x="1" y="30"/>
    <vertex x="1" y="1"/>
  </polygon>
  <polygon place="outer walls" name="east" penalty="100">
    <vertex x="60" y="1"/>
    <vertex x="60" y="30"/>
    <vertex x="61" y="30"/>
    <vertex x="61" y="1"/>
  </polygon>
  <polygon place="passage" name="south" penalty="100">
    <vertex x="26" y="1"/>
    <vertex x="26" y="14"/>
    <vertex x="35" y="14"/>
    <vertex x="35" y="1"/>
  </polygon>
  <polygon place="passage" name="north" penalty="100">
    <vertex x="26" y="17"/>
    <vertex x="26" y="30"/>
    <vertex x="35" y="30"/>
    <vertex x="35" y="17"/>
  </polygon>
  <world_object kind="charger" x="30.5" y="15.5"/>
</World>
