<scenario version="1" name="race-tuning" world="race">
  <about>Evolve the tuned driver's numbers on four tracks, clear of the edge</about>
  <map builtin="circuit"/>
  <map builtin="hairpins"/>
  <map builtin="eight"/>
  <map builtin="oval"/>
  <parameters laps="2" k6="-50"/>
  <search agent="tuned" population="20" generations="20" episodes="1"/>
</scenario>
