<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="walls" tilewidth="128" tileheight="256" tilecount="48" columns="16">
 <image source="walls.png" width="2048" height="768"/>
 <tile id="0" type="wall">
  <properties>
   <property name="name" value="wall_concrete"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="1" type="wall">
  <properties>
   <property name="name" value="wall_concrete_s"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="2" type="wall">
  <properties>
   <property name="name" value="wall_concrete_e"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="3" type="wall">
  <properties>
   <property name="name" value="wall_concrete_es"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="4" type="wall">
  <properties>
   <property name="name" value="wall_concrete_w"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="5" type="wall">
  <properties>
   <property name="name" value="wall_concrete_sw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="6" type="wall">
  <properties>
   <property name="name" value="wall_concrete_ew"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="7" type="wall">
  <properties>
   <property name="name" value="wall_concrete_esw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="8" type="wall">
  <properties>
   <property name="name" value="wall_concrete_n"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="9" type="wall">
  <properties>
   <property name="name" value="wall_concrete_ns"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="10" type="wall">
  <properties>
   <property name="name" value="wall_concrete_ne"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="11" type="wall">
  <properties>
   <property name="name" value="wall_concrete_nes"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="12" type="wall">
  <properties>
   <property name="name" value="wall_concrete_nw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="13" type="wall">
  <properties>
   <property name="name" value="wall_concrete_nsw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="14" type="wall">
  <properties>
   <property name="name" value="wall_concrete_new"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="15" type="wall">
  <properties>
   <property name="name" value="wall_concrete_nesw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="16" type="wall">
  <properties>
   <property name="name" value="wall_stone"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="17" type="wall">
  <properties>
   <property name="name" value="wall_stone_s"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="18" type="wall">
  <properties>
   <property name="name" value="wall_stone_e"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="19" type="wall">
  <properties>
   <property name="name" value="wall_stone_es"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="20" type="wall">
  <properties>
   <property name="name" value="wall_stone_w"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="21" type="wall">
  <properties>
   <property name="name" value="wall_stone_sw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="22" type="wall">
  <properties>
   <property name="name" value="wall_stone_ew"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="23" type="wall">
  <properties>
   <property name="name" value="wall_stone_esw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="24" type="wall">
  <properties>
   <property name="name" value="wall_stone_n"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="25" type="wall">
  <properties>
   <property name="name" value="wall_stone_ns"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="26" type="wall">
  <properties>
   <property name="name" value="wall_stone_ne"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="27" type="wall">
  <properties>
   <property name="name" value="wall_stone_nes"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="28" type="wall">
  <properties>
   <property name="name" value="wall_stone_nw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="29" type="wall">
  <properties>
   <property name="name" value="wall_stone_nsw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="30" type="wall">
  <properties>
   <property name="name" value="wall_stone_new"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="31" type="wall">
  <properties>
   <property name="name" value="wall_stone_nesw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="32" type="wall">
  <properties>
   <property name="name" value="wall_brick"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="33" type="wall">
  <properties>
   <property name="name" value="wall_brick_s"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="34" type="wall">
  <properties>
   <property name="name" value="wall_brick_e"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="35" type="wall">
  <properties>
   <property name="name" value="wall_brick_es"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="36" type="wall">
  <properties>
   <property name="name" value="wall_brick_w"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="37" type="wall">
  <properties>
   <property name="name" value="wall_brick_sw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="38" type="wall">
  <properties>
   <property name="name" value="wall_brick_ew"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="39" type="wall">
  <properties>
   <property name="name" value="wall_brick_esw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="40" type="wall">
  <properties>
   <property name="name" value="wall_brick_n"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="41" type="wall">
  <properties>
   <property name="name" value="wall_brick_ns"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="42" type="wall">
  <properties>
   <property name="name" value="wall_brick_ne"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="43" type="wall">
  <properties>
   <property name="name" value="wall_brick_nes"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="44" type="wall">
  <properties>
   <property name="name" value="wall_brick_nw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="45" type="wall">
  <properties>
   <property name="name" value="wall_brick_nsw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="46" type="wall">
  <properties>
   <property name="name" value="wall_brick_new"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="47" type="wall">
  <properties>
   <property name="name" value="wall_brick_nesw"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="concrete wall" type="edge" tile="0">
   <wangcolor name="concrete wall" color="#b4bdd1" tile="0" probability="1"/>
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
  <wangset name="stone wall" type="edge" tile="16">
   <wangcolor name="stone wall" color="#9ba59d" tile="16" probability="1"/>
   <wangtile tileid="17" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="18" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="19" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="20" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="21" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="25" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="26" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="27" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="28" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="29" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="30" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="31" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
  <wangset name="brick wall" type="edge" tile="32">
   <wangcolor name="brick wall" color="#bd6459" tile="32" probability="1"/>
   <wangtile tileid="33" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="34" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="35" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="36" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="37" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="38" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="39" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="40" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="41" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="42" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="43" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="44" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="45" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="46" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="47" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
