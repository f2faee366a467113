// Where tiles and objects go, in every orientation.
#include "maps/map_files.hpp"

namespace surefoot::test {
namespace {

using TiledPlacing = MapFiles;
using std::to_string;

const std::string orthogonal = "orientation='orthogonal'", isometric = "orientation='isometric'";
const std::string oblique = "orientation='oblique' skewx='8' skewy='-4'";

std::string staggered(const std::string& axis, const std::string& index) {
  return "orientation='staggered' staggeraxis='" + axis + "' staggerindex='" + index + "'";
}

std::string hexagonal(const std::string& axis, const std::string& index) {
  return "orientation='hexagonal' " + staggered(axis, index);
}

// An oversized tile with two marks, whose middles are at (6, 8) and (32, 20). Each has a shape.
std::string marked_map(const std::string& layout, const std::string& layer,
                       const std::string& alignment = "unspecified") {
  return tmx("<tileset tilewidth='40' tileheight='56' objectalignment='" + alignment + R"('>
    <tileoffset x='-6' y='4'/><image source='marks.png' width='40' height='56'/><tile id='0'><objectgroup>
    <object x='2' y='4' width='8' height='8'/><object x='28' y='16' width='8' height='8'><ellipse/></object>
    </objectgroup></tile></tileset><group offsetx='10' offsety='3'>)" +
                 layer + "</group>",
             layout + " hexsidelength='12' width='8' height='9' tilewidth='32' tileheight='24'");
}

// The marks' places are measured in pictures from Tiled 1.8.2's tmxrasterizer.
struct Drawn {
  std::string layout;
  TileId flips;
  Vec2 first_mark, second_mark;

  std::string tile() const { return to_string(flips << 28 | 1); }

  void expect_in(const Level2& map, const Sprite& sprite) const {
    SCOPED_TRACE(layout + " " + to_string(flips));
    const auto [corner, right, far, down] = sprite.corners;
    const World2 world = world_of(map);
    const Vec2 scale = map.pixels_per_unit;
    for (const auto& [in_tile, drawn] :
         {std::pair{Vec2{6, 8}, first_mark}, {Vec2{32, 20}, second_mark}}) {
      const Vec2 at =
          corner + (right - corner) * (in_tile.x / 40) + (down - corner) * (in_tile.y / 56);
      EXPECT_LT(distance(Vec2{at.x * scale.x, at.y * scale.y}, drawn), 0.75);
      for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        const auto blocked_at = [&](Vec2 pixel) {
          return blocks(world, {pixel.x / scale.x, pixel.y / scale.y});
        };
        EXPECT_TRUE(blocked_at(drawn + way * 3));
        EXPECT_FALSE(blocked_at(drawn + way * 9));
      }
    }
  }
};

TEST_F(TiledPlacing, TilesLieWhereTiledDrawsThem) {
  const Drawn cases[] = {
      {orthogonal, 0x0, {111, 103}, {137, 115}},
      {orthogonal, 0x2, {113, 117}, {125, 143}},
      {orthogonal, 0x4, {111, 143}, {137, 131}},
      {orthogonal, 0x6, {113, 145}, {125, 119}},
      {orthogonal, 0x8, {139, 103}, {113, 115}},
      {orthogonal, 0xa, {153, 117}, {141, 143}},
      {orthogonal, 0xc, {139, 143}, {113, 131}},
      {orthogonal, 0xe, {153, 145}, {141, 119}},
      {orthogonal, 0x1, {111, 103}, {137, 115}},
      {isometric, 0x0, {111, 79}, {137, 91}},
      {isometric, 0xa, {153, 93}, {141, 119}},
      {staggered("x", "odd"), 0x2, {65, 129}, {77, 155}},
      {staggered("x", "even"), 0x0, {63, 103}, {89, 115}},
      {staggered("y", "odd"), 0x6, {129, 85}, {141, 59}},
      {staggered("y", "even"), 0x0, {111, 43}, {137, 55}},
      {hexagonal("x", "odd"), 0x2, {105.3, 112.9}, {107.9, 141.4}},
      {hexagonal("x", "even"), 0x1, {119.3, 120.9}, {95.9, 137.4}},
      {hexagonal("y", "odd"), 0x3, {155, 113}, {129, 101}},
      {hexagonal("y", "even"), 0xa, {149.3, 95.1}, {125.9, 78.6}},
      {hexagonal("y", "odd"), 0x5, {130.7, 70.9}, {128.1, 99.4}},
  };
  for (const Drawn& drawn : cases) {
    std::string tiles;
    for (int i = 0; i < 72; ++i) tiles += (i == 5 * 8 + 3 ? drawn.tile() : "0") + ",";
    for (const MapOptions& options : {in_pixels, MapOptions{}}) {
      const Level2 map = read(marked_map(drawn.layout, csv_layer("offsetx='5'", tiles)), options);
      drawn.expect_in(map, map.sprite(map.layers.at(1), {3, 5}).value());
      EXPECT_FALSE(map.rest);
    }
  }
}

