<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="buildings" tilewidth="384" tileheight="416" tilecount="6" columns="6">
 <image source="buildings.png" width="2304" height="416"/>
 <tile id="0" type="wall">
  <properties>
   <property name="name" value="house_cream"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="160" width="368" height="256"/>
  </objectgroup>
 </tile>
 <tile id="1" type="wall">
  <properties>
   <property name="name" value="house_teal"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="160" width="368" height="256"/>
  </objectgroup>
 </tile>
 <tile id="2" type="wall">
  <properties>
   <property name="name" value="warehouse"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="160" width="368" height="256"/>
  </objectgroup>
 </tile>
 <tile id="3" type="wall">
  <properties>
   <property name="name" value="hut"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="160" width="368" height="256"/>
  </objectgroup>
 </tile>
 <tile id="4" type="wall">
  <properties>
   <property name="name" value="locomotive"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="288" width="384" height="128"/>
  </objectgroup>
 </tile>
 <tile id="5" type="wall">
  <properties>
   <property name="name" value="wagon"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="288" width="384" height="128"/>
  </objectgroup>
 </tile>
</tileset>
