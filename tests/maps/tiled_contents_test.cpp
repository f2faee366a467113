// What a Tiled map hands over: properties, layers, sprites and objects.
#include "maps/map_files.hpp"

namespace surefoot::test {
namespace {

// The same map in both forms, with its tileset and template in the other.
const std::string full_xml = tmx(R"(<properties>
 <property name="title">two
lines</property><property name="lives" type="int" value="3"/>
 <property name="drag" type="float" value="0.5"/><property name="dark" type="bool" value="true"/>
 <property name="fog" type="color" value="#80ff0000"/><property name="next" type="file" value="b.tmx"/>
 <property name="boss" type="object" value="7"/>
 <property name="stats" type="class" propertytype="Stats"><properties>
  <property name="hp" type="int" value="9"/></properties></property>
 <property name="loot" type="list"><item value="key"/><item type="list"><item type="bool" value="true"/></item></property>
</properties><tileset firstgid="5" source="parts/set.tsj"/>
<group name="G" class="Zone" offsetx="16" opacity="0.5" visible="0" tintcolor="#ff8000" parallaxx="2">
 <layer id="4" name="T" offsety="8" opacity="0.5" tintcolor="#80ffff"><data encoding="csv">6,0,0,0,0,5</data></layer>
</group><imagelayer name="Sky" offsetx="32" repeatx="1"><image source="sky.png" width="64" height="8" trans="ff00ff"/></imagelayer>
<objectgroup name="O" draworder="index"><object id="7" template="parts/crate.tj" x="16" y="32">
 <properties><property name="hp" type="int" value="2"/></properties></object>
 <object id="8" class="Sign" width="32" height="16"><text bold="1" halign="center">a &lt; b</text></object>
 <object id="9" name="Path" x="16"><polyline points="0,0 16,8"/></object>
 <object id="10" type="Spawn" x="8" y="24"><point/></object>
 <object id="11" width="32" height="16"><ellipse/></object></objectgroup>)",
                                 R"(class="Town")");

const std::string full_json = tmj(R"("class": "Town", "type": "map", "properties": [
 {"name": "title", "type": "string", "value": "two\nlines"}, {"name": "lives", "type": "int", "value": 3},
 {"name": "drag", "type": "float", "value": 0.5}, {"name": "dark", "type": "bool", "value": true},
 {"name": "fog", "type": "color", "value": "#80ff0000"}, {"name": "next", "type": "file", "value": "b.tmx"},
 {"name": "boss", "type": "object", "value": 7},
 {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"hp": 9}},
 {"name": "loot", "type": "list", "value": [{"type": "string", "value": "key"},
  {"type": "list", "value": [{"type": "bool", "value": true}]}]}],
"layers": [{"type": "group", "name": "G", "class": "Zone", "offsetx": 16, "opacity": 0.5, "visible": false,
 "tintcolor": "#ff8000", "parallaxx": 2, "layers": [{"id": 4, "type": "tilelayer", "name": "T", "offsety": 8,
  "opacity": 0.5, "tintcolor": "#80ffff", "data": [6, 0, 0, 0, 0, 5]}]},
 {"type": "imagelayer", "name": "Sky", "offsetx": 32, "repeatx": true, "image": "sky.png", "imagewidth": 64,
  "imageheight": 8, "transparentcolor": "#ff00ff"},
 {"type": "objectgroup", "name": "O", "draworder": "index", "objects": [
  {"id": 7, "template": "parts/crate.tx", "x": 16, "y": 32, "properties": [{"name": "hp", "type": "int", "value": 2}]},
  {"id": 8, "class": "Sign", "width": 32, "height": 16, "text": {"text": "a < b", "bold": true, "halign": "center"}},
  {"id": 9, "name": "Path", "x": 16, "polyline": [{"x": 0, "y": 0}, {"x": 16, "y": 8}]},
  {"id": 10, "type": "Spawn", "x": 8, "y": 24, "point": true, "ellipse": false},
  {"id": 11, "width": 32, "height": 16, "ellipse": true}]}],
