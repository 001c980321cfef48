<scenario version="1" name="fire-team" world="firefighter">
  <about>Five firefighters share a machine. Nobody sends them, so they must learn not to run to the same flame</about>
  <map builtin="halls"/>
  <parameters flames="20" tank="3" charges="3" dispatch="no" k1="400" k2="-10" k5="-4"/>
  <search machine="mealy" encoding="rules" states="4" population="50" generations="50" episodes="3"/>
  <agent/>
  <agent/>
  <agent/>
  <agent/>
  <agent/>
</scenario>
