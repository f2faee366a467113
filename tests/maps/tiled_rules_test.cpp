// Whether what blocks in a Tiled map is what its author meant, and the warnings where it may not
// be.
#include "maps/map_files.hpp"

namespace surefoot::test {
namespace {

const std::string full = "1,1,1,1,1,1", floor_row = "0,0,0,1,1,1";

std::string layer(const std::string& name, const std::string& tiles) {
  return csv_layer("name='" + name + "'", tiles);
}

std::string properties(const std::string& tags) { return "<properties>" + tags + "</properties>"; }

std::string text(const std::string& name, const std::string& value,
                 const std::string& type = "string") {
  return "<property name='" + name + "' type='" + type + "' value='" + value + "'/>";
}

std::string members(const std::string& name, const std::string& tags) {
  return "<property name='" + name + "' type='class'>" + properties(tags) + "</property>";
}

// A tileset that describes tile 2.
std::string second_tile(const std::string& tags) {
  return "<tileset><tile id='1'>" + tags + "</tile></tileset>";
}

const std::string coin = second_tile("<objectgroup><object width='8' height='8'/></objectgroup>");

class TiledRules : public MapFiles {
 protected:
  // What a tile with these properties is in an unmarked layer, and then in a collision layer.
  std::string tile_with(const std::string& tags, const MapOptions& options = {}) const {
    return rows_of(read(tmx(second_tile(properties(tags)) + layer("art", "2,0,0,0,0,0") +
                            layer("collision", "0,2,0,0,0,0")),
                        options))
        .substr(0, 2);
  }

