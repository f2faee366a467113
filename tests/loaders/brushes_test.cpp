// Brush maps: their forms, what blocks, and walking over the seams between brushes.
#include <cmath>
#include <sstream>

#include <surefoot/bake_files.hpp>

#include "level_files.hpp"

namespace surefoot::test {
namespace {

using std::string;

const string standard = " 0 0 0 1 1", valve = " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1";

// A box in the file's coordinates, under the linear map `axes`. As in an editor's files, the points
// of a face are not all corners.
string box(Vec3 low, Vec3 high, const string& face = "brick" + standard,
           const std::array<Vec3, 3>& axes = {Vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
  std::ostringstream text;
  text.precision(17);
  text << "{\n";
  for (int side = 0; side < 6; ++side) {
    const Vec3 at = side < 3 ? low : high;
    const Vec3 point = axes[0] * at.x + axes[1] * at.y + axes[2] * at.z;
    const Vec3 u = axes[(side + 1) % 3] * 7, v = axes[(side + 2) % 3] * 7;
    for (const Vec3 p : {point, point + (side < 3 ? u : v), point + (side < 3 ? v : u)}) {
      text << "( " << p.x << " " << p.y << " " << p.z << " ) ";
    }
    text << face << "\n";
  }
  return text.str() + "}\n";
}

string cube(double x, const string& texture = "brick", const string& alignment = standard) {
  return box({x, 0, 0}, {x + 8, 8, 8}, texture + alignment);
}

// Single quotes in `body` stand for double ones.
string entity(const string& class_name, string body) {
  std::replace(body.begin(), body.end(), '\'', '"');
  return "{\n\"classname\" \"" + class_name + "\"\n" + body + "}\n";
}

string replaced(string text, const string& from, const string& to) {
  return text.replace(text.find(from), from.size(), to);
}

// For each cube at x = 0, 10, 20 and so on: "#" in the level, "p" in a part, "t" in a trigger.
string fates(const Level3& level, int cubes) {
  string text(cubes, '.');
  const auto mark = [&](const LevelMesh& mesh, const Pose3& pose, char sign) {
    if (mesh.triangles.empty()) return;
    World3 world;
    EXPECT_TRUE(world.add(mesh.shape().value(), {.pose = pose}));
    for (int i = 0; i < cubes; ++i) {
      if (world.overlap_any(Sphere{{10.0 * i + 4, 4, -4}, 0.1})) text[i] = sign;
    }
  };
  mark(level.mesh, {}, '#');
  for (const LevelPart& part : level.parts) mark(part.mesh, part.pose, 'p');
  for (const LevelPart& trigger : level.triggers) mark(trigger.mesh, trigger.pose, 't');
  return text;
}

class Brushes : public LevelFiles {
 protected:
  Brushes() : LevelFiles("level.map") {}
};

TEST_F(Brushes, AreSolidInsideWithYUp) {
  const string text = entity("worldspawn", "'wad' 'a.wad'\n" + box({0, 0, 0}, {16, 32, 64}));
  for (const UpAxis up : {UpAxis::y, UpAxis::z}) {
    const Level3 level = read(text, {.scale = 0.5, .up = up});
    ASSERT_EQ(level.mesh.solids.size(), 1U);
    const Box3 bounds = level.mesh.solids[0].shape.bounds();
    EXPECT_TRUE(near({bounds.min, bounds.max}, {{0, 0, -16}, {8, 32, 0}}));
    EXPECT_EQ(level.brush_map->volume, 16 * 32 * 64);
    EXPECT_EQ(level.brush_map->properties.at(1).value, "a.wad");
    EXPECT_EQ(level.material_names.at(level.mesh.materials[0]), "brick");
    EXPECT_TRUE(level.warnings.empty());
  }
}

TEST_F(Brushes, EveryFormOfFaceIsRead) {
  const string matrix = "( ( 0.5 0 0 ) ( 0 0.5 0 ) ) base/wall 0 0 0";
  const Level3 level =
      read("; QuArK\r\n// Format: whatever\r" +
           entity("worldspawn", cube(0, "{fence", valve) + cube(10, "12", standard + " 0 0 0") +
                                    cube(20, "'old brick'", valve + " 1 0 0 255 255 255") +
                                    cube(30, "hexen", standard + " -1 // a comment") +
                                    cube(40, "a", " nan 0 0 1 1") + "{\nbrushDef\n" +
                                    box({50, 0, 0}, {58, 8, 8}, matrix) + "}\n"));
  EXPECT_EQ(fates(level, 7), "######.");
  EXPECT_EQ(level.brush_map->brushes, 6U);
}

TEST_F(Brushes, AreToldFromGridsAndJson) {
  const string text = entity("worldspawn", cube(0));
  EXPECT_FALSE(is_map_file(write("a.map", text)));
  EXPECT_FALSE(is_map_file(write("a", text)));
  EXPECT_TRUE(load_level(folder / "a"));
  EXPECT_TRUE(is_load_error(load_map(folder / "a.map"), "a.map", "a 3D brush map"));
  const string grid = "type octile\nheight 1\nwidth 2\nmap\n.@\n";
  EXPECT_TRUE(is_map_file(write("b.map", grid)));
  EXPECT_TRUE(fails(grid, "2D map"));
}

TEST_F(Brushes, TexturesSayWhatBlocks) {
  string brushes;
  double x = -10;
  for (const char* texture : {"special/CLIP", "skip", "*04mwat1", "layers/water", "lava_rock",
                              "hint", "common/monsterclip", "trigger", "origin", "sky1"}) {
    brushes += cube(x += 10, texture);
  }
  brushes += replaced(cube(100, "skip"), "skip", "hint");
  brushes += replaced(cube(110, "common/nodraw"), "common/nodraw", "liquids/pool");
  brushes += replaced(cube(120), "brick", "water1");
  const Level3 level = read(entity("worldspawn", brushes));
  EXPECT_EQ(fates(level, 13), "##tt#..t.#.t#");
  ASSERT_EQ(level.warnings.size(), 1U);
  EXPECT_NE(level.warnings[0].find("line 99"), string::npos) << level.warnings[0];
  EXPECT_EQ(fates(read(entity("worldspawn", brushes), {.skip = {"sky*"}}), 10), "##tt#..t..");
}

TEST_F(Brushes, ContentFlagsWinOverTextures) {
  string brushes;
  double x = -10;
  for (const char* flags :
       {"32 0 0", "64 0 0", "196608 0 0", "131072 0 0", "134217728 0 0", "0 256 0"}) {
    brushes += cube(x += 10, "plain", standard + " " + flags);
  }
  brushes += cube(60, "water", standard + " 1 0 0");
  EXPECT_EQ(fates(read(entity("worldspawn", brushes)), 7), "t.#.#.#");
}

TEST_F(Brushes, ClassesSayWhatIsAPartOrATrigger) {
  const Level3 level = read(
      entity("worldspawn", "") + entity("func_group", cube(0)) +
      entity("func_detail_wall", cube(10)) + entity("func_detail_illusionary", cube(20)) +
      entity("trigger_once", cube(30)) + entity("func_plat", cube(40)) +
      entity("func_wall", cube(50)) + entity("func_wall", "'targetname' 'secret'\n" + cube(60)) +
      entity("func_water", cube(70)));
  EXPECT_EQ(fates(level, 8), "##.tp#pt");
  EXPECT_EQ(level.parts.at(1).name, "secret");
  EXPECT_EQ(level.triggers.at(0).class_name, "trigger_once");
  EXPECT_TRUE(level.markers.empty());
  EXPECT_EQ(level.rules.back().effect, LevelEffect::left_out);
  EXPECT_EQ(level.rules.back().reason, "class \"func_detail_illusionary\"");
}

TEST_F(Brushes, AnOriginBrushGivesThePivot) {
  const Level3 level = read(entity("func_door_rotating", cube(0) + cube(10, "origin")));
  EXPECT_EQ(fates(level, 2), "p.");
  EXPECT_TRUE(near({level.parts.at(0).pose.position}, {{14, 4, -4}}));
}

TEST_F(Brushes, LayersAndGroupsAreFollowed) {
  const auto group = [](const string& keys, const string& brushes) {
    return entity("func_group", keys + "\n" + brushes);
  };
  const string text =
      entity("worldspawn", cube(0)) +
      group("'_tb_type' '_tb_layer' '_tb_id' '1' '_tb_layer_omit_from_export' '1'", cube(10)) +
      group("'_tb_type' '_tb_group' '_tb_id' '2' '_tb_layer' '1'", cube(20)) +
      entity("func_door", "'_tb_group' '2'\n" + cube(30)) + entity("light", "'_tb_group' '2'\n") +
      group(
          "'_tb_id' '3' '_tb_name' 'Tower' '_tb_transformation' '1 0 0 99 0 1 0 0 0 0 1 0 0 0 0 1'",
          cube(40)) +
      entity("func_detail", "'_tb_group' '3'\n" + cube(50));
  EXPECT_EQ(fates(read(text), 6), "#...##");
  EXPECT_TRUE(read(text).markers.empty());
  EXPECT_EQ(read(text).brush_map->volume, 6 * 512);
  EXPECT_EQ(fates(read(text, {.skip = {"Tower"}}), 6), "#.....");
  const Level3 apart = read(text, {.separate = {"Tower"}});
  EXPECT_EQ(fates(apart, 6), "#...pp");
  EXPECT_EQ(apart.parts.size(), 1U);
  EXPECT_TRUE(fails(group("'_tb_id' '1' '_tb_group' '1'", cube(0)), "contain each other"));
}

TEST_F(Brushes, PointEntitiesAreMarkersThatFaceTheirAngle) {
  const Level3 level =
      read(entity("worldspawn", cube(0)) +
           entity("info_player_start", "'origin' '1 2 3'\n'angle' '90'\n'angle' '0'\n") +
           entity("camera",
                  "'targetname' 'eye'\n'angles' '30 0 0'\n'a' 'C:\\maps\\'\n'b' 'a \\'b\\' c'\n") +
           entity("jet", "'angle' '-1'\n"));
  const auto facing = [&](const char* name) {
    return level.marker(name)->pose.rotation * forward(0);
  };
  EXPECT_TRUE(near({level.marker("info_player_start")->pose.position}, {{1, 3, -2}}));
  EXPECT_TRUE(near({facing("info_player_start"), facing("eye"), facing("jet")},
                   {{0, 0, -1}, {std::sqrt(0.75), -0.5, 0}, {0, 1, 0}}));
  EXPECT_EQ(level.marker("camera")->properties.at(0).value, "C:\\maps\\");
  EXPECT_EQ(level.marker("camera")->properties.at(2).value, "a \"b\" c");
}

TEST_F(Brushes, NeedlessPlanesAreIgnoredAndBrokenBrushesWarnedOf) {
  const string top = "( 8 8 8 ) ( 8 15 8 ) ( 15 8 8 ) brick" + standard + "\n";
  const string extra = top + "( 0 0 99 ) ( 0 1 99 ) ( 1 0 99 ) a" + standard +
                       "\n( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a" + standard + "\n";
  const Level3 padded = read(entity("worldspawn", replaced(cube(0), top, top + extra)));
  EXPECT_EQ(padded.brush_map->volume, 512);
  EXPECT_TRUE(padded.warnings.empty());

  const Level3 broken = read(entity(
      "worldspawn", replaced(cube(0), top, "") + cube(10) + box({20, 0, 0}, {28, 8, 0}) + "{ }\n"));
  EXPECT_EQ(fates(broken, 3), ".#.");
  ASSERT_EQ(broken.warnings.size(), 3U);
  EXPECT_NE(
      broken.warnings[0].find("line 3: a brush was left out, since its planes leave a side open"),
      string::npos);
}

const string arch = R"({ patchDef2 { base/arch ( 3 3 0 0 0 ) (
  ( ( 0 0 0 0 0 ) ( 64 0 128 0 0 ) ( 128 0 0 0 0 ) )
  ( ( 0 32 0 0 0 ) ( 64 32 128 0 0 ) ( 128 32 0 0 0 ) )
  ( ( 0 64 0 0 0 ) ( 64 64 128 0 0 ) ( 128 64 0 0 0 ) ) ) } }
)";

