<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="tiles.png" width="256" height="128"/>
 <tile id="41"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,8"/></object></objectgroup></tile>
 <tile id="44"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0 0,8"/></object></objectgroup></tile>
 <tile id="48"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,8"/></object></objectgroup></tile>
 <tile id="52"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0 0,8"/></object></objectgroup></tile>
 <tile id="59"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,8 0,0"/></object></objectgroup></tile>
 <tile id="62"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 0,8"/></object></objectgroup></tile>
 <tile id="65"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,8 0,0"/></object></objectgroup></tile>
 <tile id="67"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 0,8"/></object></objectgroup></tile>
 <tile id="68"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,8 8,8 8,12 0,12"/></object></objectgroup></tile>
 <tile id="69"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0 8,0 8,4 0,4"/></object></objectgroup></tile>
 <tile id="105"><objectgroup><object id="1" x="0" y="0"><polygon points="0,4 16,4 16,0 0,0"/></object></objectgroup></tile>
 <tile id="106"><objectgroup><object id="1" x="0" y="0"><polygon points="0,4 16,4 16,0 0,0"/></object></objectgroup></tile>
 <tile id="107"><objectgroup><object id="1" x="0" y="0"><polygon points="0,4 16,4 16,0 0,0"/></object></objectgroup></tile>
 <tile id="108"><objectgroup><object id="1" x="0" y="0"><polygon points="2,16 14,16 14,11 2,11"/></object></objectgroup></tile>
 <tile id="113"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,10 0,10"/></object></objectgroup><animation><frame tileid="109" duration="180"/><frame tileid="110" duration="180"/><frame tileid="111" duration="180"/><frame tileid="112" duration="180"/></animation></tile>
</tileset>
