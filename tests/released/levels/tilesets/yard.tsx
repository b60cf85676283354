<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="yard" tilewidth="256" tileheight="320" tilecount="8" columns="4">
 <image source="yard.png" width="1024" height="640"/>
 <tile id="0" type="wall">
  <properties>
   <property name="name" value="tree_oak"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="84" y="228" width="88" height="88">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1" type="wall">
  <properties>
   <property name="name" value="tree_willow"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="84" y="228" width="88" height="88">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="wall">
  <properties>
   <property name="name" value="tree_pine"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="84" y="228" width="88" height="88">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="wall">
  <properties>
   <property name="name" value="tree_pine_snowy"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="84" y="228" width="88" height="88">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="wall">
  <properties>
   <property name="name" value="tent"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="150" width="240" height="170"/>
  </objectgroup>
 </tile>
 <tile id="5" type="wall">
  <properties>
   <property name="name" value="fuel_tank"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="14,190 60,136 196,136 242,190 242,262 190,316 66,316 14,262"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="name" value="truck"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="196" width="248" height="124"/>
  </objectgroup>
 </tile>
 <tile id="7" type="wall">
  <properties>
   <property name="name" value="fountain"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="12,210 64,156 192,156 244,210 244,266 190,316 66,316 12,266"/>
   </object>
  </objectgroup>
 </tile>
</tileset>
