// LDtk projects: their layout, what blocks, and what there is to draw.
#include <surefoot/bake_files.hpp>

#include "map_files.hpp"

namespace surefoot::test {
namespace {

using std::string;
using std::to_string;

// `members` come last, so they override the usual ones. So do those of `level` and `project`.
string layer(const string& name, const string& type, const string& members, int uid = 1) {
  return R"({"__identifier": ")" + name + R"(", "__type": ")" + type + R"(", "layerDefUid": )" +
         to_string(uid) + R"(, "__gridSize": 16, "__cWid": 3, "__cHei": 2, )" + members + "}";
}

string int_grid(const string& name, const string& cells, int uid = 1, const string& members = "") {
  return layer(name, "IntGrid", R"("intGridCsv": [)" + cells + "]" + members, uid);
}

string level(const string& name, const string& layers, const string& members = "") {
  return R"({"identifier": ")" + name + R"(", "pxWid": 48, "pxHei": 32, "worldX": 0, "worldY": 0,
    "layerInstances": [)" +
         layers + "]" + members + "}";
}

// The values are numbered from 1, and listed backward.
string definition(const std::vector<string>& values, int uid = 1, const string& members = "") {
  string list;
  for (std::size_t i = values.size(); i > 0; --i) {
    const string name = values[i - 1].empty() ? "null" : '"' + values[i - 1] + '"';
    list += R"({"value": )" + to_string(i) + R"(, "identifier": )" + name + (i > 1 ? "}, " : "}");
  }
  return R"({"__type": "IntGrid", "gridSize": 16, "uid": )" + to_string(uid) +
         R"(, "intGridValues": [)" + list + "]" + members + "}";
}

string project(const string& definitions, const string& levels, const string& members = "") {
  return R"({"defaultGridSize": 16, "worldLayout": "Free", "defs": {"layers": [)" + definitions +
         R"(], "entities": [{"uid": 7, "width": 16, "height": 32, "pivotX": 0.5, "pivotY": 1}],
    "tilesets": [{"uid": 9, "identifier": "Cave", "relPath": "art\\cave.png", "pxWid": 64,
      "pxHei": 32, "tileGridSize": 16, "enumTags": [{"enumValueId": "Solid", "tileIds": [5]}],
      "customData": [{"tileId": 5, "data": "hard"}]}]}, "levels": [)" +
         levels + "]" + members + "}";
}

// One level, whose six cells hold the values 1 to 6.
string with_values(const string& layer_name, const std::vector<string>& values) {
  return project(definition(values), level("A", int_grid(layer_name, "1,2,3,4,5,6")));
}

const string walls = definition({"wall"});
const string corner = int_grid("Grid", "1,0,0,0,0,0");

bool warns(const Level2& map, const string& text) {
  return std::any_of(map.warnings.begin(), map.warnings.end(),
                     [&](const string& warning) { return warning.find(text) != string::npos; });
}

using Ldtk = MapFiles;

TEST_F(Ldtk, LaddersAndWaterAreNoWalls) {
  const Level2 map = read(with_values(
      "Collisions", {"dirt", "Ladder", "deep_water", "oneWayPlatform", "", "lava_wall"}));
  EXPECT_EQ(map.format, MapFormat::ldtk);
  EXPECT_EQ(rows_of(map), "#..|-##|");
  EXPECT_EQ(map.solid_cells, 4U);
  EXPECT_TRUE(map.warnings.empty());
  EXPECT_TRUE(map.has_value_at({1.5, 0.5}, "ladder"));
  EXPECT_FALSE(map.has_value_at({0.5, 0.5}, "ladder"));
  EXPECT_EQ(map.layer("Collisions")->value_at({1.5, 1.5})->value, 5U);
  EXPECT_EQ(map.layer("Collisions")->value_at({3, 1.5}), nullptr);
  EXPECT_FALSE(map.sprite(*map.layer("Collisions"), {0, 0}));
}

TEST_F(Ldtk, ValuesOfUnknownMeaningAreWarnedOf) {
  const Level2 some = read(with_values("Terrain", {"walls", "grass", "bg_wall", "", "", "Block"}));
  EXPECT_EQ(rows_of(some), "#..|..#|");
  EXPECT_TRUE(warns(some, "\"Terrain=grass\""));
  const Level2 none = read(with_values("Terrain", {"dirt", "water", "", "", "", "platform"}));
  EXPECT_EQ(rows_of(none), "#.#|###|");
  EXPECT_TRUE(warns(none, "\"Terrain=3\""));
}

TEST_F(Ldtk, AGroupNamesItsValues) {
  const string grouped = definition({}, 1, R"(, "intGridValues": [{"value": 1, "groupUid": 4},
    {"value": 2, "groupUid": 0}], "intGridValuesGroups": [{"uid": 4, "identifier": "walls"}])");
  EXPECT_EQ(rows_of(read(project(grouped, level("A", int_grid("Grid", "1,2,0,0,2,1"))))),
            "#..|..#|");
}

