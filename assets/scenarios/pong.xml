<scenario version="1" name="pong" world="pong">
  <about>A paddle that must return every ball</about>
  <map name="court">
    <World min_X="0" max_X="40" min_Y="0" max_Y="24"/>
  </map>
  <search machine="moore" states="3" population="50" generations="50"/>
</scenario>
