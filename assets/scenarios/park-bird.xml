<scenario version="1" name="park-bird" world="park">
  <about>A feeding bird flees from a passer-by, and returns to its meal</about>
  <map name="lawn">
    <World min_X="0" max_X="22" min_Y="0" max_Y="13">
      <world_object kind="food" x="10.5" y="6.5"/>
      <world_object kind="bench" x="16.5" y="6.5"/>
    </World>
  </map>
  <parameters story="bird" people="1" birds="1" ticks="500"/>
  <agent role="bird" x="11.5" y="7.5" hunger="95" energy="90"/>
  <agent role="adult" x="4.5" y="6.5" facing="e" energy="5" thirst="0"/>
</scenario>
