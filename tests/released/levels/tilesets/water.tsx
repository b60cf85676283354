<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="water" tilewidth="128" tileheight="128" tilecount="18" columns="6">
 <image source="water.png" width="768" height="384"/>
 <tile id="0" type="water" probability="5"/>
 <tile id="1" type="water">
  <animation>
   <frame tileid="1" duration="450"/>
   <frame tileid="2" duration="300"/>
   <frame tileid="3" duration="450"/>
   <frame tileid="2" duration="300"/>
  </animation>
 </tile>
 <tile id="2" type="water"/>
 <tile id="3" type="water"/>
 <tile id="4" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 58,0 46,46 0,58"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="128,128 70,128 82,82 128,70"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="128,0 128,58 82,46 70,0"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,128 0,70 46,82 58,128"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 58,0 46,46 0,58"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="128,0 128,58 82,46 70,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="128,128 70,128 82,82 128,70"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,128 0,70 46,82 58,128"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 128,0 128,58 0,58"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="128,0 128,128 70,128 70,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="12" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="128,128 0,128 0,70 128,70"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="13" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,128 0,0 58,0 58,128"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="14" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 128,0 128,58 58,128 0,128"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="15" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="128,0 128,128 70,128 0,58 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="16" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="128,128 0,128 0,70 70,0 128,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="17" type="water">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,128 0,0 58,0 128,70 128,128"/>
   </object>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="water" type="corner" tile="0">
   <wangcolor name="water" color="#55b4cb" tile="0" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="6" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="7" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="8" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="9" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="10" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="12" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="17" wangid="0,0,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