"tilesets": [{"firstgid": 5, "source": "parts\\set.tsx"}])");

const std::string set_xml =
    R"(<tileset name="Set" tilewidth="16" tileheight="16" margin="1" spacing="2">
<image source="../art/set.png" width="36" height="36"/><tile id="1" type="Box">
<properties><property name="mass" type="int" value="4"/></properties>
<objectgroup><object x="2" y="2"><polygon points="0,0 8,8 8,0 0,8"/></object></objectgroup>
<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="200"/></animation></tile></tileset>)";

const std::string set_json =
    R"({"name": "Set", "tilewidth": 16, "tileheight": 16, "margin": 1, "spacing": 2,
"image": "../art/set.png", "imagewidth": 36, "imageheight": 36, "tiles": [{"id": 1, "type": "Box",
"properties": [{"name": "mass", "type": "int", "value": 4}], "objectgroup": {"objects": [{"x": 2, "y": 2,
"polygon": [{"x": 0, "y": 0}, {"x": 8, "y": 8}, {"x": 8, "y": 0}, {"x": 0, "y": 8}]}]},
"animation": [{"tileid": 1, "duration": 100}, {"tileid": 2, "duration": 200}]}]})";

const std::string crate_xml = R"(<template><tileset firstgid="1" source="./set.tsx"/>
<object name="Crate" gid="2" width="32" height="16"><properties><property name="hp" type="int" value="1"/>
<property name="wood" value="oak"/></properties></object></template>)";

const std::string crate_json =
    R"({"type": "template", "tileset": {"firstgid": 1, "source": "set.tsj"},
"object": {"name": "Crate", "gid": 2, "width": 32, "height": 16, "properties": [
{"name": "hp", "type": "int", "value": 1}, {"name": "wood", "type": "string", "value": "oak"}]}})";

class FullMap : public MapFiles, public testing::WithParamInterface<bool> {
 protected:
  FullMap() {
    std::filesystem::create_directory(folder / "parts");
    write("parts/set.tsx", set_xml);
    write("parts/set.tsj", set_json);
    write("parts/crate.tx", crate_xml);
    write("parts/crate.tj", crate_json);
    map = read(GetParam() ? full_json : full_xml);
  }

  Level2 map;
};

INSTANTIATE_TEST_SUITE_P(XmlAndJson, FullMap, testing::Bool());

TEST_P(FullMap, HasPropertiesOfEveryType) {
  EXPECT_EQ(map.class_name, "Town");
  ASSERT_EQ(map.properties.size(), 9);
  for (std::size_t i = 0; i < 9; ++i)
    EXPECT_EQ(map.properties[i].type, static_cast<PropertyType>(i));
  EXPECT_EQ(map.property("TITLE")->text, "two\nlines");
  EXPECT_EQ(map.property("lives")->number, 3);
  EXPECT_EQ(map.property("drag")->number, 0.5);
  EXPECT_EQ(map.property("dark")->number, 1);
  EXPECT_EQ(map.property("fog")->number, 0x80ff0000);
  EXPECT_EQ(map.property("next")->text, (folder / "b.tmx").string());
  EXPECT_EQ(map.object(static_cast<std::uint32_t>(map.property("boss")->number))->name, "Crate");
  EXPECT_EQ(map.property("stats")->custom_type, "Stats");
  EXPECT_EQ(map.property("stats")->children.at(0).name, "hp");
  EXPECT_EQ(map.property("stats")->children.at(0).number, 9);
  EXPECT_EQ(map.property("loot")->children.at(0).text, "key");
  EXPECT_EQ(map.property("loot")->children.at(1).children.at(0).number, 1);
  EXPECT_EQ(map.property("none"), nullptr);
}

