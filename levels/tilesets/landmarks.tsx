<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="landmarks" tilewidth="384" tileheight="512" tilecount="3" columns="3">
 <image source="landmarks.png" width="1152" height="512"/>
 <tile id="0" type="wall">
  <properties>
   <property name="name" value="great_oak"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="144" y="412" width="96" height="96">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1" type="wall">
  <properties>
   <property name="name" value="great_fir"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="144" y="412" width="96" height="96">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="wall">
  <properties>
   <property name="name" value="shed"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="384" width="368" height="128"/>
  </objectgroup>
 </tile>
</tileset>
