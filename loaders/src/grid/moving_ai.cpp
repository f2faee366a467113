// The .map files of the Moving AI pathfinding benchmarks.
#include <cmath>

#include "grid/rows.hpp"
#include "input/io.hpp"
#include "input/limits.hpp"
#include "map/cells.hpp"

namespace surefoot::loaders {
namespace {

constexpr int max_header_lines = 32;

std::uint32_t read_size(const Line& line, std::string_view key, std::string_view value) {
  const std::optional<double> size = parse_number(value);
  if (!size || *size < 1 || *size > max_map_cells || *size != std::floor(*size)) {
    fail("line {}: the {} must be a whole number from 1 to {}, not {}", line.number, key,
         max_map_cells, in_quotes(value));
  }
  return static_cast<std::uint32_t>(*size);
}

// Takes the lines up to the one that says "map".
void read_header(std::string_view& text, Line& line, GridCells& grid) {
  while (!text.empty()) {
    line = {line.number + 1, take_line(text)};
    std::string_view rest = line.text;
    const std::string key = lower_case(take_word(rest));
    rest = trimmed(rest);
    if (key == "map" && rest.empty()) return;
    if (key == "height") grid.rows = read_size(line, key, rest);
    if (key == "width") grid.columns = read_size(line, key, rest);
    if (key == "type" && lower_case(rest) != "octile") {
      fail("line {}: Moving AI maps of type {} are not read, only \"octile\"", line.number,
           in_quotes(rest));
    }
  }
  fail("line {}: the header ends without a line that says \"map\"", line.number);
}

}  // namespace

bool looks_like_moving_ai(std::string_view text) {
  int keys = 0;
  for (int i = 0; i < max_header_lines; ++i) {
    std::string_view line = take_line(text);
    const std::string key = lower_case(take_word(line).substr(0, 8));
    const std::string_view value = take_word(line);
    if (value.empty() || !trimmed(line).empty()) continue;
    if (key == "type" && lower_case(value).starts_with("octile")) return true;
    keys += key == "type" || key == "height" || key == "width" ? 1 : 0;
  }
  return keys >= 2;
}

GridCells read_moving_ai(std::string_view text) {
  GridCells grid;
  grid.notation = Notation::moving_ai;
  Line line;
  read_header(text, line, grid);
  if (grid.rows == 0 || grid.columns == 0) {
    fail("line {}: the header gives no {}", line.number, grid.rows == 0 ? "height" : "width");
  }
  check_grid_size(grid.columns, grid.rows);

  std::uint32_t rows = 0;
  while (!text.empty()) {
    line = {line.number + 1, trimmed(take_line(text))};
    if (line.text.empty()) continue;
    if (++rows > grid.rows) {
      fail("line {}: more rows than the header's height of {}", line.number, grid.rows);
    }
    std::size_t columns = 0;
    for (std::string_view rest = line.text; !rest.empty();) {
      const std::uint32_t code = code_point(take_character(rest));
      if (++columns <= grid.columns) grid.values.push_back(code);
    }
    if (columns != grid.columns) {
      fail("line {}: the row has {} cells, but the header's width is {}", line.number, columns,
           grid.columns);
    }
  }
  if (rows < grid.rows) {
    fail("line {}: the file ends after {} of its {} rows", line.number, rows, grid.rows);
  }
  return grid;
}

}  // namespace surefoot::loaders
