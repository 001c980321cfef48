<scenario version="1" name="fire-mealy" world="firefighter">
  <about>A Mealy machine with a full tank</about>
  <map builtin="house"/>
  <parameters charges="10" k3="0"/>
  <search machine="mealy" states="3" population="80" generations="80" swap="0.5"/>
</scenario>
