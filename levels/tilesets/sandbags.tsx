<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="sandbags" tilewidth="128" tileheight="256" tilecount="16" columns="16">
 <image source="sandbags.png" width="2048" height="256"/>
 <tile id="0" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="1" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_s"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="2" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_e"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="3" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_es"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="4" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_w"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="5" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_sw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_ew"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="7" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_esw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="8" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_n"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="9" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_ns"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="10" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_ne"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="11" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_nes"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="12" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_nw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="13" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_nsw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="14" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_new"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="15" type="wall">
  <properties>
   <property name="bounce" type="bool" value="false"/>
   <property name="name" value="wall_sandbags_nesw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="sandbags" type="edge" tile="0">
   <wangcolor name="sandbags" color="#e0c288" tile="0" probability="1"/>
   <wangtile tileid="1" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="4" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="6" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="7" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="8" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="9" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="11" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="13" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="14" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="15" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
