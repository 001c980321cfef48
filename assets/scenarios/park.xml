<scenario version="1" name="park" world="park">
  <about>People and birds who choose their own goals</about>
  <map builtin="park"/>
  <search machine="mealy" encoding="rules" states="4" population="16" generations="15" episodes="1"/>
</scenario>
