<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="player" color="#3d9bff">
  <property name="hp" type="string" default=""/>
  <property name="team" type="string" default=""/>
  <property name="speed" type="string" default=""/>
  <property name="reload" type="string" default=""/>
  <property name="shells" type="string" default=""/>
  <property name="bounces" type="string" default=""/>
  <property name="range" type="string" default=""/>
  <property name="ammo" type="string" default=""/>
  <property name="mines" type="string" default=""/>
  <property name="armour" type="string" default=""/>
  <property name="ram" type="int" default="0"/>
  <property name="size" type="string" default=""/>
  <property name="hull" type="file" default=""/>
  <property name="turret" type="file" default=""/>
  <property name="boss" type="string" default=""/>
  <property name="mount" type="object" default=""/>
  <property name="upgrades" type="string" default=""/>
  <property name="damage" type="int" default="0"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="false"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="enemy" color="#f0483e">
  <property name="kind" type="string" propertytype="enemy kind" default="gunner"/>
  <property name="hp" type="string" default=""/>
  <property name="route" type="object" default=""/>
  <property name="target" type="bool" default="false"/>
  <property name="flees" type="bool" default="false"/>
  <property name="when" type="object" default=""/>
  <property name="after" type="float" default="0"/>
  <property name="speed" type="string" default=""/>
  <property name="reload" type="string" default=""/>
  <property name="shells" type="string" default=""/>
  <property name="bounces" type="string" default=""/>
  <property name="range" type="string" default=""/>
  <property name="ammo" type="string" default=""/>
  <property name="mines" type="string" default=""/>
  <property name="armour" type="string" default=""/>
  <property name="ram" type="int" default="0"/>
  <property name="size" type="string" default=""/>
  <property name="hull" type="file" default=""/>
  <property name="turret" type="file" default=""/>
  <property name="boss" type="string" default=""/>
  <property name="mount" type="object" default=""/>
  <property name="attack" type="string" propertytype="attack" default="none"/>
  <property name="attack_every" type="float" default="4"/>
  <property name="weak" type="float" default="3"/>
  <property name="weak_armour" type="float" default="0"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="false"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="crate" color="#d99a4e">
  <property name="hp" type="string" default=""/>
  <property name="holds" type="string" propertytype="crate contents" default="nothing"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="true"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="wall" color="#8d97a5">
  <property name="bounce" type="bool" default="true"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="true"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="barrel" color="#ff7a2e">
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="false"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="bush" color="#46a84b">
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="true"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="prop" color="#b9a7d6">
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="false"/>
  <property name="shadow" type="bool" default="false"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="water" color="#39c0e0">
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
 </objecttype>
 <objecttype name="pickup" color="#ffd83d">
  <property name="kind" type="string" propertytype="pickup kind" default="repair"/>
  <property name="when" type="object" default=""/>
  <property name="after" type="float" default="0"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="false"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="base" color="#2f6fd0">
  <property name="hp" type="string" default=""/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="true"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="exit" color="#4fe08a">
  <property name="when" type="object" default=""/>
  <property name="after" type="float" default="0"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
 </objecttype>
 <objecttype name="spawner" color="#c2338f">
  <property name="kind" type="string" propertytype="enemy kind" default="gunner"/>
  <property name="count" type="int" default="3"/>
  <property name="after" type="float" default="0"/>
  <property name="every" type="float" default="5"/>
  <property name="when" type="object" default=""/>
  <property name="hp" type="string" default=""/>
  <property name="route" type="object" default=""/>
  <property name="flees" type="bool" default="false"/>
  <property name="speed" type="string" default=""/>
  <property name="reload" type="string" default=""/>
  <property name="shells" type="string" default=""/>
  <property name="bounces" type="string" default=""/>
  <property name="range" type="string" default=""/>
  <property name="ammo" type="string" default=""/>
  <property name="mines" type="string" default=""/>
  <property name="armour" type="string" default=""/>
  <property name="ram" type="int" default="0"/>
  <property name="size" type="string" default=""/>
  <property name="hull" type="file" default=""/>
  <property name="turret" type="file" default=""/>
  <property name="boss" type="string" default=""/>
  <property name="mount" type="object" default=""/>
  <property name="attack" type="string" propertytype="attack" default="none"/>
  <property name="attack_every" type="float" default="4"/>
  <property name="weak" type="float" default="3"/>
  <property name="weak_armour" type="float" default="0"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
 </objecttype>
 <objecttype name="hint" color="#f4f1e6">
  <property name="text" type="string" default=""/>
  <property name="speaker" type="string" default=""/>
  <property name="when" type="object" default=""/>
  <property name="after" type="float" default="0"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
 </objecttype>
 <objecttype name="ally" color="#5fd6c4">
  <property name="kind" type="string" propertytype="enemy kind" default="gunner"/>
  <property name="hp" type="string" default=""/>
  <property name="route" type="object" default=""/>
  <property name="when" type="object" default=""/>
  <property name="after" type="float" default="0"/>
  <property name="speed" type="string" default=""/>
  <property name="reload" type="string" default=""/>
  <property name="shells" type="string" default=""/>
  <property name="bounces" type="string" default=""/>
  <property name="range" type="string" default=""/>
  <property name="ammo" type="string" default=""/>
  <property name="mines" type="string" default=""/>
  <property name="armour" type="string" default=""/>
  <property name="ram" type="int" default="0"/>
  <property name="size" type="string" default=""/>
  <property name="hull" type="file" default=""/>
  <property name="turret" type="file" default=""/>
  <property name="boss" type="string" default=""/>
  <property name="mount" type="object" default=""/>
  <property name="attack" type="string" propertytype="attack" default="none"/>
  <property name="attack_every" type="float" default="4"/>
  <property name="weak" type="float" default="3"/>
  <property name="weak_armour" type="float" default="0"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="false"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="light" color="#ffe2b0">
  <property name="color" type="color" default="#ffffe2b0"/>
  <property name="radius" type="float" default="5"/>
  <property name="cone" type="float" default="360"/>
  <property name="on" type="bool" default="true"/>
  <property name="when" type="object" default=""/>
  <property name="after" type="float" default="0"/>
  <property name="every" type="string" default=""/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="false"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="gate" color="#e8b923">
  <property name="open" type="bool" default="false"/>
  <property name="bounce" type="bool" default="true"/>
  <property name="when" type="object" default=""/>
  <property name="after" type="float" default="0"/>
  <property name="every" type="string" default=""/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="true"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="switch" color="#ff5fa2">
  <property name="repeat" type="bool" default="false"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
  <property name="cover" type="bool" default="false"/>
  <property name="shadow" type="bool" default="true"/>
  <property name="silhouette" type="color" default=""/>
  <property name="outline" type="color" default=""/>
  <property name="outline_style" type="string" propertytype="outline style" default="offset"/>
  <property name="outline_width" type="string" default=""/>
  <property name="outline_glow" type="string" default=""/>
 </objecttype>
 <objecttype name="trigger" color="#9b7bff">
  <property name="by" type="string" propertytype="set off by" default="squad"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
 </objecttype>
 <objecttype name="ending" color="#ffffff">
  <property name="outcome" type="string" propertytype="outcome" default="lost"/>
  <property name="text" type="string" default=""/>
  <property name="when" type="object" default=""/>
  <property name="after" type="float" default="0"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
 </objecttype>
 <objecttype name="alarm" color="#ff3b3b">
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
 </objecttype>
 <objecttype name="surface" color="#a8dcf0">
  <property name="grip" type="float" default="1"/>
  <property name="pace" type="float" default="1"/>
  <property name="difficulty" type="string" propertytype="difficulty" default="easy"/>
  <property name="up_to" type="string" propertytype="difficulty" default="hard"/>
 </objecttype>
</objecttypes>
