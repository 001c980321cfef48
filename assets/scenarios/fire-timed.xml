<scenario version="1" name="fire-timed" world="firefighter">
  <about>A small tank, and time and energy count: the map decides which machine is best</about>
  <map builtin="halls"/>
  <parameters tank="3" charges="3" k1="400" k2="-15" k5="-2" k6="-0.5"/>
  <search machine="mealy" encoding="rules" states="4" population="100" generations="200" episodes="6"/>
</scenario>
