// Splits lines into rows of equal length.
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "grid/fields.hpp"
#include "input/io.hpp"
#include "map/cells.hpp"

namespace surefoot::loaders {
namespace {

// A row shorter than this may count up by chance, so it is not suspected of numbering the columns.
constexpr std::size_t least_numbered = 4;

// Whether `count` values, `stride` apart, count up from 0 or 1.
bool counts_up(const std::uint32_t* values, std::size_t count, std::size_t stride) {
  for (std::size_t i = 0; i < count; ++i) {
    if (values[0] > 1 || values[i * stride] != values[0] + i) return false;
  }
  return true;
}

// Removes the row and column numbers that a data frame is saved with. Its top left field is empty.
bool drop_numbering(GridCells& grid) {
  const std::size_t columns = grid.columns;
  if (columns < 3 || grid.rows < 3 || !counts_up(&grid.values[1], columns - 1, 1) ||
      !counts_up(&grid.values[columns], grid.rows - 1, columns)) {
    return false;
  }
  std::size_t kept = 0;
  for (std::size_t i = columns; i < grid.values.size(); ++i) {
    if (i % columns != 0) grid.values[kept++] = grid.values[i];
  }
  grid.values.resize(kept);
  --grid.columns, --grid.rows;
  return true;
}

std::uint32_t character_at(const Line& line, std::size_t column, std::string_view field) {
  if (field.empty()) return ' ';
  if (field == "\t" || !is_one_character(field)) {
    fail("line {}, cell {}: {} is not one character", line.number, column, in_quotes(field));
  }
  return code_point(field);
}

class Table {
 public:
  Table(Lines lines, char separator) : separator_(separator) {
    std::size_t numbers = 0, characters = 0;
    for (const Line& line : lines) {
      const LineStats stats = line_stats(line.text, separator);
      numbers += stats.numbers;
      characters += stats.characters;
      if (!rows_.empty() || stats.used > 0) rows_.push_back({line, stats});
    }
    numeric_ = separator != no_separator && numbers > characters;
    find_margins();
    // Where empty fields mean floor, a full-width line of them between other rows is a row too.
    std::erase_if(rows_, [&](const Row& row) {
      return row.stats.used == 0 && (!gaps_ || row.stats.fields < end_);
    });
    check_widths();
  }

  GridCells cells() const {
    check_grid_size(end_ - indent_, rows_.size());
    GridCells grid;
    grid.notation = numeric_ ? Notation::numbers : Notation::characters;
    grid.columns = static_cast<std::uint32_t>(end_ - indent_);
    grid.rows = static_cast<std::uint32_t>(rows_.size());
    grid.values.reserve(std::size_t{grid.columns} * grid.rows);
    std::vector<std::size_t> empty;
    for (const Row& row : rows_) {
      std::size_t column = 0;
      each_field(row.line.text, separator_, [&](std::string_view field) {
        ++column;
        if (column <= indent_ || column > end_) return;
        grid.values.push_back((numeric_ ? number_at : character_at)(row.line, column, field));
        if (numeric_ && field.empty()) empty.push_back(grid.values.size() - 1);
      });
    }
    if (numeric_) resolve_empty_fields(grid, empty);
    return grid;
  }

 private:
  struct Row {
    Line line;
    LineStats stats;
  };

  void find_margins() {
    indent_ = rows_[0].stats.indent;
    bool even = true, short_row = false;
    for (const Row& row : rows_) {
      if (row.stats.used == 0) continue;
      gaps_ |= row.stats.filled() < row.stats.used - indent_ || row.stats.indent != indent_;
      even &= row.stats.fields == rows_[0].stats.fields;
      short_row |= row.stats.used != rows_[0].stats.used;
      end_ = std::max(end_, row.stats.used);
    }
    gaps_ |= even && short_row;
    if (gaps_) indent_ = 0;
  }

  // Empty fields at a row's end are cells only if others are empty too.
  std::size_t width_of(const Row& row) const {
    return (gaps_ ? std::min(row.stats.fields, end_) : row.stats.used) - indent_;
  }

  void check_widths() const {
    std::map<std::size_t, std::size_t> counts;
    for (const Row& row : rows_) ++counts[width_of(row)];
    const Row* usual = rows_.data();
    for (const Row& row : rows_) {
      if (counts[width_of(row)] > counts[width_of(*usual)]) usual = &row;
    }
    for (const Row& row : rows_) {
      const std::size_t width = width_of(row);
      if (width == width_of(*usual)) continue;
      fail("line {}: the row has {} cell{}, but line {} has {}", row.line.number, width,
           width == 1 ? "" : "s", usual->line.number, width_of(*usual));
    }
  }

  // `empty` lists the values whose fields held nothing.
  void resolve_empty_fields(GridCells& grid, const std::vector<std::size_t>& empty) const {
    std::vector<std::uint32_t>& values = grid.values;
    grid.minus_one_is_empty = std::find(values.begin(), values.end(), ~0U) != values.end();
    const bool zeros = std::cmp_greater(std::count(values.begin(), values.end(), 0), empty.size());
    for (const std::size_t index : empty) values[index] = grid.minus_one_is_empty ? ~0U : 0;
    if (!empty.empty() && empty[0] == 0 && drop_numbering(grid)) return;
    if (!empty.empty() && (zeros || grid.minus_one_is_empty)) {
      grid.warnings.push_back(fmt::format("line {}, cell {} has no number, and was taken as empty",
                                          rows_[empty[0] / grid.columns].line.number,
                                          empty[0] % grid.columns + 1));
    }
    if (grid.columns >= least_numbered && grid.rows > 1 &&
        counts_up(values.data(), grid.columns, 1)) {
      grid.warnings.push_back(fmt::format(
          "line {} counts up and was taken as a row of tiles; remove it if it numbers the columns",
          rows_[0].line.number));
    }
  }

  char separator_;
  std::vector<Row> rows_;
  bool numeric_ = false;
  // Whether empty fields or blanks are cells.
  bool gaps_ = false;
  // The cells are the fields from `indent_` up to `end_`.
  std::size_t indent_ = 0, end_ = 0;
};

}  // namespace

std::uint32_t number_at(const Line& line, std::size_t column, std::string_view field) {
  const std::optional<double> number = field.empty() ? 0 : number_in(field);
  if (!number || *number != std::floor(*number) || *number < -0x1p31 || *number >= 0x1p32) {
    fail("line {}, cell {}: {} is not a tile number", line.number, column, in_quotes(field));
  }
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(*number));
}

GridCells read_table(Lines lines, char separator) { return Table(lines, separator).cells(); }

}  // namespace surefoot::loaders
