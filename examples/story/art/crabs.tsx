<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="crabs" tilewidth="320" tileheight="280" tilecount="2" columns="0" objectalignment="center">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="enemy">
  <properties>
   <property name="kind" propertytype="enemy kind" value="heavy"/>
   <property name="size" type="float" value="2"/>
   <property name="turret" type="file" value="bell.png"/>
  </properties>
  <image width="320" height="280" source="hermit.png"/>
 </tile>
 <tile id="1" type="enemy">
  <properties>
   <property name="hp" type="int" value="8"/>
   <property name="reload" type="float" value="3"/>
   <property name="turret" type="file" value="claw.png"/>
  </properties>
  <image width="160" height="96" source="claw.png"/>
 </tile>
</tileset>
