// What blocks in a Tiled map, and as which shapes.
#include <cmath>

#include <surefoot/log.hpp>

#include "maps/map_files.hpp"

namespace surefoot::test {
namespace {

class TiledSolids : public MapFiles {
 protected:
  World2 walls(const std::string& objects, const MapOptions& options = in_pixels,
               const std::string& layout = "") const {
    return world_of(
        read(tmx("<objectgroup name='Collision'>" + objects + "</objectgroup>", layout), options));
  }
};

std::string property(const std::string& name, const std::string& value,
                     const std::string& type = "bool") {
  return "<properties><property name='" + name + "' type='" + type + "' value='" + value +
         "'/></properties>";
}

std::string shaped(int id, const std::string& objects) {
  return "<tile id='" + std::to_string(id) + "'><objectgroup>" + objects + "</objectgroup></tile>";
}

// Tiles 1 to 9: plain, a full box, a slope, the top half, and then ones that are marked.
const std::string tileset =
    "<tileset name='walls' tilewidth='16' tileheight='16'>" +
    shaped(1, "<object width='16' height='16'/>") +
    shaped(2, "<object y='16'><polygon points='0,0 16,-16 16,0'/></object>") +
    shaped(3, "<object width='16' height='8'/><object type='Trigger' width='16' height='16'/>") +
    "<tile id='4'>" + property("Collides", "true") + "</tile><tile id='5'>" +
    property("solid", "false") +
    "</tile><tile id='6' class='One-Way'/><tile id='7' type='Wasser'>" +
    property("Tiefe", "2", "int") + "</tile>" +
    shaped(8, "<object type='oneway' width='16' height='4'/>") + "</tileset>";

TEST_F(TiledSolids, DefaultNamesMatchInAnyCase) {
  for (const std::string mark : {"name='COLLISION'", "name='Walls' visible='0'",
                                 "class='collision'", "name='Collision Layer'"}) {
    const Level2 map =
        read(tmx(tileset + csv_layer(mark, "1,0,1,0,6,0") + csv_layer("", "1,1,1,1,1,1")));
    EXPECT_EQ(rows_of(map), "#.#|...|") << mark;
    EXPECT_EQ(map.solid_cells, 2);
    EXPECT_TRUE(map.warnings.empty());
  }
  const std::string layer = csv_layer("", "1,0,0,0,0,0");
  EXPECT_EQ(rows_of(read(tmx("<group>" + property("Solid", "true") + layer + "</group>"))),
            "#..|...|");
  EXPECT_EQ(
      rows_of(read(tmx("<tileset>" + property("solid", "", "string") + "</tileset>" + layer))),
      "#..|...|");
}

TEST_F(TiledSolids, BoxesAndSlopesBecomeBuiltInTiles) {
  EXPECT_EQ(rows_of(read(tmx(tileset + csv_layer("", "1,2,3,2147483651,5,7")))), ".#/|\\#-|");
  EXPECT_EQ(rows_of(read(tmx(tileset + csv_layer("", "9,4,1073741827,536870915,6,8")))),
            "-??|/..|");
}

TEST_F(TiledSolids, LayersAddUpWithinOneGrid) {
  const Level2 map =
      read(tmx(tileset + csv_layer("", "4,4,4,0,0,0") + csv_layer("", "3,2,4,0,0,0")));
  EXPECT_EQ(rows_of(map), "?#?|...|");
  EXPECT_FALSE(map.rest);
  const World2 world = world_of(map);
  EXPECT_TRUE(blocks(world, {0.1, 0.1}) && blocks(world, {0.9, 0.9}));
  EXPECT_FALSE(blocks(world, {0.1, 0.7}) || blocks(world, {2.5, 0.7}));
}

TEST_F(TiledSolids, TilesThatAreShiftedOffTheMapStillBlock) {
  const Level2 map = read(tmx(csv_layer("name='walls' offsetx='20.5'", "1,0,1,0,0,0")), in_pixels);
  const World2 world = world_of(map);
  EXPECT_EQ(world.body_count(), 2);
  EXPECT_DOUBLE_EQ(ray_distance(world, {0, 8}, {1, 0}), 20.5);
  EXPECT_DOUBLE_EQ(ray_distance(world, {100, 8}, {-1, 0}), 31.5);
}

TEST_F(TiledSolids, NamesReplaceTheDefaults) {
  const std::string text = tmx(tileset + csv_layer("name='walls'", "1,0,0,0,0,0") +
                               csv_layer("name='B\xc3\xa4ume 2'", "0,1,0,0,0,0") +
                               csv_layer("name='Deko'", "0,0,8,2,5,0"));
  EXPECT_EQ(rows_of(read(text)), "#..|##.|");
  EXPECT_EQ(rows_of(read(text, {.solid = {"B\xc3\x84UME*"}})), ".#.|#..|");
  EXPECT_EQ(rows_of(read(text, {.solid = {"wasser"}})), "..#|#..|");
  EXPECT_EQ(rows_of(read(text, {.solid = {"tiefe=2.0"}})), "..#|#..|");
  EXPECT_EQ(rows_of(read(text, {.one_way = {"walls"}, .passable = {"deko"}})), "-..|...|");
  EXPECT_TRUE(
      fails(text, "matches \"tiefe=3\"; the layers are \"walls\", ", {.solid = {"tiefe=3"}}));
  EXPECT_TRUE(load(text, {.solid = {"none*"}}));
}

TEST_F(TiledSolids, SaysSoIfNothingIsSolid) {
  const Level2 map = read(
      tmx(tileset + csv_layer("name='Ground'", "1,1,1,1,1,1") + "<objectgroup name='Things'/>"));
  EXPECT_NE(map.warnings.at(0).find("nothing is solid"), std::string::npos);
  EXPECT_NE(map.warnings.at(0).find("\"Ground\", \"Things\""), std::string::npos);
  EXPECT_EQ(rows_of(map), "...|...|");
}

TEST_F(TiledSolids, ObjectsBlockByTheirOwnMarks) {
  const Level2 map =
      read(tmx(tileset + R"(<objectgroup><object type='Wall' width='8' height='8'/>
    <object name='exit' x='16' width='8' height='8'/><object gid='4' x='32' y='16'/>
    <object gid='5' y='32'/><object gid='1' x='16' y='32'/><object gid='2' x='32' y='32'>)" +
               property("solid", "false") +
               "</object><object type='wall' x='20' y='20'><point/></object></objectgroup>"));
  std::string solid;
  for (const MapObject& object : map.layers.at(0).objects) solid += object.solid ? '#' : '.';
  EXPECT_EQ(solid, "#.##...");
  EXPECT_EQ(map.solid_objects, 3);
  World2 world = world_of(map);
  EXPECT_TRUE(blocks(world, {2.5, 0.25}) && blocks(world, {0.5, 1.5}));
  EXPECT_FALSE(blocks(world, {2.5, 0.75}) || blocks(world, {1.25, 0.25}));
  ASSERT_TRUE(world.add(map.objects("exit").at(0)->shape));
  EXPECT_TRUE(blocks(world, {1.25, 0.25}));
}

TEST_F(TiledSolids, OneWayObjectsBlockOnlyFromAbove) {
  for (const std::string figure :
       {">", "><ellipse/>", "><capsule/>", "><polyline points='0,0 32,0'/>",
        "><polyline points='32,0 0,0'/>", "><polygon points='0,0 16,8 32,0'/>",
        "><polygon points='0,0 32,0 16,8'/>"}) {
    const World2 world =
        walls("<object type='one_way' y='10' width='32' height='8'" + figure + "</object>");
    EXPECT_NEAR(ray_distance(world, {16, 0}, {0, 1}), 10, 1e-9) << figure;
    EXPECT_EQ(ray_distance(world, {16, 30}, {0, -1}), -1) << figure;
  }
}

TEST_F(TiledSolids, RoundObjectsSurviveTurnsAndStretches) {
  Random random(2);
  for (int round = 0; round < 40; ++round) {
    const bool capsule = round % 2 == 0;
    const Vec2 half = {5.0 + random.below(20), 5.0 + random.below(20)};
    const int degrees = round % 5 == 0 ? 0 : static_cast<int>(random.below(360));
    const double tile_height = round % 4 < 2 ? 16 : 40;
    const World2 world =
        walls("<object width='" + std::to_string(2 * half.x) + "' height='" +
                  std::to_string(2 * half.y) + "' rotation='" + std::to_string(degrees) + "'>" +
                  (capsule ? "<capsule/>" : "<ellipse/>") + "</object>",
              {}, "tileheight='" + std::to_string(tile_height) + "'");
    for (int i = 0; i < 200; ++i) {
      const Vec2 local = random.point<2>(26), pixel = rotation(degrees) * (local + half);
      const double radius = std::min(half.x, half.y);
      const Vec2 from_core = {std::max(std::abs(local.x) - half.x + radius, 0.0),
                              std::max(std::abs(local.y) - half.y + radius, 0.0)};
      const double out =
          length(capsule ? from_core / radius : Vec2{local.x / half.x, local.y / half.y});
      if (std::abs(out - 1) < 0.003) continue;
      EXPECT_EQ(blocks(world, {pixel.x / 16, pixel.y / tile_height}), out < 1) << round;
    }
  }
}

TEST_F(TiledSolids, SelfIntersectingPolygonsBlockWhereTheyAreFilled) {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    std::vector<Vec2> corners(3 + random.below(10));
    std::string points;
    for (Vec2& corner : corners) {  // So coarse that corners repeat and edges overlap.
      corner = {1.0 * random.below(6), 1.0 * random.below(6)};
      points += std::to_string(corner.x) + "," + std::to_string(corner.y) + " ";
    }
    const World2 world = walls("<object><polygon points='" + points + "'/></object>");
    for (int i = 0; i < 100; ++i) {
      const Vec2 point = Vec2{2.5, 2.5} + random.point<2>(3);
      bool odd = false;
      for (std::size_t k = 0; k < corners.size(); ++k) {
        const Vec2 a = corners[k], b = corners[(k + 1) % corners.size()];
        odd ^= (a.y < point.y) != (b.y < point.y) && cross(b - a, point - a) * (b.y - a.y) > 0;
      }
      ASSERT_EQ(blocks(world, point), odd) << points << " at " << point.x << ", " << point.y;
    }
  }
}

