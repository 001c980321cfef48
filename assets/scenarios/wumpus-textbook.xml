<scenario version="1" name="wumpus-textbook" world="wumpus">
  <about>Russell and Norvig's example board, to step through</about>
  <map builtin="textbook"/>
  <search machine="mealy" encoding="rules" states="5" population="60" generations="80" episodes="1"/>
</scenario>
