<World min_X="0" max_X="360" min_Y="-10" max_Y="220" cell_size="10" mooreland_version="1">
  <!-- A narrow road with hairpins -->
  <world_object kind="node" x="150" y="30" radius="4"/>
  <world_object kind="node" x="220" y="30" radius="4"/>
  <world_object kind="node" x="290" y="30" radius="4"/>
  <world_object kind="node" x="312" y="32" radius="4"/>
  <world_object kind="node" x="324" y="44" radius="4"/>
  <world_object kind="node" x="312" y="57" radius="4"/>
  <world_object kind="node" x="290" y="59" radius="4"/>
  <world_object kind="node" x="220" y="62" radius="4"/>
  <world_object kind="node" x="170" y="64" radius="4"/>
  <world_object kind="node" x="152" y="67" radius="4"/>
  <world_object kind="node" x="143" y="78" radius="4"/>
  <world_object kind="node" x="152" y="90" radius="4"/>
  <world_object kind="node" x="170" y="92" radius="4"/>
  <world_object kind="node" x="230" y="94" radius="4"/>
  <world_object kind="node" x="280" y="98" radius="4"/>
  <world_object kind="node" x="304" y="112" radius="4"/>
  <world_object kind="node" x="306" y="140" radius="4"/>
  <world_object kind="node" x="284" y="158" radius="4"/>
  <world_object kind="node" x="250" y="156" radius="4"/>
  <world_object kind="node" x="226" y="140" radius="3"/>
  <world_object kind="node" x="204" y="150" radius="3"/>
  <world_object kind="node" x="186" y="170" radius="3"/>
  <world_object kind="node" x="160" y="166" radius="4"/>
  <world_object kind="node" x="140" y="146" radius="4"/>
  <world_object kind="node" x="112" y="142" radius="4"/>
  <world_object kind="node" x="96" y="160" radius="4"/>
  <world_object kind="node" x="84" y="180" radius="4"/>
  <world_object kind="node" x="62" y="184" radius="4"/>
  <world_object kind="node" x="46" y="166" radius="4"/>
  <world_object kind="node" x="52" y="130" radius="4"/>
  <world_object kind="node" x="70" y="100" radius="4"/>
  <world_object kind="node" x="62" y="76" radius="4"/>
  <world_object kind="node" x="40" y="58" radius="4"/>
  <world_object kind="node" x="46" y="36" radius="4"/>
  <world_object kind="node" x="80" y="30" radius="4"/>
</World>
