<scenario version="1" name="godot-race" world="race">
  <about>The car of car.gd, and a driver that leaves its tyres some grip to spare</about>
  <map file="track.csv"/>
  <parameters mass="900" length="4" width="1.8" wheelbase="2.5" wheel_angle="0.5" grip="10" drag="0.5"
    engine_36="4" engine_44="4" engine_52="4" engine_60="4" engine_72="4"
    cornering="0.8" braking="0.7" throttle="0.7" edge_margin="2" look_ahead="4"/>
  <search agent="tuned"/>
</scenario>
