<World min_X="0" max_X="590" min_Y="0" max_Y="340" cell_size="10" mooreland_version="1">
  <!-- A straight, fast sweeps and slow corners -->
  <world_object kind="node" x="230" y="40" radius="7"/>
  <world_object kind="node" x="330" y="40" radius="7"/>
  <world_object kind="node" x="430" y="40" radius="7"/>
  <world_object kind="node" x="490" y="42" radius="7"/>
  <world_object kind="node" x="535" y="62" radius="7"/>
  <world_object kind="node" x="548" y="105" radius="7"/>
  <world_object kind="node" x="520" y="142" radius="7"/>
  <world_object kind="node" x="470" y="150" radius="7"/>
  <world_object kind="node" x="425" y="165" radius="7"/>
  <world_object kind="node" x="415" y="200" radius="7"/>
  <world_object kind="node" x="445" y="228" radius="7"/>
  <world_object kind="node" x="495" y="240" radius="7"/>
  <world_object kind="node" x="520" y="268" radius="7"/>
  <world_object kind="node" x="500" y="298" radius="7"/>
  <world_object kind="node" x="450" y="302" radius="7"/>
  <world_object kind="node" x="370" y="290" radius="7"/>
  <world_object kind="node" x="300" y="250" radius="7"/>
  <world_object kind="node" x="265" y="195" radius="7"/>
  <world_object kind="node" x="232" y="165" radius="7"/>
  <world_object kind="node" x="195" y="178" radius="7"/>
  <world_object kind="node" x="180" y="225" radius="7"/>
  <world_object kind="node" x="150" y="275" radius="7"/>
  <world_object kind="node" x="95" y="292" radius="7"/>
  <world_object kind="node" x="50" y="265" radius="7"/>
  <world_object kind="node" x="42" y="215" radius="7"/>
  <world_object kind="node" x="72" y="170" radius="7"/>
  <world_object kind="node" x="82" y="135" radius="7"/>
  <world_object kind="node" x="52" y="100" radius="7"/>
  <world_object kind="node" x="48" y="62" radius="7"/>
  <world_object kind="node" x="85" y="41" radius="7"/>
  <world_object kind="node" x="140" y="40" radius="7"/>
</World>
