<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="128" tileheight="256" tilecount="24" columns="8">
 <image source="things.png" width="1024" height="768"/>
 <tile id="0" type="crate">
  <properties>
   <property name="name" value="crate"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="1" type="crate">
  <properties>
   <property name="name" value="crate_cross"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="2" type="crate">
  <properties>
   <property name="name" value="crate_marked"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="3" type="crate">
  <properties>
   <property name="name" value="crate_supply"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="4" type="crate">
  <properties>
   <property name="name" value="crate_mossy"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="5" type="crate">
  <properties>
   <property name="name" value="crate_snowy"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="6" type="crate">
  <properties>
   <property name="name" value="crate_snowy_marked"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="7" type="barrel">
  <properties>
   <property name="name" value="barrel"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="14" y="150" width="100" height="100">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8" type="wall">
  <properties>
   <property name="name" value="wall_container_red_left"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="9" type="wall">
  <properties>
   <property name="name" value="wall_container_red_middle"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="10" type="wall">
  <properties>
   <property name="name" value="wall_container_red_right"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="11" type="wall">
  <properties>
   <property name="name" value="wall_container_teal_left"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="12" type="wall">
  <properties>
   <property name="name" value="wall_container_teal_middle"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="13" type="wall">
  <properties>
   <property name="name" value="wall_container_teal_right"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="14" type="wall">
  <properties>
   <property name="name" value="wall_container_olive_left"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="15" type="wall">
  <properties>
   <property name="name" value="wall_container_olive_middle"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="16" type="wall">
  <properties>
   <property name="name" value="wall_container_olive_right"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="17" type="base">
  <properties>
   <property name="name" value="base"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="18" type="prop">
  <properties>
   <property name="name" value="lamp"/>
   <property name="shadow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="19" type="prop">
  <properties>
   <property name="name" value="signpost"/>
   <property name="shadow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="20" type="prop">
  <properties>
   <property name="name" value="snowman"/>
   <property name="shadow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="21" type="prop">
  <properties>
   <property name="name" value="flagpole"/>
   <property name="shadow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="22" type="wall">
  <properties>
   <property name="name" value="tyres"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="14" y="150" width="100" height="100">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="23" type="wall">
  <properties>
   <property name="name" value="boulder"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="138" width="116" height="116">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
</tileset>
