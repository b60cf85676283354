<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ground" tilewidth="128" tileheight="128" tilecount="40" columns="8">
 <image source="ground.png" width="1024" height="640"/>
 <tile id="0" probability="6"/>
 <tile id="4" probability="6"/>
 <tile id="8" probability="6"/>
 <tile id="12" probability="6"/>
 <tile id="16">
  <properties>
   <property name="name" value="bridge"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="name" value="bridge_side"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="name" value="rails"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="name" value="road_dash"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="name" value="road_arrow"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="name" value="road_stripes"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="name" value="road_bay"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="name" value="drain"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="name" value="puddle"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="name" value="oil"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="name" value="flowers_white"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="name" value="flowers_pink"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="name" value="pebbles"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="name" value="weeds"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="name" value="lily_pads"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="name" value="lily_flower"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="name" value="ice_floe"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="name" value="footprints"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="name" value="planks"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="name" value="pallet"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="name" value="boat"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="name" value="ice_chips"/>
  </properties>
 </tile>
</tileset>
