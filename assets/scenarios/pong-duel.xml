<scenario version="1" name="pong-duel" world="pong-duel">
  <about>Two paddles evolve against each other, and each return makes the ball faster</about>
  <map name="court">
    <World min_X="0" max_X="40" min_Y="0" max_Y="24"/>
  </map>
  <search machine="moore" encoding="rules" states="5" population="50" generations="50" episodes="4"/>
</scenario>
