<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="bushes" tilewidth="192" tileheight="192" tilecount="5" columns="5">
 <tileoffset x="-32" y="0"/>
 <image source="bushes.png" width="960" height="192"/>
 <tile id="0" type="bush">
  <properties>
   <property name="name" value="bush"/>
  </properties>
 </tile>
 <tile id="1" type="bush">
  <properties>
   <property name="name" value="bush_flowering"/>
  </properties>
 </tile>
 <tile id="2" type="bush">
  <properties>
   <property name="name" value="bush_reeds"/>
  </properties>
 </tile>
 <tile id="3" type="bush">
  <properties>
   <property name="name" value="bush_snowy"/>
  </properties>
 </tile>
 <tile id="4" type="bush">
  <properties>
   <property name="name" value="bush_fern"/>
  </properties>
 </tile>
</tileset>