TEST_F(Ldtk, ACollisionLayerWinsOverOthers) {
  const string text = project(definition({""}) + "," + definition({"wall"}, 2),
                              level("A", int_grid("MainCollisions", "1,0,0,0,0,0") + "," +
                                             int_grid("Art", "1,1,1,1,1,1", 2)));
  EXPECT_EQ(rows_of(read(text)), "#..|...|");
  EXPECT_EQ(rows_of(read(text, {.solid = {"Art"}})), "###|###|");
}

TEST_F(Ldtk, ALayerWithParallaxIsScenery) {
  const string far =
      definition({"wall"}, 1, R"(, "parallaxFactorX": 0.25, "parallaxScaling": true)");
  const Level2 map = read(project(far, level("A", corner)));
  EXPECT_EQ(rows_of(map), "...|...|");
  EXPECT_EQ(map.layer("Grid")->parallax, (Vec2{0.75, 1}));
  EXPECT_EQ(map.layer("Grid")->parallax_scale, 0.75);
}

TEST_F(Ldtk, OptionsNameValuesNumbersAndLayers) {
  const string text = with_values("Collisions", {"dirt", "ladder", "stone", "", "", ""});
  EXPECT_EQ(rows_of(read(text, {.solid = {"STONE", "Collisions=4"}})), "..#|#..|");
  EXPECT_EQ(rows_of(read(text, {.solid = {"Collisions"}})), "#.#|###|");
  EXPECT_EQ(rows_of(read(text, {.solid = {"Collisions", "ladder"}})), "###|###|");
  EXPECT_EQ(rows_of(read(text, {.one_way = {"5"}, .passable = {"dirt"}})), "..#|#-#|");
  EXPECT_EQ(rows_of(read(text, {.passable = {"Collisions"}})), "...|...|");
  EXPECT_TRUE(fails(text, "\"stoen\"", {.solid = {"stoen"}}));
}

TEST_F(Ldtk, OldFilesListOnlyTheirFullCells) {
  const string old = definition({}, 1, R"(, "intGridValues": [{"identifier": "walls"},
    {"identifier": "ladder"}])");
  const string cells = R"("intGrid": [{"coordId": 4, "v": 0}, {"coordId": 0, "v": 1}])";
  const Level2 map = read(project(old, level("A", layer("Grid", "IntGrid", cells))));
  EXPECT_EQ(rows_of(map), "...|.#.|");
  EXPECT_EQ(map.levels[0].nonempty_cells, 2U);
}

TEST_F(Ldtk, FinerAndShiftedLayersKeepTheirPlaces) {
  const auto with_fine_layer = [&](const string& shift) {
    const string members = R"(, "__gridSize": 8, "pxOffsetX": 1, "__pxTotalOffsetX": )" + shift;
    return project(walls, level("A", corner + "," + int_grid("Fine", "0,0,0,0,0,1", 1, members)));
  };
  EXPECT_EQ(rows_of(read(with_fine_layer("8"))), "##....|##.#..|......|......|");
  const World2 world = world_of(read(with_fine_layer("3"), in_pixels));
  EXPECT_NEAR(ray_distance(world, {17, 12}, {1, 0}), 2, 1e-6);
  EXPECT_NEAR(ray_distance(world, {40, 12}, {-1, 0}), 13, 1e-6);
}

TEST_F(Ldtk, AWorldIsLaidOut) {
  const string levels =
      level("A", corner) + "," + level("B", corner, R"(, "worldX": -48, "worldY": -16)");
  const Level2 free = read(project(walls, levels));
  EXPECT_EQ(rows_of(free), "#.....|...#..|......|");
  EXPECT_EQ(free.bounds.min, (Vec2{-3, -1}));
  EXPECT_EQ(free.width, 6U);
  EXPECT_EQ(free.layers[*free.levels[1].group].name, "B");
  EXPECT_EQ(rows_of(read(project(walls, levels, R"(, "worldLayout": "LinearHorizontal")"))),
            "#..#..|......|");
  EXPECT_EQ(rows_of(read(project(walls, levels, R"(, "worldLayout": "LinearVertical")"))),
            "#..|...|#..|...|");

  const Level2 one = read(project(walls, levels), {.level = "b"});
  EXPECT_EQ(rows_of(one), "#..|...|");
  EXPECT_EQ(one.bounds.min, Vec2{});
  EXPECT_EQ(one.levels[1].world_position, (Vec2{-3, -1}));
  EXPECT_FALSE(one.levels[0].group);
}

