<!-- top -->
<World min_X="0" max_X="4" min_Y="0" max_Y="3" cell_size="0.5" mooreland_version="1" author="me">
  <base_grid width="3" height="2" x="0" y="0" cell_size="0.5">
    <row>2*100 0</row>
    <row>30 2*0</row>
  </base_grid>
  <!-- water -->
  <polygon place="garden" name="pond" penalty="58" tint="blue">
    <vertex x="2" y="0"/>
    <vertex x="2" y="2.5"/>
    <!-- the tip -->
    <vertex x="3.5" y="2.5" z="7"/>
    <note>wet &amp; cold</note>
  </polygon>
  <world_object kind="bench" x="1" y="2" seats="2"/>
  <music file="rain.ogg"/>
</World>
<!-- end -->