TEST_F(Brushes, PatchesFollowTheirCurve) {
  const Level3 level = read(entity("worldspawn", arch + cube(200)));
  World3 world;
  ASSERT_TRUE(level.add_to(world));
  for (int x = 3; x < 128; x += 10) {
    const auto hit = world.cast_ray({{1.0 * x, 100, -20}, {0, -1, 0}});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->point.y, 256 * (x / 128.0) * (1 - x / 128.0), 0.5);
  }
  EXPECT_EQ(level.brush_map->patches, 1U);
}

TEST_F(Brushes, ErrorsNameTheLine) {
  const string text = entity("worldspawn", cube(0));
  EXPECT_TRUE(
      fails(replaced(text, "( 8 8 8 )", "( 8 x 8 )"), "line 7: expected a number, found \"x\""));
  EXPECT_TRUE(fails(text.substr(0, text.size() - 2), "cut short"));
  EXPECT_TRUE(fails(replaced(text, "( 8 8 8 )", "( 8 8 1e9 )"), "past the limit"));
  EXPECT_TRUE(
      fails(entity("a", replaced(arch, "Def2", "Def3")), "line 3: \"patchDef3\" is not read"));
  EXPECT_TRUE(fails(entity("a", replaced(arch, "( 3 3", "( 3 9999")), "odd number from 3"));
  EXPECT_TRUE(fails("Version 2\n" + text, "Doom 3"));
  EXPECT_TRUE(fails(text + entity("light", "'origin' '1 2'\n"), "line 12: the entity's origin"));
  string faces;
  for (int i = 0; i < 2000; ++i) faces += "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a" + standard + "\n";
  EXPECT_TRUE(fails(entity("a", "{" + faces + "}"), "more faces than the limit"));
}

