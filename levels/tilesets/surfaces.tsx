<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="surfaces" tilewidth="128" tileheight="128" tilecount="16" columns="8">
 <transformations hflip="1" vflip="1" rotate="1" preferuntransformed="0"/>
 <image source="surfaces.png" width="1024" height="256"/>
 <tile id="0" type="surface">
  <properties>
   <property name="grip" type="float" value="0.05"/>
   <property name="name" value="ice"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 66,0 60,26 38,56 0,68"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1" type="surface">
  <properties>
   <property name="grip" type="float" value="0.05"/>
   <property name="name" value="ice"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 128,0 128,66 0,66"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="surface">
  <properties>
   <property name="grip" type="float" value="0.05"/>
   <property name="name" value="ice"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 128,0 128,68 92,76 36,76 0,68"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="surface">
  <properties>
   <property name="grip" type="float" value="0.05"/>
   <property name="name" value="ice"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 128,0 128,68 96,76 72,104 68,128 0,128"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="surface">
  <properties>
   <property name="grip" type="float" value="0.05"/>
   <property name="name" value="ice"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 66,0 60,26 38,56 0,68"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="128,128 62,128 68,102 90,72 128,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="surface" probability="3">
  <properties>
   <property name="grip" type="float" value="0.05"/>
   <property name="name" value="ice"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="6" type="surface">
  <properties>
   <property name="grip" type="float" value="0.05"/>
   <property name="name" value="ice"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="7" type="surface" probability="0.5">
  <properties>
   <property name="grip" type="float" value="0.05"/>
   <property name="name" value="ice"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="8" type="surface">
  <properties>
   <property name="name" value="bog"/>
   <property name="pace" type="float" value="0.5"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 68,0 64,32 40,60 0,68"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="surface">
  <properties>
   <property name="name" value="bog"/>
   <property name="pace" type="float" value="0.5"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 128,0 128,66 0,66"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10" type="surface">
  <properties>
   <property name="name" value="bog"/>
   <property name="pace" type="float" value="0.5"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 128,0 128,68 94,78 30,78 0,68"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11" type="surface">
  <properties>
   <property name="name" value="bog"/>
   <property name="pace" type="float" value="0.5"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 128,0 128,68 100,74 74,100 68,128 0,128"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12" type="surface">
  <properties>
   <property name="name" value="bog"/>
   <property name="pace" type="float" value="0.5"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 68,0 64,32 40,60 0,68"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="128,128 60,128 64,96 88,68 128,60"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13" type="surface" probability="3">
  <properties>
   <property name="name" value="bog"/>
   <property name="pace" type="float" value="0.5"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="14" type="surface">
  <properties>
   <property name="name" value="bog"/>
   <property name="pace" type="float" value="0.5"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="15" type="surface" probability="0.5">
  <properties>
   <property name="name" value="bog"/>
   <property name="pace" type="float" value="0.5"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="128" height="128"/>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="ice" type="corner" tile="5">
   <wangcolor name="ice" color="#b3dfff" tile="5" probability="1"/>
   <wangtile tileid="0" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="bog" type="corner" tile="13">
   <wangcolor name="bog" color="#647448" tile="13" probability="1"/>
   <wangtile tileid="8" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="11" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="12" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
