<scenario version="1" name="park-seesaws" world="park">
  <about>Five children want two seesaws</about>
  <map name="playground">
    <World min_X="0" max_X="24" min_Y="0" max_Y="14">
      <world_object kind="seesaw" x="7.5" y="8.5"/>
      <world_object kind="seesaw" x="15.5" y="8.5"/>
      <world_object kind="roundabout" x="12.5" y="2.5"/>
    </World>
  </map>
  <parameters story="seesaws" people="5" birds="0" ticks="600" role="child" sociability="30" dynamism="90" energy="95" shyness="20" thirst="0"/>
  <agent x="4.5" y="8.5" facing="e"/>
  <agent x="17.5" y="10.5" facing="w"/>
  <agent x="23.5" y="12.5" facing="w"/>
  <agent x="0.5" y="13.5" facing="e"/>
  <agent x="23.5" y="5.5" facing="w"/>
</scenario>