TEST_F(Ldtk, LevelsAtOtherDepthsDoNotFillEachOther) {
  const string cellar = level("Cellar", int_grid("Grid", "1,1,1,1,1,1"), R"(, "worldDepth": -1)");
  const string shed = level("Shed", corner, R"(, "worldDepth": 1, "worldX": 48)");
  const string text = project(walls, cellar + "," + level("Hall", corner) + "," + shed);
  const Level2 map = read(text);
  EXPECT_EQ(rows_of(map), "#..#..|......|");
  EXPECT_EQ(map.levels[0].left_out, "it overlaps \"Hall\" at another depth");
  EXPECT_EQ(map.levels[0].nonempty_cells, 6U);
  EXPECT_TRUE(warns(map, "\"Cellar\""));
  EXPECT_EQ(rows_of(read(text, {.level = "Cellar"})), "###|###|");
  EXPECT_TRUE(fails(text, "did you mean \"Cellar\"?", {.level = "Celar"}));
}

TEST_F(Ldtk, OneOfSeveralWorldsIsLoaded) {
  const auto world = [](const string& name, const string& cells) {
    return R"({"identifier": ")" + name + R"(", "worldLayout": "GridVania", "levels": [)" +
           level("Start", int_grid("Grid", cells)) + "]}";
  };
  const string text =
      project(walls, "",
              R"(, "worldLayout": null, "worlds": [)" + world("Day", "1,0,0,0,0,0") + "," +
                  world("Night", "0,0,0,0,0,1") + "]");
  EXPECT_EQ(rows_of(read(text)), "#..|...|");
  EXPECT_TRUE(warns(read(text), "\"Night\""));
  EXPECT_EQ(rows_of(read(text, {.level = "Night"})), "...|..#|");
  EXPECT_EQ(rows_of(read(text, {.level = "Night/Start"})), "...|..#|");
}

TEST_F(Ldtk, LevelsInOtherFilesAreOpenedOnlyIfWantedAndAreBaked) {
  const auto stub = [](const string& name) {
    return level(name, "", R"(, "layerInstances": null, "externalRelPath": ")" + name + ".ldtkl\"");
  };
  const string text = project(definition({"wall", "ladder"}), stub("A") + "," + stub("B"));
  const auto own_file = write("B.ldtkl", level("B", int_grid("Collisions", "1,2,0,0,0,1")));
  EXPECT_TRUE(fails(text, "level file \"A.ldtkl\""));
  EXPECT_EQ(rows_of(read(text, {.level = "B"})), "#..|..#|");
  EXPECT_TRUE(is_map_file(own_file));
  EXPECT_TRUE(warns(load_map(own_file).value(), "load its project"));

  const std::vector<std::byte> bytes = bake_map(write("map", text), {.level = "B"}).value();
  std::filesystem::remove(own_file);
  const Level2 baked = read(string(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  EXPECT_EQ(rows_of(baked), "#..|..#|");
  EXPECT_TRUE(baked.has_value_at({1.5, 0.5}, "ladder"));
}

const string tiles = R"("__tilesetDefUid": 9, "__pxTotalOffsetY": 4, "gridTiles": [
  {"px": [16, 0], "src": [0, 0], "f": 0, "t": 0}, {"px": [16, 0], "src": [16, 16], "f": 1, "t": 5,
   "a": 0.5}])";

TEST_F(Ldtk, TilesAreStackedFlippedAndTagged) {
  const Level2 map =
      read(project("", level("A", layer("Top", "Tiles", tiles) + "," +
                                      layer("Under", "AutoLayer", R"("autoLayerTiles": [])"))),
           in_pixels);
  ASSERT_EQ(map.layers.size(), 3U);
  EXPECT_EQ(map.layers[1].name, "Under");
  const std::vector<PlacedTile>& placed = map.layers[2].placed_tiles;
  ASSERT_EQ(placed.size(), 2U);
  EXPECT_TRUE(near(placed[1].sprite->corners, {{32, 4}, {16, 4}, {16, 20}, {32, 20}}));
  EXPECT_EQ(placed[1].sprite->source.max, (Vec2{32, 32}));
  EXPECT_EQ(placed[1].opacity, 0.5);
  EXPECT_EQ(map.images[placed[1].sprite->image].file, folder / "art/cave.png");
  EXPECT_EQ(map.tile_info(placed[1].tile)->property("customData")->text, "hard");
  EXPECT_EQ(map.solid_cells, 1U);
  EXPECT_NEAR(ray_distance(world_of(map), {20, 0}, {0, 1}), 4, 1e-6);
}

