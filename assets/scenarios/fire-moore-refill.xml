<scenario version="1" name="fire-moore-refill" world="firefighter">
  <about>A Moore machine that must refill once</about>
  <map builtin="house"/>
  <parameters charges="4" k3="-45"/>
  <search machine="moore" states="5" population="80" generations="80" swap="0.5"/>
</scenario>
