// Makes a playable terrain of any map that Surefoot's loaders read.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <surefoot/level2.hpp>

#include "zombeesh/files/archive.hpp"
#include "zombeesh/rules/terrain.hpp"

namespace zombeesh {

/// Where a terrain came from. It is needed only to draw the map's own art.
struct MapSource {
  std::string file;
  /// A hash of the map's tiles, to detect that the file has been edited.
  std::uint64_t fingerprint = 0;
  /// In the map's pixels: the corner of cell (0, 0), and a cell's side.
  Vec2 origin;
  double cell_size = 1;
};

void transfer(Archive& archive, MapSource& source);

struct Map {
  Terrain terrain;
  MapSource source;
  std::vector<std::string> warnings;
};

/// `file` may also be the bare name of a bundled map. `solid` is as in `MapOptions`. Throws
/// `InputError` if the map cannot be read, or has no room for a game.
Map open_map(const std::filesystem::path& file, const std::vector<std::string>& solid = {});

/// Loads the map in pixels, to draw it, if its file still exists and is unchanged.
std::optional<surefoot::Level2> find_art(const MapSource& source);

/// The maps that come with the game. The first is the default.
inline constexpr std::array<const char*, 2> bundled_maps = {"valley", "town"};

/// A file of levels/zombeesh.
std::filesystem::path bundled_file(const std::string& name);

}  // namespace zombeesh
