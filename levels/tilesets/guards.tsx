<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="guards" tilewidth="160" tileheight="128" tilecount="3" columns="3" objectalignment="center">
 <image source="guards.png" width="480" height="128"/>
 <tile id="0" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="dug-in"/>
   <property name="name" value="dug-in"/>
  </properties>
 </tile>
 <tile id="1" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="decoy"/>
   <property name="name" value="decoy"/>
  </properties>
 </tile>
 <tile id="2" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="listener"/>
   <property name="name" value="listener"/>
  </properties>
 </tile>
</tileset>
