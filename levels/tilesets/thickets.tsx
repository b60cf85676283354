<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="thickets" tilewidth="192" tileheight="288" tilecount="3" columns="3">
 <tileoffset x="-32" y="0"/>
 <image source="thickets.png" width="576" height="288"/>
 <tile id="0" type="bush">
  <properties>
   <property name="name" value="tall_reeds"/>
  </properties>
 </tile>
 <tile id="1" type="bush">
  <properties>
   <property name="name" value="hedge"/>
  </properties>
 </tile>
 <tile id="2" type="bush">
  <properties>
   <property name="name" value="sunflowers"/>
  </properties>
 </tile>
</tileset>
