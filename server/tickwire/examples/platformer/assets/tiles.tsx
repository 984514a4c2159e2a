<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="tiles" tilecount="40" tilewidth="16" tileheight="16" columns="8">
 <image source="tiles.png" width="128" height="80" />
 <tile id="8" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="9" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="10" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="13" type="ledge">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polyline points="0,0 16,0" />
   </object>
  </objectgroup>
 </tile>
 <tile id="14" type="post" />
 <tile id="15" type="spikes">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="3,16 4,10 12,10 13,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="16" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,8 16,16 0,16" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="16" duration="160" />
   <frame tileid="17" duration="160" />
   <frame tileid="18" duration="160" />
   <frame tileid="19" duration="160" />
  </animation>
 </tile>
 <tile id="17" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="18" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="19" type="water">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="20" type="coin">
  <animation>
   <frame tileid="20" duration="160" />
   <frame tileid="21" duration="160" />
   <frame tileid="22" duration="160" />
   <frame tileid="23" duration="160" />
  </animation>
 </tile>
 <tile id="21" type="coin" />
 <tile id="22" type="coin" />
 <tile id="23" type="coin" />
 <tile id="24" type="flag">
  <animation>
   <frame tileid="24" duration="160" />
   <frame tileid="25" duration="160" />
   <frame tileid="26" duration="160" />
   <frame tileid="27" duration="160" />
  </animation>
 </tile>
 <tile id="25" type="flag" />
 <tile id="26" type="flag" />
 <tile id="27" type="flag" />
 <tile id="28" type="pole" />
 <tile id="29" type="deep water" />
 <tile id="30" type="campfire" />
 <tile id="31" type="bush" />
 <tile id="32" type="grass" />
 <tile id="33" type="flowers" />
 <tile id="34" type="flowers" />
 <tile id="35" type="sign" />
</tileset>
