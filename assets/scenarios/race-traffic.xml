<scenario version="1" name="race-traffic" world="race">
  <about>Start behind three slower cars, and find a way past</about>
  <map builtin="eight"/>
  <parameters rivals="3" laps="2"/>
  <search machine="moore" states="5" population="15" generations="15" episodes="1"/>
</scenario>
