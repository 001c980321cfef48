<scenario version="1" world="firefighter">
  <map builtin="field"/>
  <parameters flames="4"/>
  <agent machine="02000,00300,02000,00000,00000"/>
  <agent machine="02000,00300,02000,00000,00000"/>
</scenario>
