<scenario version="1" name="park-bench" world="park">
  <about>A tired adult walks to a bench seen earlier, finds it taken, and looks for another</about>
  <map name="garden">
    <World min_X="0" max_X="24" min_Y="0" max_Y="14">
      <world_object kind="bench" x="8.5" y="9.5" seats="1"/>
      <world_object kind="bench" x="19.5" y="3.5" seats="1"/>
    </World>
  </map>
  <parameters people="2" birds="0" ticks="900" role="adult" thirst="0"/>
  <agent x="11.5" y="6.5" energy="30"/>
  <agent x="1.5" y="12.5" energy="5"/>
</scenario>