TEST_F(TiledPlacing, TileObjectsLieWhereTiledDrawsThem) {
  const std::tuple<Drawn, std::string, int> cases[] = {
      {{orthogonal, 0x0, {125, 48}, {164, 63}}, "unspecified", 0},
      {{orthogonal, 0x8, {180, 145}, {165, 106}}, "unspecified", 90},
      {{orthogonal, 0x4, {84, 114}, {125.3, 120.5}}, "center", 30},
      {{orthogonal, 0xc, {158.3, 161.3}, {119.7, 178.7}}, "topright", -45},
      {{isometric, 0x0, {136, 53}, {175, 68}}, "unspecified", 0},
      {{isometric, 0x8, {212.1, 111.7}, {170.8, 105.2}}, "left", 30},
      {{staggered("y", "odd"), 0x0, {152.5, 55.3}, {178.8, 87.9}}, "unspecified", 30},
      {{hexagonal("x", "odd"), 0x4, {100.5, 120.5}, {117.3, 82.3}}, "bottom", -45},
  };
  for (const auto& [drawn, alignment, degrees] : cases) {
    const std::string layer =
        "<objectgroup offsetx='5'><object x='110' y='100' width='60' height='70' gid='" +
        drawn.tile() + "' rotation='" + to_string(degrees) + "'/></objectgroup>";
    for (const MapOptions& options : {in_pixels, MapOptions{}}) {
      const Level2 map = read(marked_map(drawn.layout, layer, alignment), options);
      drawn.expect_in(map, map.layers.at(1).objects.at(0).sprite.value());
    }
  }
}

TEST_F(TiledPlacing, BoundsAreThoseOfTheCells) {
  const auto size = [&](const std::string& layout) {
    const Box2 box = read(marked_map(layout, ""), in_pixels).bounds;
    return box.max - box.min;
  };
  EXPECT_EQ(size(orthogonal), (Vec2{256, 216}));
  EXPECT_EQ(size(isometric), (Vec2{272, 204}));
  EXPECT_EQ(size(staggered("y", "even")), (Vec2{272, 120}));
  EXPECT_EQ(size(hexagonal("x", "odd")), (Vec2{186, 228}));
  EXPECT_EQ(size(oblique), (Vec2{328, 248}));
}

