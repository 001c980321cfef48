<World min_X="0" max_X="570" min_Y="20" max_Y="310" cell_size="10" mooreland_version="1">
  <!-- A figure of eight, with a bridge -->
  <world_object kind="node" x="150" y="62" radius="6"/>
  <world_object kind="node" x="215" y="88" radius="6"/>
  <world_object kind="node" x="290" y="160" radius="6"/>
  <world_object kind="node" x="365" y="232" radius="6"/>
  <world_object kind="node" x="430" y="268" radius="6"/>
  <world_object kind="node" x="495" y="255" radius="6"/>
  <world_object kind="node" x="535" y="205" radius="6"/>
  <world_object kind="node" x="535" y="130" radius="6"/>
  <world_object kind="node" x="495" y="72" radius="6"/>
  <world_object kind="node" x="430" y="58" radius="6"/>
  <world_object kind="node" x="365" y="92" radius="6"/>
  <world_object kind="node" x="292" y="162" radius="6"/>
  <world_object kind="node" x="215" y="232" radius="6"/>
  <world_object kind="node" x="150" y="262" radius="6"/>
  <world_object kind="node" x="85" y="250" radius="6"/>
  <world_object kind="node" x="42" y="198" radius="6"/>
  <world_object kind="node" x="42" y="125" radius="6"/>
  <world_object kind="node" x="85" y="70" radius="6"/>
</World>
