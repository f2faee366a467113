// Finds the cells in the text of a plain grid.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "map/rules_version.hpp"

namespace surefoot::loaders {

// What the cells are written as.
enum class Notation : std::uint8_t { characters, numbers, moving_ai };

// The value of the first of `GridCells::names`. It is far above the tile numbers of any tileset.
inline constexpr std::uint32_t first_named_tile = 0x0800'0000;

struct GridCells {
  Notation notation = Notation::characters;
  std::uint32_t columns = 0, rows = 0;
  // Row after row: code points, or numbers as their 32 bits. An empty field is floor.
  std::vector<std::uint32_t> values;
  // Whether the numbers are as Tiled exports them, with -1 for no tile.
  bool minus_one_is_empty = false;
  // The names that stand among the numbers, in the order of their values.
  std::vector<std::string> names;
  std::vector<std::string> warnings;
};

// A line of the file, counted from 1.
struct Line {
  std::size_t number = 0;
  std::string_view text;
};

bool looks_like_moving_ai(std::string_view text);
GridCells read_moving_ai(std::string_view text);

// Rows of characters, or of fields between separators.
GridCells read_rows(std::string_view text, RulesVersion version);

}  // namespace surefoot::loaders
