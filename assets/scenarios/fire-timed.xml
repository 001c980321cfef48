<scenario version="1" name="fire-timed" world="firefighter">
  <about>A small tank, and time and energy count: the map decides which machine is best</about>
  <map builtin="halls"/>
  <parameters tank="3" charges="3" k1="300" k2="-10" k5="-1" k6="-0.25"/>
  <search machine="mealy" encoding="rules" states="4" population="100" generations="200" episodes="6"/>
</scenario>
