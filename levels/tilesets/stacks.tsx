<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="stacks" tilewidth="128" tileheight="384" tilecount="18" columns="6">
 <image source="stacks.png" width="768" height="1152"/>
 <tile id="0" type="crate">
  <properties>
   <property name="name" value="crate_stack"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="1" type="crate">
  <properties>
   <property name="name" value="crate_stack_marked"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="2" type="crate">
  <properties>
   <property name="name" value="crate_stack_mossy"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="3" type="crate">
  <properties>
   <property name="name" value="crate_stack_snowy"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="4" type="crate">
  <properties>
   <property name="name" value="bales"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="5" type="wall">
  <properties>
   <property name="name" value="pillar"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="268" width="116" height="116">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="name" value="containers_teal_left"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="7" type="wall">
  <properties>
   <property name="name" value="containers_teal_middle"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="8" type="wall">
  <properties>
   <property name="name" value="containers_teal_right"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="9" type="wall">
  <properties>
   <property name="name" value="containers_yellow_left"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="10" type="wall">
  <properties>
   <property name="name" value="containers_yellow_middle"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="11" type="wall">
  <properties>
   <property name="name" value="containers_yellow_right"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="12" type="wall">
  <properties>
   <property name="name" value="ruin_left"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="13" type="wall">
  <properties>
   <property name="name" value="ruin_middle"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="14" type="wall">
  <properties>
   <property name="name" value="ruin_right"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="15" type="wall">
  <properties>
   <property name="name" value="rampart_left"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="16" type="wall">
  <properties>
   <property name="name" value="rampart_middle"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="17" type="wall">
  <properties>
   <property name="name" value="rampart_right"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="256" width="128" height="128"/>
  </objectgroup>
 </tile>
</tileset>
