<World min_X="50" max_X="750" min_Y="0" max_Y="370" cell_size="10" mooreland_version="1">
  <!-- Two straights and two fast turns -->
  <world_object kind="node" x="350" y="40" radius="9"/>
  <world_object kind="node" x="450" y="40" radius="9"/>
  <world_object kind="node" x="550" y="40" radius="9"/>
  <world_object kind="node" x="640" y="66" radius="9"/>
  <world_object kind="node" x="700" y="130" radius="9"/>
  <world_object kind="node" x="712" y="190" radius="9"/>
  <world_object kind="node" x="680" y="272" radius="9"/>
  <world_object kind="node" x="620" y="318" radius="9"/>
  <world_object kind="node" x="550" y="330" radius="9"/>
  <world_object kind="node" x="450" y="330" radius="9"/>
  <world_object kind="node" x="350" y="330" radius="9"/>
  <world_object kind="node" x="250" y="330" radius="9"/>
  <world_object kind="node" x="180" y="318" radius="9"/>
  <world_object kind="node" x="120" y="272" radius="9"/>
  <world_object kind="node" x="88" y="190" radius="9"/>
  <world_object kind="node" x="100" y="130" radius="9"/>
  <world_object kind="node" x="160" y="66" radius="9"/>
  <world_object kind="node" x="250" y="40" radius="9"/>
</World>
