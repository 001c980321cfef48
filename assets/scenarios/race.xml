<scenario version="1" name="race" world="race">
  <about>One car, three laps</about>
  <map builtin="circuit"/>
  <parameters k6="-10"/>
  <search machine="moore" states="5" population="20" generations="15" episodes="1"/>
</scenario>
