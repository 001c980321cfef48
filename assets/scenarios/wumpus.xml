<scenario version="1" name="wumpus" world="wumpus">
  <about>Random caves, with agents that give their reasons</about>
  <map name="board">
    <World min_X="0" max_X="4" min_Y="0" max_Y="4"/>
  </map>
  <search machine="mealy" encoding="rules" states="5" population="60" generations="100" episodes="100"/>
</scenario>
