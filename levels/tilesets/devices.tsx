<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="devices" tilewidth="128" tileheight="128" tilecount="5" columns="5" objectalignment="center">
 <image source="devices.png" width="640" height="128"/>
 <tile id="0" type="switch">
  <properties>
   <property name="name" value="switch"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="name" value="switch_thrown"/>
  </properties>
 </tile>
 <tile id="2" type="trigger">
  <properties>
   <property name="name" value="trigger"/>
  </properties>
 </tile>
 <tile id="3" type="light">
  <properties>
   <property name="color" type="color" value="#fff0f4ff"/>
   <property name="cone" type="float" value="50"/>
   <property name="name" value="floodlight"/>
   <property name="radius" type="float" value="9"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="28" y="28" width="72" height="72">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="prop">
  <properties>
   <property name="name" value="floodlight_out"/>
  </properties>
 </tile>
</tileset>