TEST_P(FullMap, GroupsPassOnTheirSettings) {
  ASSERT_EQ(map.layers.size(), 4);
  EXPECT_EQ(map.layers[0].class_name, "Zone");
  const MapLayer& tiles = *map.layer("t");
  EXPECT_EQ(tiles.parent, 0);
  EXPECT_EQ(tiles.id, 4);
  EXPECT_EQ(tiles.offset, (Vec2{1, 0.5}));
  EXPECT_EQ(tiles.parallax, (Vec2{2, 1}));
  EXPECT_EQ(tiles.opacity, 0.25);
  EXPECT_EQ(tiles.tint, 0xff808000);
  EXPECT_FALSE(tiles.visible);
  const MapLayer& sky = *map.layer("Sky");
  EXPECT_TRUE(sky.visible && sky.repeat_x && !sky.repeat_y);
  EXPECT_EQ(sky.offset, (Vec2{2, 0}));
  EXPECT_EQ(map.images.at(sky.image.value()).size, (Vec2{64, 8}));
  EXPECT_EQ(map.images.at(sky.image.value()).transparent, 0xffff00ff);
}

TEST_P(FullMap, HandsOverAnimatedSprites) {
  const MapLayer& tiles = *map.layer("T");
  const Sprite sprite = map.sprite(tiles, {0, 0}).value();
  EXPECT_EQ(map.images.at(sprite.image).file, folder / "art/set.png");
  EXPECT_EQ(sprite.source.min, (Vec2{19, 1}));
  EXPECT_EQ(sprite.source.max, (Vec2{35, 17}));
  EXPECT_TRUE(near(sprite.corners, {{1, 0.5}, {2, 0.5}, {2, 1.5}, {1, 1.5}}));
  EXPECT_EQ(map.sprite(tiles, {0, 0}, 0.15)->source.min, (Vec2{1, 19}));
  EXPECT_EQ(map.sprite(tiles, {0, 0}, 0.35)->source.min, (Vec2{19, 1}));
  EXPECT_FALSE(map.sprite(tiles, {1, 0}));
}

TEST_P(FullMap, ObjectsInheritFromTemplatesAndTiles) {
  EXPECT_EQ(map.tilesets.size(), 1);
  const MapObject& crate = *map.objects("box").at(0);
  EXPECT_EQ(crate.tile, 6);
  EXPECT_EQ(crate.property("hp")->number, 2);
  EXPECT_EQ(crate.property("wood")->text, "oak");
  EXPECT_EQ(crate.property("mass")->number, 4);
  EXPECT_TRUE(near(crate.sprite.value().corners, {{1, 1}, {3, 1}, {3, 2}, {1, 2}}));
  EXPECT_TRUE(crate.solid);
  const MapText text = map.objects("Sign").at(0)->text.value();
  EXPECT_EQ(text.words, "a < b");
  EXPECT_TRUE(text.bold && !text.italic && text.align == "center");
  EXPECT_TRUE(near(map.objects("path").at(0)->outline, {{1, 0}, {2, 0.5}}));
  EXPECT_EQ(map.objects("spawn").at(0)->kind, ObjectKind::point);
  EXPECT_EQ(map.objects("spawn").at(0)->center, (Vec2{0.5, 1.5}));
  EXPECT_EQ(map.object(11)->kind, ObjectKind::ellipse);
  EXPECT_FALSE(map.layer("O")->draw_top_down);
}

TEST_P(FullMap, DamageNeverCrashes) {
  expect_survives_damage("map", GetParam() ? full_json : full_xml);
  expect_survives_damage(GetParam() ? "parts/set.tsx" : "parts/set.tsj",
                         GetParam() ? set_xml : set_json);
  expect_survives_damage(GetParam() ? "parts/crate.tx" : "parts/crate.tj",
                         GetParam() ? crate_xml : crate_json);
}

TEST_P(FullMap, ATemplateBringsItsOwnTileset) {
  const Level2 bare = read(tmx(R"(<tileset firstgid="1" tilecount="4"/>
    <objectgroup><object template="parts/crate.tx"/><object template="parts/crate.tx"/></objectgroup>)"));
  EXPECT_EQ(bare.tilesets.size(), 2);
  EXPECT_EQ(bare.tile_info(bare.objects("Crate").at(1)->tile)->class_name, "Box");
}

}  // namespace
}  // namespace surefoot::test
