<scenario version="1" name="race-tuning" world="race">
  <about>Evolve the tuned driver's numbers on five tracks, with all its wheels on the road</about>
  <map builtin="circuit"/>
  <map builtin="hairpins"/>
  <map builtin="chicanes"/>
  <map builtin="eight"/>
  <map builtin="oval"/>
  <parameters laps="2" k6="-50"/>
  <search agent="tuned" population="20" generations="40" episodes="1"/>
</scenario>
