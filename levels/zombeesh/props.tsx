<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="64" tileheight="64" tilecount="16" columns="16">
 <tileoffset x="-16" y="16"/>
 <image source="props.png" width="1024" height="64"/>
</tileset>
