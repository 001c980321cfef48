<scenario version="1" name="flock" world="flock">
  <about>A flock that steers round a farm, and a hunter that tires</about>
  <map builtin="meadow"/>
  <search machine="moore" states="4" population="20" generations="12" episodes="2"/>
</scenario>