TEST_F(TiledPlacing, WholeCellsBlockJustWhereTheyAre) {
  Random random(1);
  for (const std::string& layout :
       {orthogonal, isometric, oblique, staggered("x", "odd"), staggered("y", "even"),
        hexagonal("x", "even"), hexagonal("y", "odd"),
        "hexsidelength='7' " + hexagonal("y", "even")}) {
    SCOPED_TRACE(layout);
    std::string tiles;
    for (int i = 0; i < 72; ++i) tiles += random.chance(0.5) ? "2," : "0,";
    const Level2 map =
        read(marked_map(layout, csv_layer("name='Walls' offsetx='-10' offsety='-3'", tiles)));
    EXPECT_FALSE(map.rest);
    const World2 world = world_of(map);
    for (int i = 0; i < 1000; ++i) {
      const Vec2 point = Vec2{4, 4} + random.point<2>(6);
      const Cell cell = map.cell_at(point);
      EXPECT_EQ(blocks(world, point), map.layers[1].tile(cell) != 0);
      const Cell again = map.cell_at(map.cell_center(cell));
      EXPECT_TRUE(again.column == cell.column && again.row == cell.row);
    }
  }
}

TEST_F(TiledPlacing, ObjectsAreProjectedAndThenTurned) {
  const auto outline = [&](const std::string& layout, const std::string& rest) {
    const std::string object = "<objectgroup><object x='24' y='48' width='24' height='12' " + rest;
    return read(marked_map(layout, object + "</object></objectgroup>"), in_pixels)
        .layers.at(1)
        .objects.at(0)
        .outline;
  };
  EXPECT_TRUE(
      near(outline(orthogonal, "rotation='90'>"), {{34, 51}, {34, 75}, {22, 75}, {22, 51}}));
  EXPECT_TRUE(near(outline(isometric, ">"), {{138, 39}, {154, 51}, {146, 57}, {130, 45}}));
  EXPECT_TRUE(near(outline(isometric, "rotation='90'><polyline points='0,0 24,0'/>"),
                   {{138, 39}, {126, 55}}));
  EXPECT_TRUE(near(outline(isometric, "><text/>"), {{138, 39}, {162, 39}, {162, 51}, {138, 51}}));
  EXPECT_TRUE(near(outline(oblique, ">"), {{50, 48}, {74, 45}, {78, 57}, {54, 60}}));
}

TEST_F(TiledPlacing, ObliqueTilesHangFromTheirCellsBottomLeft) {
  std::string tiles;
  for (int i = 0; i < 72; ++i) tiles += "1,";
  const Level2 map = read(marked_map(oblique, csv_layer("", tiles)), in_pixels);
  // (2 * 32 + 2 * 8, 2 * 24 - 2 * 4), plus the offsets of the group and the tileset.
  EXPECT_EQ(map.sprite(map.layers.at(1), {2, 1})->corners[3], (Vec2{84, 47}));
}

TEST_F(TiledPlacing, TilesCanBeFittedToTheirCell) {
  const auto corners = [&](const std::string& mode) {
    const Level2 map = read(tmx("<tileset tilerendersize='grid' fillmode='" + mode + R"('>
      <tile id='70' x='8' y='4' width='64' height='32'><image source='a.png' width='99' height='99'/></tile>
      </tileset>)" + csv_layer("", "0,71,0,0,0,0")),
                            in_pixels);
    const Sprite sprite = map.sprite(map.layers.at(0), {1, 0}).value();
    EXPECT_EQ(sprite.source.max, (Vec2{72, 36}));
    return sprite.corners;
  };
  EXPECT_TRUE(near(corners("stretch"), {{16, 0}, {32, 0}, {32, 16}, {16, 16}}));
  EXPECT_TRUE(near(corners("preserve-aspect-fit"), {{16, 4}, {32, 4}, {32, 12}, {16, 12}}));
}

TEST_F(TiledPlacing, AnIsometricTilesetsShapesLieOnItsDiamond) {
  const Level2 map = read(tmx(
      R"(<tileset tilewidth='32' tileheight='64'><grid orientation='isometric' width='32' height='16'/>
    <tile id='0'><objectgroup><object width='16' height='16'/></objectgroup></tile></tileset>)"));
  EXPECT_TRUE(
      near(map.tile_info(1)->objects.at(0).outline, {{16, 48}, {32, 56}, {16, 64}, {0, 56}}));
}

}  // namespace
}  // namespace surefoot::test
