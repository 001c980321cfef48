<scenario version="1" name="race-grid" world="race">
  <about>Eight cars, with the fastest at the back of the grid</about>
  <map builtin="circuit"/>
  <search machine="moore" states="5" population="20" generations="15" episodes="1"/>
  <agent builtin="tuned"/>
  <agent builtin="tuned" power="1.2" cornering="0.8"/>
  <agent builtin="tuned" power="0.7"/>
  <agent builtin="tuned" power="0.85" cornering="0.75"/>
  <agent builtin="tuned" power="0.6" cornering="0.7"/>
  <agent builtin="tuned" power="0.7" cornering="0.55"/>
  <agent builtin="basic" gentle_speed="27" sharp_speed="9.5"/>
  <agent builtin="basic"/>
</scenario>