  // All of a map's warnings, a line each.
  std::string warnings(const std::string& map, const MapOptions& options = {}) const {
    std::string all;
    for (const std::string& warning : read(map, options).warnings) {
      all += warning.substr(warning.find("map: ") + 5) + "\n";
    }
    return all;
  }
};

TEST_F(TiledRules, ACollisionLayerWinsOverArtCalledWall) {
  const std::string boxes = "<object y='16' width='48' height='16'/></objectgroup>";
  for (const std::string& art : {layer("Walls", full), layer("obstacle", full),
                                 "<group name='wall'>" + layer("bricks", full) + "</group>",
                                 std::string("<objectgroup name='walls'><object gid='1' y='16' "
                                             "width='16' height='16'/></objectgroup>")}) {
    for (const std::string& explicit_layer :
         {layer("Collision", floor_row), layer("collision_mask", floor_row),
          csv_layer("class='solid'", floor_row), "<objectgroup name='colliders'>" + boxes,
          "<objectgroup>" + properties(text("collides", "true", "bool")) + boxes}) {
      for (const std::string& body : {art + explicit_layer, explicit_layer + art}) {
        const World2 world = world_of(read(tmx(body)));
        EXPECT_TRUE(!blocks(world, {0.5, 0.5}) && blocks(world, {0.5, 1.5})) << body;
      }
    }
  }
}

TEST_F(TiledRules, WallsThatAreMoreThanArtStillBlock) {
  const std::string collision = layer("collision", floor_row), corner = "1,0,0,0,0,0";
  for (const std::string& walls :
       {csv_layer("name='walls' visible='0'", corner), csv_layer("class='wall'", corner),
        std::string("<objectgroup name='walls'><object width='16' height='16'/></objectgroup>")}) {
    EXPECT_TRUE(blocks(world_of(read(tmx(walls + collision))), {0.5, 0.5})) << walls;
  }
  const std::string walls = layer("walls", corner);
  EXPECT_EQ(rows_of(read(tmx(walls + layer("collision", "0,0,0,0,0,0")))), "#..|...|");
  EXPECT_EQ(rows_of(read(tmx(walls + collision), {.solid = {"walls", "collision"}})), "#..|###|");
}

TEST_F(TiledRules, TilesThatSayTheyCollideWinOverTheirLayersName) {
  const std::string walls = layer("Walls", "1,1,1,2,2,2");
  EXPECT_EQ(rows_of(read(tmx(second_tile(properties(text("collides", "true"))) + walls))),
            "...|###|");
  EXPECT_EQ(rows_of(read(tmx(coin + walls))), "###|???|");
}

TEST_F(TiledRules, APropertysValueCounts) {
  const std::pair<std::string, std::string> cases[] = {
      {text("collision", "full"), "##"},
      {text("collision", "2", "int"), "##"},
      {text("collision", "Empty"), ".."},
      {text("collision", "0.0"), ".."},
      {text("collider", "sensor"), ".."},
      {text("collision", "one_way"), "--"},
      {text("solid", "Jump Through"), "--"},
      {text("trigger", "true"), ".."},
      {text("trigger", "lever_1"), ".#"},
      {text("trigger", "open"), ".#"},
      {text("trigger", "-1", "int"), ".#"},
      {text("trigger", "1", "object"), ".#"},
      {text("passable", "false", "bool"), "##"},
      {text("bodyType", "Static"), "##"},
      {text("bodyType", "dynamic"), ".#"},
      {text("bodyType", "static") + text("isSensor", "true", "bool"), ".."},
      {members("collision", ""), "##"},
      {members("collision", text("solid", "false", "bool")), ".."},
      {members("collider", text("type", "one_way")), "--"},
      {members("collider", text("type", "full") + text("enabled", "false", "bool")), ".."},
      {members("physics", members("body", text("solid", "true", "bool"))), "##"},
      {members("trigger", text("target", "door")), ".#"}};
  for (const auto& [tags, expected] : cases) EXPECT_EQ(tile_with(tags), expected) << tags;
}

TEST_F(TiledRules, AnOptionWithAValueOverridesThatValuesMeaning) {
  EXPECT_EQ(tile_with(text("collision", "empty"), {.solid = {"collision", "collision=empty"}}),
            "##");
  EXPECT_EQ(tile_with(text("trigger", "lever_1"), {.passable = {"trigger"}}), ".#");
  EXPECT_EQ(tile_with(text("trigger", "lever_1"), {.passable = {"trigger=*"}}), "..");
  EXPECT_EQ(tile_with(text("script", "lever_1"), {.passable = {"script"}}), "..");
}

TEST_F(TiledRules, AnUnknownValueIsWarnedOfIfItsTileIsUsed) {
  const std::string lava = second_tile(properties(text("collision", "lava")));
  const std::string map = tmx(lava + layer("art", "2,0,0,0,0,0") + layer("solid", floor_row));
  EXPECT_EQ(warnings(map),
            "the value in \"collision=lava\" is not known, and was taken as solid; if it should "
            "not block, give --passable \"collision=lava\"\n");
  EXPECT_EQ(warnings(map, {.passable = {"collision=lava"}}), "");
  EXPECT_EQ(warnings(tmx(lava + layer("solid", floor_row))), "");
}

TEST_F(TiledRules, ASensorDoesNotFillItsCell) {
  const auto with_shape = [&](const std::string& shape) {
    return read(tmx(second_tile("<objectgroup>" + shape + "</objectgroup>") +
                    layer("collision", "2,1,0,0,0,0") +
                    "<objectgroup name='solid'><object gid='2' y='32'/></objectgroup>"));
  };
  const Level2 sensor = with_shape("<object type='sensor' width='8' height='8'/>");
  EXPECT_EQ(rows_of(sensor), ".#.|...|");
  EXPECT_EQ(sensor.solid_objects, 0);
  const Level2 point = with_shape("<object><point/></object>");
  EXPECT_EQ(rows_of(point), "##.|...|");
  EXPECT_EQ(point.solid_objects, 1);
}

TEST_F(TiledRules, PlatformsThatBlockNothingAreWarnedOf) {
  const std::string map = tmx(coin + layer("Platforms", floor_row) + layer("Coins", "0,2,0,0,0,0") +
                              layer("Back wall", full) + layer("solid", "1,0,0,0,0,0"));
  EXPECT_EQ(warnings(map),
            "little or nothing blocks in \"Platforms\"; if it should, give --solid \"Platforms\" "
            "--solid \"solid\"\n"
            "tiles or objects block in \"Coins\"; if they should not, give --passable \"Coins\"\n");
  const MapOptions advised = {.solid = {"Platforms", "solid"}, .passable = {"Coins"}};
  EXPECT_EQ(warnings(map, advised), "");
  EXPECT_EQ(rows_of(read(map, advised)), "#..|###|");
  // Art that lies on the collision layer's shapes is as it should be.
  EXPECT_EQ(warnings(tmx(layer("Platforms", floor_row) + layer("collision", floor_row))), "");
  EXPECT_NE(warnings(tmx(layer("walls", "1,1,1,0,0,0") + layer("collision", floor_row)))
                .find("--solid \"walls\" --solid \"collision\""),
            std::string::npos);
  EXPECT_NE(warnings(tmx(layer("Ground", floor_row))).find("as in --solid \"Ground\""),
            std::string::npos);
}

TEST_F(TiledRules, AlmostNothingAndAlmostEverythingAreWarnedOf) {
  std::string tiles = "2";
  for (int i = 1; i < 100 * 100; ++i) tiles += ",1";
  const std::string size = "width='100' height='100'";
  EXPECT_EQ(warnings(tmx(coin + layer("Main", tiles), size)),
            "almost nothing blocks; if one of \"Main\" should, give --solid \"NAME\"\n");
  EXPECT_EQ(warnings(tmx(layer("wall", tiles), size)),
            "almost everything blocks, by \"wall\"; if that is wrong, give --passable \"wall\"\n");
  EXPECT_NE(
      warnings(tmx("<objectgroup name='solid'><object width='48' height='32'/></objectgroup>"))
          .find("almost everything"),
      std::string::npos);
  EXPECT_EQ(warnings(tmx(layer("wall", tiles), size), {.solid = {"wall"}}), "");
}

TEST_F(TiledRules, EachTileAndObjectIsReportedOnce) {
  const Level2 map =
      read(tmx(second_tile(properties(text("collision", "one_way"))) +
               layer("walls", "1,1,2,0,0,0") + layer("collision", floor_row) +
               "<objectgroup><object type='Wall' width='8' height='8'/><object type='wall'><point/>"
               "</object><object name='trigger'/><object/><object/></objectgroup>"));
  std::string report;
  for (const MapRule& rule : map.rules) {
    report += std::to_string(rule.layer) + "#-."[static_cast<int>(rule.effect)] +
              std::to_string(rule.tiles + rule.objects) + " " + rule.reason + "\n";
  }
  EXPECT_EQ(report, R"(0.2 art: the collision layer is "collision"
0-1 tile property "collision=one_way"
1#3 layer name "collision"
2#1 object class "Wall"
2.1 a point or text has no shape
2.1 object name "trigger"
2.2 not marked
)");
}

}  // namespace
}  // namespace surefoot::test
