<scenario version="1" name="park-bench" world="park">
  <about>A tired adult walks to a bench seen earlier, finds it taken, and looks for another</about>
  <map name="garden">
    <World min_X="0" max_X="24" min_Y="0" max_Y="14">
      <polygon place="hedges" name="hedge" penalty="100">
        <vertex x="15" y="5"/>
        <vertex x="15" y="14"/>
        <vertex x="16" y="14"/>
        <vertex x="16" y="5"/>
      </polygon>
      <world_object kind="bench" x="12.5" y="10.5" seats="1"/>
      <world_object kind="bench" x="3.5" y="3.5" seats="1"/>
      <world_object kind="fountain" x="19.5" y="8.5"/>
    </World>
  </map>
  <parameters story="bench" people="2" birds="0" ticks="600" role="adult" sociability="25"/>
  <agent x="13.5" y="6.5" facing="nw" energy="15" thirst="100"/>
  <agent x="5.5" y="12.5" facing="e" energy="5" thirst="0"/>
</scenario>
