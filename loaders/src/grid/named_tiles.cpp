// Tiled's CSV export writes a tile's "name" property, if it has one, in place of its number. A row
// of such names must not be taken for a title.
#include <algorithm>
#include <map>

#include "grid/fields.hpp"
#include "map/cells.hpp"

namespace surefoot::loaders {
namespace {

constexpr std::size_t max_names = 65'536;

// Whether the fields count up at their last character, as "A,B,C" and "col1,col2,col3" do.
bool labels_columns(std::string_view line, char separator) {
  constexpr std::size_t compared = 9;  // "col10" would not follow "col9".
  std::vector<std::string_view> fields;
  each_field(line, separator, [&](std::string_view field) {
    if (fields.size() < compared) fields.push_back(field);
  });
  const auto breaks_off = [](std::string_view a, std::string_view b) {
    return a.empty() || a.size() != b.size() || number_in(a) ||
           !b.starts_with(a.substr(0, a.size() - 1)) || b.back() != a.back() + 1;
  };
  return std::adjacent_find(fields.begin(), fields.end(), breaks_off) == fields.end();
}

// Tiled writes full rows. A line with spaces both after its commas and within its fields is a
// sentence.
bool is_full_row(std::string_view line, char separator, std::size_t columns) {
  const LineStats stats = line_stats(line, separator);
  if (stats.fields != columns || stats.filled() != columns) return false;
  if (stats.words == 0) return true;
  const bool is_spaced = line.find(", ") != std::string_view::npos;
  bool has_only_names = true;
  each_field(line, separator, [&](std::string_view field) {
    has_only_names &= field.find_first_of(is_spaced ? " ;|\t" : ";|\t") == std::string_view::npos;
  });
  return has_only_names;
}

// A spreadsheet may add separators at the ends of lines, and lines of nothing else.
std::vector<Line> without_padding(Lines lines) {
  std::vector<Line> kept;
  for (const Line& line : lines) {
    const std::size_t last = line.text.find_last_not_of(",; \t");
    if (last != std::string_view::npos)
      kept.push_back({line.number, line.text.substr(0, last + 1)});
  }
  return kept;
}

}  // namespace

std::optional<GridCells> read_named_tiles(Lines all) {
  const std::vector<Line> kept = without_padding(all);
  Lines lines = kept;
  if (lines.empty()) return {};
  // Tiled writes commas. A spreadsheet may save the file again with semicolons or tabs.
  const std::size_t other = lines.back().text.find_first_of(";\t");
  const char separator = other == std::string_view::npos ? ',' : lines.back().text[other];
  const std::size_t columns = line_stats(lines.back().text, separator).fields;
  if (columns < 2) return {};
  const auto has_name = [](const Line& line) {
    return line.text.find_first_not_of("0123456789-,; \t") != std::string_view::npos;
  };
  const auto is_title = [&](const Line& line) {
    const LineStats stats = line_stats(line.text, separator);
    return stats.words == 1 && stats.filled() == 1;
  };
  while (lines.size() > 1 && is_title(lines.front())) lines = lines.subspan(1);
  if (std::none_of(lines.begin(), lines.end(), has_name) ||
      !std::all_of(lines.begin(), lines.end(),
                   [&](const Line& line) { return is_full_row(line.text, separator, columns); })) {
    return {};
  }
  GridCells grid;
  if (lines.size() > 1 && labels_columns(lines.front().text, separator)) {
    grid.warnings.push_back(fmt::format(
        "line {} was taken as the columns' headings, not as tiles' names", lines.front().number));
    lines = lines.subspan(1);
  }
  check_grid_size(columns, lines.size());
  grid.notation = Notation::numbers;
  grid.columns = static_cast<std::uint32_t>(columns);
  grid.rows = static_cast<std::uint32_t>(lines.size());

  std::map<std::string_view, std::uint32_t> ids;
  std::size_t words = 0;  // The cells with names such as "wall", unlike "#" or "(1)".
  for (const Line& line : lines) {
    std::size_t column = 0;
    each_field(line.text, separator, [&](std::string_view field) {
      ++column;
      if (number_in(field)) return grid.values.push_back(number_at(line, column, field));
      const auto [entry, fresh] = ids.try_emplace(field, first_named_tile + ids.size());
      if (ids.size() > max_names) {
        fail("line {}: more tiles' names than the limit of {}", line.number, max_names);
      }
      if (fresh) grid.names.emplace_back(field);
      const bool starts_with_letter = is_letter(field[0]) || code_point(field) >= 0x80;
      words += starts_with_letter && !is_one_character(field) ? 1 : 0;
      grid.values.push_back(entry->second);
    });
  }
  grid.minus_one_is_empty =
      std::find(grid.values.begin(), grid.values.end(), ~0U) != grid.values.end();
  const auto has_no_digit_first = [](const std::string& name) { return !is_digit(name[0]); };
  // Names that all start as numbers do are broken numbers, or decimal commas between spaces.
  if (grid.warnings.empty() &&
      std::none_of(grid.names.begin(), grid.names.end(), has_no_digit_first))
    return {};
  // Without Tiled's -1, only names that repeat tell tiles from headings and typing errors.
  if (!grid.minus_one_is_empty && (words == 0 || words < 2 * ids.size())) return {};
  return grid;
}

}  // namespace surefoot::loaders
