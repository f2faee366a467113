// `surefoot bake`, and baked files in the loaders and the other commands.
#include <surefoot/baked.hpp>
#include <surefoot/loaders.hpp>
#include <surefoot/world3.hpp>

#include "cli/program.hpp"
#include "common/level.hpp"
#include "support/stored_bytes.hpp"

namespace surefoot::test {
namespace {

namespace fs = std::filesystem;

const std::string yard =
    "o floor\nusemtl stone\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n"
    "o door\nusemtl wood\nv 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nf 5 6 7 8\n";

// The samples are `yard` with the door kept apart, and `cave` with "rock" as solid.
const std::string cave = R"(<map orientation="orthogonal" width="3" height="2" tilewidth="16"
  tileheight="8"><tileset firstgid="1" source="../sets/rock.tsx"/>
  <layer name="rock" width="3" height="2"><data encoding="csv">0,0,0,1,1,2</data></layer>
  <objectgroup name="things"><object id="1" name="spawn" type="hero" x="8" y="4"><point/></object>
  </objectgroup></map>)";
const std::string rock = R"(<tileset name="rock" tilewidth="16" tileheight="8" columns="2">
  <image source="rock.png" width="32" height="8"/></tileset>)";

class Bake : public ProgramTest {
 protected:
  void bake(Words words) {
    words.insert(words.begin(), "bake");
    said(words);
  }

  std::string said(const Words& words) {
    const Output output = surefoot(words);
    EXPECT_EQ(output.exit_code, 0) << output.err;
    return output.out;
  }
};

TEST_F(Bake, EveryCommandTakesABakedLevelByItsContent) {
  const std::string building = app::bundled_level("building.obj").string();
  bake({building, "-o", "level.tmx"});
  const auto hash = [&](const std::string& level) {
    return json({"walk", level, "--characters", "20", "--seconds", "1"}).at("hash").text();
  };
  EXPECT_EQ(hash("level.tmx"), hash(building));

  write("yard.obj", yard);
  bake({"yard.obj", "-o", "yard.baked"});
  // A baked level does not keep the rules, which come last.
  EXPECT_EQ(
      said({"info", "yard.baked"}) + "blocks       every face (4 triangles): \"floor\", \"door\"\n",
      said({"info", "yard.obj"}));
  EXPECT_TRUE(said({"info", "yard.obj", "--scale", "2", "--up", "z", "--skip", "door"})
                  .starts_with(
                      said({"info", "yard.baked", "--scale", "2", "--up", "z", "--skip", "door"})));
  EXPECT_EQ(surefoot({"audit", "yard.baked", "--scale", "0.2"}).exit_code, 3);  // It has no walls.
  for (const std::string name : {"yard.obj", "yard.baked"}) {
    write(name + ".json", R"({"level": ")" + name + R"(", "characters": [{"position": [0.5, 0, -2],
        "input": [{"seconds": 1, "velocity": [0, 0, 4]}]}]})");
  }
  EXPECT_EQ(said({"run", "yard.baked.json"}), said({"run", "yard.obj.json"}));
}