TEST_F(Brushes, SurviveBakingAndDamage) {
  const string text = entity("worldspawn", cube(0) + cube(10, "*water", valve) + arch) +
                      entity("func_door", cube(20)) + entity("light", "'origin' '1 2 3'\n");
  const std::vector<std::byte> bytes = bake_level(write("source.map", text)).value();
  const Level3 baked = read(string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  EXPECT_EQ(fates(baked, 3), "#tp");
  EXPECT_EQ(baked.marker("light")->properties.size(), 2U);
  expect_survives_mutation(text, 500);
}

// A floor and a wall of many brushes must be walked exactly as one brush of each is, also when they
// are turned and tilted so that no corner is on the grid.
TEST_F(Brushes, SeamsDoNotSnag) {
  for (const Vec2 degrees : {Vec2{0, 0}, {31, 0}, {0, 20}, {47, 13}}) {
    const Rotation3 turn = rotation({0, 0, 1}, degrees.x) * rotation({0, -1, 0}, degrees.y);
    const std::array axes = {turn * Vec3{1, 0, 0}, turn * Vec3{0, 1, 0}, turn * Vec3{0, 0, 1}};
    const auto world_with = [&](int side) {
      string brushes;
      for (double x = 0; x < 512; x += side) {
        const double end = x + side;
        for (double y = 0; y < 512; y += side) {
          if (y < 128) brushes += box({x, y, -16}, {end, y + side, 0}, "a" + standard, axes);
          if (y < 96) brushes += box({x, -16, y}, {end, 0, y + side}, "a" + standard, axes);
        }
      }
      World3 world;
      EXPECT_TRUE(read(entity("worldspawn", brushes), {.scale = 1.0 / 32}).add_to(world));
      return world;
    };
    const auto y_up = [](Vec3 v) { return Vec3{v.x, v.z, -v.y}; };
    World3 whole = world_with(512), tiled = world_with(16);
    for (const CharacterShape3 shape : {CharacterShape3::capsule, CharacterShape3::box}) {
      // Along a seam, across the seams, and pressed against the wall.
      for (const double sideways : {0.0, 0.5, -3.0}) {
        SCOPED_TRACE(testing::Message() << degrees.x << " " << degrees.y << " " << sideways);
        // Without a step, the character could not hide a snag by stepping over it.
        CharacterDef3 def = {.position = y_up(turn * Vec3{1, 1, 0.3})};
        def.shape = shape;
        def.step = 0;
        const auto a = whole.add_character(def).value(), b = tiled.add_character(def).value();
        const Vec3 velocity = y_up(rotation({0, 0, 1}, degrees.x) * Vec3{4, sideways, 0});
        for (int tick = 0; tick < 180; ++tick) {
          whole.move(a, {.velocity = velocity}, 1.0 / 60);
          tiled.move(b, {.velocity = velocity}, 1.0 / 60);
          ASSERT_LT(distance(whole.state(a)->position, tiled.state(b)->position), 1e-3) << tick;
          ASSERT_TRUE(tick < 30 || tiled.state(b)->grounded) << tick;
        }
        EXPECT_GT(distance(tiled.state(b)->position, def.position), 10);
        whole.remove(a);
        tiled.remove(b);
      }
    }
  }
}

}  // namespace
}  // namespace surefoot::test
