<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="specialists" tilewidth="160" tileheight="128" tilecount="3" columns="3" objectalignment="center">
 <image source="specialists.png" width="480" height="128"/>
 <tile id="0" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="searchlight"/>
   <property name="name" value="searchlight"/>
  </properties>
 </tile>
 <tile id="1" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="mortar"/>
   <property name="name" value="mortar"/>
  </properties>
 </tile>
 <tile id="2" type="ally">
  <properties>
   <property name="name" value="ally"/>
  </properties>
 </tile>
</tileset>
