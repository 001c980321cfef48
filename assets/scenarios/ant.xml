<scenario version="1" name="ant" world="ant">
  <about>The artificial ant, on a trail with gaps and corners</about>
  <map builtin="trail"/>
  <search machine="mealy" encoding="rules" states="7" population="250" generations="400" episodes="1"/>
</scenario>