TEST_F(TiledSolids, ASelfIntersectingPolygonLogsNoError) {
  int errors = 0;
  set_log_callback([&errors](const Error&) { ++errors; });
  walls("<object><polygon points='0,0 4,4 4,0 0,4'/></object>");
  set_log_callback(&log_to_stderr);
  EXPECT_EQ(errors, 0);
}

TEST_F(TiledSolids, APolygonTooComplexToFillKeepsItsOutline) {
  Random random(4);
  std::string points;
  for (int i = 0; i < 5000; ++i) {
    points +=
        std::to_string(random.between(0, 48)) + "," + std::to_string(random.between(0, 32)) + " ";
  }
  const Level2 map = read(tmx("<objectgroup name='walls'><object><polygon points='" + points +
                              "'/></object></objectgroup>"));
  EXPECT_NE(map.warnings.at(0).find("only their outlines"), std::string::npos);
  EXPECT_NEAR(ray_distance(world_of(map), {-1, 1}, {1, 0}), 1, 0.2);
}

TEST_F(TiledSolids, ObjectsWithNoAreaBlockAsLines) {
  for (const std::string figure :
       {"width='20'>", "width='20'><ellipse/>", "width='20'><capsule/>",
        "><polygon points='0,0 20,0'/>", "><polygon points='0,0 5,0 20,0 0,0'/>",
        "><polygon points='0,0 20,0 0,0 -5,5 -5,-5'/>"}) {
    EXPECT_NEAR(ray_distance(walls("<object y='7' " + figure + "</object>"), {10, 0}, {0, 1}), 7,
                1e-9)
        << figure;
  }
  const Level2 map =
      read(tmx(R"(<objectgroup name='walls'><object/><object><polygon points=''/></object>
    <object><polyline points='1,1 1,1'/></object><object width='9' height='9'><text/></object></objectgroup>)"));
  EXPECT_EQ(map.solid_objects, 0);
}

}  // namespace
}  // namespace surefoot::test
