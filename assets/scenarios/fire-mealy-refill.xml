<scenario version="1" name="fire-mealy-refill" world="firefighter">
  <about>A Mealy machine that must refill once</about>
  <map builtin="house"/>
  <parameters charges="4" k3="0"/>
  <search machine="mealy" states="4" population="100" generations="100" swap="0.05"/>
</scenario>
