<scenario version="1" world="firefighter">
  <about>Five agents, each with its own machine, speed and battery, share a warehouse</about>
  <map builtin="warehouse"/>
  <parameters flames="30" chargers="2" tank="4"/>
  <agent machine="0201,3000,0000,4000/0205,3000,0000,4000" speed="14"/>
  <agent machine="0201,3000,0000,4000/0205,3000,0000,4000" speed="8"/>
  <agent machine="02000,00300,02001,04000,00040" x="3" y="3"/>
  <agent machine="02000,00300,02001,04000,00040" energy="150"/>
  <agent machine="../fire-timed/top-up-in-passing.json"/>
</scenario>
