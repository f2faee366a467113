// A baked map keeps the collision that it was baked with, although its text is parsed again.
#include <surefoot/baked.hpp>

#include "maps/map_files.hpp"

namespace surefoot::test {
namespace {

namespace fs = std::filesystem;

const fs::path samples = SAMPLES;

// The castle is one row of 16-pixel cells, in UTF-16 without a byte-order mark. Its tileset is
// "€.tsx", and mixes Windows-1252 with UTF-8. Each cell tries a rule that differs between versions:
//   0  a layer "walls" beside a collision layer    4  a class with solid = false
//   1  collision = "empty"                         5  an object with trigger = "lever_1"
//   2  collision = "one_way"                       6  an object with bodyType = "static"
//   3  a tile whose only shape is a sensor         7  passable = false
void expect_the_castle(const fs::path& file, const std::string& expected) {
  for (const MapUnits units : {MapUnits::tiles, MapUnits::pixels}) {
    const Loaded<Level2> map = load_map(file, {units});
    ASSERT_TRUE(map) << map.error().message;
    const World2 world = world_of(*map);
    std::string cells = rows_of(*map).substr(0, 8);
    for (const int column : {5, 6}) {
      if (blocks(world, map->cell_center({column, 0}))) cells[column] = '#';
    }
    EXPECT_EQ(cells, expected);
    EXPECT_EQ(map->solid_cells + map->solid_objects,
              8 - std::count(expected.begin(), expected.end(), '.'));
    EXPECT_EQ(map->tilesets.at(0).name, "“Tür” 門");
  }
}

using BakedRules = MapFiles;

TEST_F(BakedRules, EachVersionKeepsItsCollisionInEitherUnitAndWhenBakedAgain) {
  for (const auto& [name, cells] :
       {std::pair{"rules-1-castle.baked", "#####..."}, {"rules-2-castle.baked", "..-..###"}}) {
    SCOPED_TRACE(name);
    expect_the_castle(samples / name, cells);
    const std::vector<std::byte> again = bake_map(samples / name, in_pixels).value();
    expect_the_castle(write("again", {reinterpret_cast<const char*>(again.data()), again.size()}),
                      cells);
  }
}

// Both were baked from "wall,wall,wall", "3,-1,3" and "3,3,3".
TEST_F(BakedRules, Version1StillTakesARowOfNamesForATitle) {
  for (const MapOptions& options :
       {MapOptions{}, {.units = MapUnits::pixels, .grid_tile_size = {8, 8}}}) {
    const Level2 old = load_map(samples / "rules-1-names.baked", options).value();
    EXPECT_EQ(rows_of(old), "#.#|###|");
    EXPECT_EQ(old.height, 2);
    EXPECT_EQ(rows_of(load_map(samples / "rules-2-names.baked", options).value()), "###|#.#|###|");
  }
}

TEST_F(BakedRules, ALaterVersionIsAnError) {
  const BakedItem2 items[] = {{.kind = BakedKind::data,
                               .name = "rules",
                               .class_name = "map option",
                               .data = std::as_bytes(std::span("3", 1))}};
  std::string bytes;
  ASSERT_TRUE(bake(items, [&](std::span<const std::byte> all) {
    bytes.assign(reinterpret_cast<const char*>(all.data()), all.size());
  }));
  EXPECT_TRUE(fails(bytes, "version \"3\", which is from a later release"));
}

}  // namespace
}  // namespace surefoot::test
