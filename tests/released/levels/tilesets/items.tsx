<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="items" tilewidth="128" tileheight="128" tilecount="24" columns="8">
 <image source="items.png" width="1024" height="384"/>
 <tile id="0" type="pickup">
  <properties>
   <property name="kind" propertytype="pickup kind" value="repair"/>
   <property name="name" value="pickup_repair"/>
  </properties>
 </tile>
 <tile id="1" type="pickup">
  <properties>
   <property name="kind" propertytype="pickup kind" value="shield"/>
   <property name="name" value="pickup_shield"/>
  </properties>
 </tile>
 <tile id="2" type="pickup">
  <properties>
   <property name="kind" propertytype="pickup kind" value="radar"/>
   <property name="name" value="pickup_radar"/>
  </properties>
 </tile>
 <tile id="3" type="pickup">
  <properties>
   <property name="kind" propertytype="pickup kind" value="rapid"/>
   <property name="name" value="pickup_rapid"/>
  </properties>
 </tile>
 <tile id="4" type="exit">
  <properties>
   <property name="name" value="exit"/>
  </properties>
 </tile>
 <tile id="5" type="spawner">
  <properties>
   <property name="name" value="spawner"/>
  </properties>
 </tile>
 <tile id="6" type="prop">
  <properties>
   <property name="name" value="cone"/>
   <property name="shadow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7" type="prop">
  <properties>
   <property name="name" value="toadstools"/>
   <property name="shadow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8" type="prop">
  <properties>
   <property name="name" value="stump"/>
   <property name="shadow" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="name" value="awning_back_left"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="name" value="awning_back_middle"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="name" value="awning_back_right"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="name" value="awning_front_left"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="name" value="awning_front_middle"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="name" value="awning_front_right"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="name" value="roof_back_left"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="name" value="roof_back_middle"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="name" value="roof_back_right"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="name" value="roof_middle_left"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="name" value="roof_middle_middle"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="name" value="roof_middle_right"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="name" value="roof_front_left"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="name" value="roof_front_middle"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="name" value="roof_front_right"/>
  </properties>
 </tile>
</tileset>
