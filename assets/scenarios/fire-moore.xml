<scenario version="1" name="fire-moore" world="firefighter">
  <about>A Moore machine with a full tank</about>
  <map builtin="house"/>
  <parameters charges="10" k3="0"/>
  <search machine="moore" states="5" population="50" generations="50" swap="0.5"/>
</scenario>
