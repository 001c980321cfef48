<scenario version="1" name="park-thirst" world="park">
  <about>A thirsty child leaves a game, drinks, and returns to it</about>
  <map name="playground">
    <World min_X="0" max_X="20" min_Y="0" max_Y="12">
      <world_object kind="roundabout" x="7.5" y="5.5"/>
      <world_object kind="fountain" x="14.5" y="6.5"/>
    </World>
  </map>
  <parameters story="thirst" people="2" birds="0" ticks="600" role="child" sociability="30" dynamism="95" energy="100" shyness="10"/>
  <agent x="3.5" y="5.5" facing="e" thirst="95"/>
  <agent x="6.5" y="9.5" facing="s" thirst="0"/>
</scenario>
