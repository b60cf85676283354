<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="fittings" tilewidth="128" tileheight="256" tilecount="10" columns="5">
 <image source="fittings.png" width="640" height="512"/>
 <tile id="0" type="light">
  <properties>
   <property name="color" type="color" value="#ffffd9a0"/>
   <property name="name" value="street_lamp"/>
   <property name="radius" type="float" value="5"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="42" y="210" width="44" height="44">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1" type="prop">
  <properties>
   <property name="name" value="street_lamp_out"/>
  </properties>
 </tile>
 <tile id="2" type="light">
  <properties>
   <property name="color" type="color" value="#ffffb070"/>
   <property name="name" value="brazier"/>
   <property name="radius" type="float" value="4"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="42" y="210" width="44" height="44">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="prop">
  <properties>
   <property name="name" value="brazier_out"/>
  </properties>
 </tile>
 <tile id="4" type="prop">
  <properties>
   <property name="name" value="post"/>
   <property name="shadow" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="5" type="gate">
  <properties>
   <property name="name" value="gate"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <properties>
   <property name="name" value="gate_open"/>
  </properties>
 </tile>
 <tile id="7" type="gate">
  <properties>
   <property name="name" value="gate_upright"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="128" width="128" height="128"/>
  </objectgroup>
 </tile>
 <tile id="8">
  <properties>
   <property name="name" value="gate_upright_open"/>
  </properties>
 </tile>
 <tile id="9" type="prop">
  <properties>
   <property name="name" value="bunting"/>
   <property name="shadow" type="bool" value="false"/>
  </properties>
 </tile>
</tileset>
