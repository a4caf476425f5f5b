<?xml version="1.0" encoding="UTF-8"?>
<tileset name="land" tilewidth="16" tileheight="16" tilecount="48" columns="8">
 <image source="../art/pixel/land.png" width="128" height="96"/>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="250"/>
   <frame tileid="33" duration="250"/>
   <frame tileid="34" duration="250"/>
   <frame tileid="35" duration="250"/>
  </animation>
 </tile>
</tileset>
