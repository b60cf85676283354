<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="canopies" tilewidth="128" tileheight="128" tilecount="24" columns="3">
 <image source="canopies.png" width="384" height="1024"/>
 <tile id="0">
  <properties>
   <property name="name" value="net_back_left"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="name" value="net_back_middle"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="name" value="net_back_right"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="name" value="net_middle_left"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="name" value="net_middle_middle"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="name" value="net_middle_right"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="name" value="net_front_left"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="name" value="net_front_middle"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="name" value="net_front_right"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="name" value="snow_roof_back_left"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="name" value="snow_roof_back_middle"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="name" value="snow_roof_back_right"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="name" value="snow_roof_middle_left"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="name" value="snow_roof_middle_middle"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="name" value="snow_roof_middle_right"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="name" value="snow_roof_front_left"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="name" value="snow_roof_front_middle"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="name" value="snow_roof_front_right"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="name" value="teal_awning_back_left"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="name" value="teal_awning_back_middle"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="name" value="teal_awning_back_right"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="name" value="teal_awning_front_left"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="name" value="teal_awning_front_middle"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="name" value="teal_awning_front_right"/>
  </properties>
 </tile>
</tileset>
