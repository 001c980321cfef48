<World min_X="0" max_X="4" min_Y="0" max_Y="4" mooreland_version="1">
  <world_object kind="entry" x="0.5" y="0.5"/>
  <world_object kind="exit" x="0.5" y="0.5"/>
  <world_object kind="wumpus" x="0.5" y="2.5"/>
  <world_object kind="treasure" x="1.5" y="2.5"/>
  <world_object kind="pit" x="2.5" y="0.5"/>
  <world_object kind="pit" x="2.5" y="2.5"/>
  <world_object kind="pit" x="3.5" y="3.5"/>
</World>