TEST_F(Bake, EveryCommandTakesCollidersAndWarnsOfAnEmptyLevel) {
  write("box.gltf", R"({"asset": {"version": "2.0"},
    "nodes": [{"name": "Floor", "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}],
    "extensions": {"OMI_physics_shape": {"shapes": [{"type": "box", "box": {"size": [9, 2, 9]}}]}}})");
  EXPECT_NE(said({"info", "box.gltf"}).find("OMI_physics_body (1 convex solid)"),
            std::string::npos);
  EXPECT_NE(said({"info", "box.gltf", "--json"}).find("\"mesh\",\n  \"triangles\": 0"),
            std::string::npos);
  bake({"box.gltf", "-o", "box.baked"});
  const auto hash = [&](const std::string& level) {
    return json({"walk", level, "--characters", "5", "--seconds", "1"}).at("hash").text();
  };
  EXPECT_EQ(hash("box.baked"), hash("box.gltf"));
  write("bare.json",
        R"({"level": {"file": "box.gltf", "ignore_physics": true}, "characters": []})");
  expect_failure({"run", "bare.json"}, 1, {"no triangles"});
  const Output empty = surefoot({"bake", "box.gltf", "--ignore-physics", "-o", "box.baked"});
  EXPECT_NE(empty.err.find("nothing blocks"), std::string::npos);
}

TEST_F(Bake, EveryCommandTakesABakedMapByItsContent) {
  for (const std::string name : {"zombeesh/town.tmx", "fortress.txt"}) {
    const std::string map = app::bundled_level(name).string();
    bake({map, "-o", "map.glb"});
    EXPECT_EQ(said({"info", "map.glb"}), said({"info", map}));
    said({"horde", map, "--units", "50", "--ticks", "20", "--positions", "a.csv"});
    said({"horde", "map.glb", "--units", "50", "--ticks", "20", "--positions", "b.csv"});
    EXPECT_EQ(read("a.csv"), read("b.csv"));
    bake({"map.glb", "-o", "again.baked"});
    EXPECT_TRUE(read("again.baked") == read("map.glb"));
  }
}

TEST_F(Bake, RefusesClearlyAndLosesNothing) {
  write("yard.obj", yard);
  write("bad.obj", "v 0 0 0\nf 1 2 3\n");
  write("room.txt", "###\n#.#\n###\n");
  bake({"yard.obj", "-o", "yard.baked"});
  bake({"room.txt", "-o", "room.baked"});
  const std::string good = read("yard.baked");
  write("cut.baked", good.substr(0, 100));
  const Words before = files();
  expect_failure({"bake", "yard.obj"}, 2, {"--output"});
  expect_failure({"bake", "bad.obj", "-o", "yard.baked"}, 1, {"bad.obj", "line 2"});
  expect_failure({"bake", "room.txt", "-o", "yard.obj"}, 1, {"yard.obj", "not replaced"});
  expect_failure({"bake", "yard.obj", "-o", "nowhere/x.baked"}, 1, {"nowhere/x.baked"});
  expect_failure({"bake", "yard.obj", "--pixels", "-o", "x.baked"}, 2, {"2D maps"});
  expect_failure({"bake", "room.txt", "--scale", "2", "-o", "x.baked"}, 2, {"3D levels"});
  expect_failure({"walk", "room.baked"}, 1, {"room.baked", "a baked 2D map"});
  expect_failure({"path", "room.baked", "--from", "0,0,0", "--to", "1,0,1"}, 1, {"a baked 2D map"});
  expect_failure({"info", "cut.baked"}, 1, {"cut.baked", "cut short"});
  EXPECT_EQ(files(), before);
  EXPECT_TRUE(read("yard.baked") == good && read("yard.obj") == yard);
}

using BakedFiles = ScratchFiles;

void expect_the_yard(const fs::path& file) {
  const Level3 level = load_level(file).value();
  ASSERT_EQ(level.parts.size(), 1U);
  EXPECT_EQ(level.parts[0].name, "door");
  EXPECT_EQ(level.object_names.at(level.parts[0].mesh.objects.at(1)), "door");
  World3 world;
  world.add(level.mesh.baked.value());
  world.add(level.parts[0].mesh.baked.value(), {.pose = level.parts[0].pose});
  EXPECT_EQ(level.material_names.at(world.floor_under({5, 1, 5})->material), "stone");
  EXPECT_EQ(level.material_names.at(world.cast_ray({{0.5, 1, -3}, {0, 0, 1}})->material), "wood");
}

void expect_the_cave(const fs::path& file) {
  const Level2 map = load_map(file).value();
  EXPECT_EQ(map.solid_cells, 3U);
  EXPECT_EQ(map.layer("rock")->tile({2, 1}), 2U);
  EXPECT_EQ(map.images.at(0).file.lexically_normal(),
            (file.parent_path() / "../sets/rock.png").lexically_normal());
  EXPECT_EQ(map.objects("hero").at(0)->center, (Vec2{0.5, 0.5}));
  EXPECT_EQ(load_map(file, {MapUnits::pixels})->grid.bounds().max, (Vec2{48, 16}));
  EXPECT_EQ(load_map(file, {.solid = {"things"}})->solid_cells, 0U);

  // The core alone can read the map's solids, objects and layers.
  World2 world;
  std::vector<std::uint32_t> layer;
  Vec2 spawn;
  ASSERT_TRUE(open_baked(bytes_of_file(file), [&](const BakedItem2& item) {
    if (item.kind == BakedKind::solid) world.add(item.shape);
    if (item.kind == BakedKind::marker && item.class_name == "hero") spawn = item.pose.position;
    if (item.kind != BakedKind::layer) return;
    layer.resize(item.data.size() / 4);
    std::memcpy(layer.data(), item.data.data(), item.data.size());
  }));
  EXPECT_EQ(world.floor_under(spawn)->point, (Vec2{0.5, 1}));
  EXPECT_EQ(layer, (std::vector<std::uint32_t>{0, 0, 3, 2, 0, 0, 0, 1, 1, 2}));
}

TEST_F(BakedFiles, NeedNoOtherFile) {
  write("sets/rock.tsx", rock);
  write_bytes(folder / "cave.baked", *bake_map(write("maps/cave.tmx", cave), {.solid = {"rock"}}));
  write_bytes(folder / "yard.baked",
              *bake_level(write("maps/yard.obj", yard), {.separate = {"door"}}));
  for (const char* name : {"maps", "sets"}) fs::remove_all(folder / name);
  expect_the_cave(folder / "cave.baked");
  expect_the_yard(folder / "yard.baked");
}

TEST_F(BakedFiles, SamplesOfVersion1Load) {
  const fs::path samples = app::bundled_level("../tests/baked/samples");
  expect_the_cave(samples / "version-1-cave.baked");
  expect_the_yard(samples / "version-1-yard.baked");
}

TEST_F(BakedFiles, PartsCanBeKeptApartLater) {
  write_bytes(folder / "whole.baked", *bake_level(write("yard.obj", yard)));
  write_bytes(folder / "apart.baked", *bake_level(folder / "whole.baked", {.separate = {"d*"}}));
  expect_the_yard(folder / "apart.baked");
  EXPECT_FALSE(load_level(folder / "whole.baked", {.skip = {"dor"}}));
}

TEST_F(BakedFiles, AGamesOwnFileLoadsIfItsMaterialsHaveNames) {
  const Vec3 corners[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
  const TriangleIndices triangle[] = {{0, 1, 2}};
  for (const std::uint32_t material : {0, 5}) {
    const BakedItem3 items[] = {{.mesh = {corners, triangle}},
                                {.pose = {{0, 7, 0}}, .mesh = {corners, triangle, {&material, 1}}}};
    ASSERT_TRUE(bake(items, [&](std::span<const std::byte> bytes) {
      write_bytes(folder / "own.baked", {bytes.begin(), bytes.end()});
    }));
    const Loaded<Shape3> shape = load_mesh(folder / "own.baked");
    if (material == 0) {
      EXPECT_EQ(shape->bounds().max, (Vec3{1, 7, 1}));
    } else {
      EXPECT_TRUE(shape.error().message.ends_with("material 5 has no name"));
    }
  }
}

}  // namespace
}  // namespace surefoot::test
