<scenario version="1" name="sample" world="firefighter">
  <about>All that version 1 can hold</about>
  <map file="room.txt" one_is_wall="true"/>
  <map builtin="house"/>
  <map name="inline">
    <World min_X="0" max_X="9" min_Y="0" max_Y="9"/>
  </map>
  <parameters tank="2" k5="-0,5"/>
  <search machine="mealy" states="3"/>
  <agent machine="020,300,000/020,300,000" policy="first" speed="12.5" energy="300"/>
  <agent x="2" y="3">
    {"format": "mooreland-machine", "version": 1, "kind": "moore", "actions": ["GoToFlame"], "conditions": [],
     "start": 1, "states": [{"name": "]]&gt; go", "do": ["GoToFlame"]}]}
  </agent>
  <agent/>
  <object kind="flame" x="4.5" y="1.5"/>
  <object kind="charger" x="2.5" y="2.5"/>
</scenario>
