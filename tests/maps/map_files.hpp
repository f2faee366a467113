// A fixture that writes maps and reads them back, and ways to look at what they hold.
#pragma once

#include <surefoot/loaders.hpp>

#include "support/scratch_files.hpp"

namespace surefoot::test {

inline const MapOptions in_pixels = {.units = MapUnits::pixels};

// A TMX file. `attributes` come first, so they override the usual ones.
inline std::string tmx(const std::string& body, const std::string& attributes = "") {
  return "<map " + attributes + R"( width="3" height="2" tilewidth="16" tileheight="16">)" + "\n" +
         body + "</map>";
}

// The same in JSON.
inline std::string tmj(const std::string& members) {
  return R"({"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,)"
         "\n" +
         members + "}";
}

inline std::string csv_layer(const std::string& attributes, const std::string& tiles) {
  return "<layer " + attributes + R"(><data encoding="csv">)" + tiles + "</data></layer>\n";
}

// The grid's rows as in a plain grid, each ended by "|"; custom tiles are "?".
inline std::string rows_of(const Level2& map) {
  const Result<TileGridDef> grid = tile_grid_of(map.grid);
  std::string text;
  for (std::size_t i = 0; grid && i < grid->tiles.size(); ++i) {
    text += ".#-/\\?"[std::min<int>(grid->tiles[i], 5)];
    if ((i + 1) % grid->columns == 0) text += '|';
  }
  return text;
}

inline World2 world_of(const Level2& map) {
  World2 world;
  EXPECT_TRUE(map.add_to(world));
  return world;
}

inline bool blocks(const World2& world, Vec2 point) {
  return static_cast<bool>(world.overlap_any(Circle{point, 0}));
}

// How far a ray goes, or -1 if it meets nothing.
inline double ray_distance(const World2& world, Vec2 from, Vec2 direction) {
  const auto hit = world.cast_ray({from, direction});
  return hit ? hit->distance : -1;
}

inline testing::AssertionResult near(std::span<const Vec2> got, const std::vector<Vec2>& wanted,
                                     double epsilon = 1e-9) {
  bool same = got.size() == wanted.size();
  for (std::size_t i = 0; same && i < got.size(); ++i)
    same = distance(got[i], wanted[i]) <= epsilon;
  if (same) return testing::AssertionSuccess();
  testing::AssertionResult failure = testing::AssertionFailure();
  for (const Vec2 point : got) failure << "{" << point.x << ", " << point.y << "} ";
  return failure;
}

class MapFiles : public ScratchFiles {
 protected:
  // The name has no extension: the content alone must tell the format.
  Loaded<Level2> load(const std::string& bytes, const MapOptions& options = {}) const {
    return load_map(write("map", bytes), options);
  }

  Level2 read(const std::string& bytes, const MapOptions& options = {}) const {
    Loaded<Level2> map = load(bytes, options);
    if (!map) throw std::runtime_error(map.error().message);
    return *std::move(map);
  }

  testing::AssertionResult fails(const std::string& bytes, const std::string& cause,
                                 const MapOptions& options = {}) const {
    return is_load_error(load(bytes, options), "map", cause);
  }

  // Every prefix of `bytes` and many mutations, saved as `name`, must give a one-line error or a
  // valid map. The file that is loaded is always "map", which may refer to `name`.
  void expect_survives_damage(const std::string& name, const std::string& bytes) const {
    Random random(bytes.size());
    int read = 0;
    for (std::size_t round = 0; round < bytes.size() + 1500; ++round) {
      SCOPED_TRACE(round);
      write(name, round < bytes.size() ? bytes.substr(0, round) : mutated(bytes, random));
      const Loaded<Level2> map = load_map(folder / "map");
      if (map) {
        use(*map);
        ++read;
      } else {
        EXPECT_EQ(map.error().message.find('\n'), std::string::npos);
        EXPECT_EQ(map.error().message.find("std::"), std::string::npos) << map.error().message;
      }
    }
    EXPECT_GT(read, 20);
    write(name, bytes);
  }

 private:
  static void use(const Level2& map) {
    EXPECT_FALSE(world_of(map).cast_ray({map.bounds.min, {1, 1}}).error());
    for (const MapLayer& layer : map.layers) {
      EXPECT_EQ(layer.tiles.size(), std::size_t{layer.columns} * layer.rows);
      if (const auto sprite = map.sprite(layer, layer.first, 0.25)) {
        EXPECT_LT(sprite->image, map.images.size());
      }
      for (const MapObject& object : layer.objects) EXPECT_FALSE(object.shape.error());
    }
  }
};

}  // namespace surefoot::test
