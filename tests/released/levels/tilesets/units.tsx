<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="units" tilewidth="160" tileheight="128" tilecount="8" columns="8" objectalignment="center">
 <image source="units.png" width="1280" height="128"/>
 <tile id="0" type="player">
  <properties>
   <property name="name" value="player"/>
  </properties>
 </tile>
 <tile id="1" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="sentry"/>
   <property name="name" value="sentry"/>
  </properties>
 </tile>
 <tile id="2" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="gunner"/>
   <property name="name" value="gunner"/>
  </properties>
 </tile>
 <tile id="3" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="scout"/>
   <property name="name" value="scout"/>
  </properties>
 </tile>
 <tile id="4" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="sniper"/>
   <property name="name" value="sniper"/>
  </properties>
 </tile>
 <tile id="5" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="sapper"/>
   <property name="name" value="sapper"/>
  </properties>
 </tile>
 <tile id="6" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="stalker"/>
   <property name="name" value="stalker"/>
  </properties>
 </tile>
 <tile id="7" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="heavy"/>
   <property name="name" value="heavy"/>
  </properties>
 </tile>
</tileset>