TEST_F(Ldtk, ArtDoesNotBlockBesideAnIntGridOfWalls) {
  const string art = layer("Walls", "AutoLayer", tiles, 2);
  EXPECT_EQ(read(project(walls, level("A", art + "," + corner))).solid_cells, 1U);
  EXPECT_EQ(read(project("", level("A", art))).solid_cells, 2U);
}

const string entities = layer("Things", "Entities", R"("__pxTotalOffsetX": 8, "entityInstances": [
  {"__identifier": "Guard", "iid": "g", "defUid": 7, "px": [16, 32], "__tags": ["enemy"],
   "__tile": {"tilesetUid": 9, "x": 16, "y": 0, "w": 16, "h": 16}, "fieldInstances": [
    {"__identifier": "life", "__type": "Int", "__value": 30},
    {"__identifier": "loot", "__type": "LocalEnum.Item", "__value": "Key"},
    {"__identifier": "tint", "__type": "Color", "__value": "#102030"},
    {"__identifier": "unset", "__type": "String", "__value": null},
    {"__identifier": "guards", "__type": "EntityRef", "__value": {"entityIid": "c"}},
    {"__identifier": "path", "__type": "Array<Point>", "__value": [null, {"cx": 2, "cy": 1}]}]},
  {"__identifier": "Crate", "iid": "c", "px": [0, 0], "__pivot": [0, 0], "width": 8, "height": 8,
   "__tags": ["solid"]}])");

TEST_F(Ldtk, EntitiesHaveTheirBoxesAndFields) {
  const Level2 map =
      read(project("", level("A", "") + "," + level("B", entities, R"(, "worldX": 160,
    "fieldInstances": [{"__identifier": "dark", "__type": "Bool", "__value": true}])")),
           in_pixels);
  const MapObject& guard = *map.objects("guard").at(0);
  EXPECT_EQ(guard.position, (Vec2{184, 32}));
  EXPECT_TRUE(near(guard.outline, {{176, 0}, {192, 0}, {192, 32}, {176, 32}}));
  EXPECT_EQ(guard.sprite->source.min, (Vec2{16, 0}));
  EXPECT_EQ(guard.property("life")->number, 30);
  EXPECT_EQ(guard.property("loot")->custom_type, "Item");
  EXPECT_EQ(guard.property("tint")->number, 0xff102030);
  EXPECT_EQ(guard.property("enemy")->number, 1);
  EXPECT_EQ(guard.property("unset"), nullptr);
  EXPECT_EQ(guard.property("path")->children.at(1).children.at(0).number, 160 + 8 + 40);
  EXPECT_EQ(map.levels[1].property("dark")->number, 1);
  EXPECT_FALSE(guard.solid);
  const MapObject* crate = map.object(static_cast<std::uint32_t>(guard.property("guards")->number));
  ASSERT_NE(crate, nullptr);
  EXPECT_EQ(crate->class_name, "Crate");
  EXPECT_TRUE(blocks(world_of(map), {172, 4}));
}

TEST_F(Ldtk, ErrorsNameThePlace) {
  EXPECT_TRUE(fails(project(walls, level("A", int_grid("Grid", "1,0"))),
                    "levels[0].layerInstances[0].intGridCsv: expected 6 values for 3 by 2 cells"));
  EXPECT_TRUE(fails(project(walls, level("A", int_grid("Grid", "1,0,0,0,0,-1"))), "intGridCsv[5]"));
  EXPECT_TRUE(fails(project(walls, ""), "no levels"));
  EXPECT_TRUE(fails(tmx(""), "only an LDtk project has levels", {.level = "A"}));
  EXPECT_TRUE(is_load_error(load_level(write("a.ldtk", project(walls, ""))), "a.ldtk", "2D map"));
}

TEST_F(Ldtk, HugeSizesAreRefusedBeforeTheyAreAllocated) {
  const string huge = R"("intGrid": [], "__cWid": 100000, "__cHei": 100000)";
  EXPECT_TRUE(fails(project(walls, level("A", layer("Grid", "IntGrid", huge))), "limit"));
  const string apart = project(
      walls, level("A", corner) + "," + level("B", corner, R"(, "worldX": 16e6, "worldY": 16e6)"));
  EXPECT_TRUE(fails(apart, "name one level"));
  EXPECT_EQ(rows_of(read(apart, {.level = "B"})), "#..|...|");
  string many = level("A", "");
  for (int i = 0; i < 10'000; ++i) many += "," + level("A", "");
  EXPECT_TRUE(fails(project(walls, many), "more levels than the limit of 10000"));
}

TEST_F(Ldtk, SurvivesDamage) {
  expect_survives_damage(
      "map",
      project(walls, level("A", entities + "," + layer("T", "Tiles", tiles) + "," + corner)));
}

}  // namespace
}  // namespace surefoot::test
