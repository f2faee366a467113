// Parses the text of a brush map: the .map files of TrenchBroom and other editors for the Quake
// family. Everything here is in the file's coordinates, with Z up.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <surefoot/math.hpp>

namespace surefoot::loaders::brushes {

// How far from the origin a brush may reach. Quake's own worlds end at 4,096.
inline constexpr double max_brush_coordinate = 1 << 20;

struct Face {
  // Any three points of the face's plane, clockwise as seen from outside.
  std::array<Vec3, 3> points;
  // A view of the file's text.
  std::string_view texture;
  // Quake 2's content and surface flags, or zeros.
  std::uint32_t contents = 0, surface = 0;
};

struct Brush {
  std::size_t line = 0;
  std::vector<Face> faces;
};

// Quake 3's curved surface: a grid of control points, row after row.
struct Patch {
  std::size_t line = 0;
  std::string_view texture;
  std::size_t rows = 0, columns = 0;
  std::vector<Vec3> points;
};

struct Entity {
  std::size_t line = 0;
  std::map<std::string, std::string, std::less<>> properties;
  std::vector<Brush> brushes;
  std::vector<Patch> patches;

  // Empty if there is no such key.
  std::string_view value(std::string_view key) const;
};

// Whether the start of a text is that of a brush map, and not JSON, which starts with "{" too.
// With the extension ".map", a broken start counts too, unless it may be that of JSON or a grid.
bool looks_like_brush_map(std::string_view text, std::string_view extension);

// `text` must outlive the result.
std::vector<Entity> parse_entities(std::string_view text);

}  // namespace surefoot::loaders::brushes
