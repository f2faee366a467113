#include "grid/rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>

#include "input/limits.hpp"
#include "input/refusal.hpp"
#include "input/text.hpp"

namespace surefoot::loaders {
namespace {

using Lines = std::span<const Line>;

// Besides ',', ';', '\t' and '|': runs of blanks, or each character a cell.
constexpr char blanks = ' ';
constexpr char no_separator = 0;

constexpr std::size_t max_lines = 1'000'000;
constexpr std::size_t max_title_lines = 16;

std::string_view unquoted(std::string_view field) {
  field = trimmed(field);
  const bool quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
  return quoted ? trimmed(field.substr(1, field.size() - 2)) : field;
}

// Calls `visit` with each cell's text.
template <class Visit>
void each_field(std::string_view line, char separator, Visit visit) {
  if (separator == no_separator) {
    while (!line.empty()) visit(take_character(line));
  } else if (separator == blanks) {
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) visit(unquoted(word));
  } else {
    for (std::size_t end = 0; end != std::string_view::npos; line.remove_prefix(end + 1)) {
      end = line.find(separator);
      visit(unquoted(line.substr(0, end)));
    }
  }
}

// A spreadsheet may write 1 as 1.0 or 1,00.
std::optional<double> number_in(std::string_view field) {
  if (field.size() == 1 && is_digit(field[0])) return field[0] - '0';
  const std::size_t comma = field.find(',');
  const bool zeros = comma != std::string_view::npos && field.size() - comma <= 3 &&
                     field.find_first_not_of('0', comma + 1) == std::string_view::npos;
  return parse_number(zeros ? field.substr(0, comma) : field);
}

bool is_one_character(std::string_view field) {
  take_character(field);
  return field.empty();
}

// What a line holds if it is cut in a certain way.
struct Survey {
  std::size_t fields = 0;
  // Up to the last that is not empty.
  std::size_t used = 0;
  std::size_t numbers = 0, characters = 0, words = 0;

  std::size_t filled() const { return numbers + characters + words; }
};

Survey survey(std::string_view line, char separator) {
  Survey found;
  each_field(line, separator, [&](std::string_view field) {
    ++found.fields;
    if (trimmed(field).empty()) return;
    found.used = found.fields;
    ++(number_in(field) ? found.numbers : is_one_character(field) ? found.characters : found.words);
  });
  return found;
}

std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (!line.empty()) lines.push_back({number, line});
    if (lines.size() > max_lines) refuse("more lines than the limit of {}", max_lines);
  }
  return lines;
}

// The separator that cuts most of the last lines, which are past any title, into cells.
char separator_of(Lines lines) {
  lines = lines.last(std::min<std::size_t>(lines.size(), 4 * max_title_lines));
  char best = no_separator;
  std::size_t best_votes = 0;
  for (const char separator : {';', ',', '\t', '|', blanks}) {
    std::size_t votes = 0, against = 0;
    bool plain = false;
    for (const Line& line : lines) {
      const Survey found = survey(line.text, separator);
      if (found.filled() == 0) continue;
      const bool cells = found.fields > 1 && found.words * 2 < found.filled();
      votes += cells ? 1 : 0;
      // A line of prose may be a title; a run of cells speaks for rows of characters.
      against += !cells && std::none_of(line.text.begin(), line.text.end(), is_letter) ? 1 : 0;
      plain |= cells && (found.numbers > 0 || line.text.find('.') != std::string_view::npos);
    }
    // In "#  #" the blanks are floor, and in "|..|" the bars are walls.
    if ((separator == blanks || separator == '|') && !plain) continue;
    if (votes > against && votes > best_votes) best = separator, best_votes = votes;
  }
  return best;
}

// Among rows of characters, a title shows by letters that the rows hardly use.
std::size_t title_lines_of_characters(Lines lines) {
  std::array<std::size_t, 256> last_use = {};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    for (const char c : lines[i].text) last_use[static_cast<unsigned char>(c)] = i;
  }
  const std::size_t width = survey(lines.back().text, no_separator).used;
  std::size_t titles = 0;
  for (std::size_t i = 0; i + 1 < lines.size() && i < max_title_lines; ++i) {
    const std::string_view text = lines[i].text;
    std::size_t own = 0, run = 0, longest = 0;
    for (std::size_t k = 0; k < text.size(); ++k) {
      const bool letter = is_letter(text[k]) || (text[k] & 0x80) != 0;
      const bool repeat = k > 0 && text[k] == text[k - 1];
      run = letter ? run + (repeat ? 0 : 1) : 0;
      longest = std::max(longest, run);
      own += letter && last_use[static_cast<unsigned char>(text[k])] == i ? 1 : 0;
    }
    const bool as_wide = survey(text, no_separator).used == width;
    if (as_wide ? own >= 3 && longest >= 4 : own >= 1 && longest >= 3) {
      titles = i + 1;
    } else if (as_wide) {
      break;
    }
  }
  return titles;
}

std::size_t title_lines_of_fields(Lines lines, char separator) {
  const Survey last = survey(lines.back().text, separator);
  std::size_t titles = 0;
  for (std::size_t i = 0; i + 1 < lines.size() && i < max_title_lines; ++i) {
    const Survey found = survey(lines[i].text, separator);
    if (found.filled() == 0) continue;
    const std::size_t cells = found.numbers + (last.characters > 0 ? found.characters : 0);
    if (cells * 2 > found.filled() && (found.words == 0 || found.used == last.used)) break;
    titles = i + 1;
  }
  return titles;
}

// Whether the first line gives the size of the rest, as "10 5" does.
bool starts_with_size(Lines lines, char separator) {
  std::string_view text = lines[0].text;
  const char between = separator == no_separator ? blanks : separator;
  const auto width = static_cast<double>(survey(lines.back().text, separator).used);
  const auto height = static_cast<double>(lines.size() - 1);
  if (const Survey found = survey(text, between); found.used != 2 || found.numbers != 2) {
    return false;
  }
  std::vector<double> size;
  each_field(text, between, [&](auto field) { size.push_back(number_in(field).value_or(0)); });
  return width != 2 && std::minmax(size[0], size[1]) == std::minmax(width, height);
}

// Cuts lines into rows of one length.
class Table {
 public:
  Table(Lines lines, char separator) : separator_(separator) {
    for (const Line& line : lines) {
      const Survey found = survey(line.text, separator);
      gaps_ |= found.filled() < found.used;
      numbers_ += found.numbers;
      characters_ += found.characters;
      rows_.push_back({line, found});
    }
    drop_blank_rows();
  }

  GridCells cells() const {
    GridCells grid;
    const bool numeric = separator_ != no_separator && numbers_ > characters_;
    grid.notation = numeric ? Notation::numbers : Notation::characters;
    const std::size_t width = checked_width();
    check_grid_size(width, rows_.size());
    grid.columns = static_cast<std::uint32_t>(width);
    grid.rows = static_cast<std::uint32_t>(rows_.size());
    grid.values.reserve(width * rows_.size());
    for (const Row& row : rows_) {
      std::size_t column = 0;
      each_field(row.line.text, separator_, [&](std::string_view field) {
        if (++column > width) return;
        grid.values.push_back(numeric ? number_at(row.line, column, field)
                                      : character_at(row.line, column, field));
      });
    }
    grid.minus_one_is_empty =
        numeric && std::count(grid.values.begin(), grid.values.end(), ~0U) > 0;
    return grid;
  }

 private:
  struct Row {
    Line line;
    Survey found;
  };

  // Where blanks or empty fields stand for floor, a full row of them between others is a row.
  void drop_blank_rows() {
    std::size_t widest = 0;
    for (const Row& row : rows_) widest = std::max(widest, row.found.used);
    const auto blank = [](const Row& row) { return row.found.used == 0; };
    while (!rows_.empty() && blank(rows_.back())) rows_.pop_back();
    rows_.erase(rows_.begin(), std::find_if_not(rows_.begin(), rows_.end(), blank));
    std::erase_if(
        rows_, [&](const Row& row) { return blank(row) && (!gaps_ || row.found.fields < widest); });
    if (rows_.empty()) refuse("there are no rows of cells");
    widest_ = widest;
  }

  // Empty fields at a row's end are cells only if others are empty too.
  std::size_t width_of(const Row& row) const {
    return gaps_ ? std::min(row.found.fields, widest_) : row.found.used;
  }

  std::size_t checked_width() const {
    std::map<std::size_t, std::size_t> counts;
    for (const Row& row : rows_) ++counts[width_of(row)];
    const Row* usual = rows_.data();
    for (const Row& row : rows_) {
      if (counts[width_of(row)] > counts[width_of(*usual)]) usual = &row;
    }
    for (const Row& row : rows_) {
      if (width_of(row) == width_of(*usual)) continue;
      refuse("line {}: the row has {} cells, but line {} has {}", row.line.number, width_of(row),
             usual->line.number, width_of(*usual));
    }
    return width_of(*usual);
  }

  static std::uint32_t number_at(const Line& line, std::size_t column, std::string_view field) {
    const std::optional<double> number = field.empty() ? 0 : number_in(field);
    if (!number || *number != std::floor(*number) || *number < -0x1p31 || *number >= 0x1p32) {
      refuse("line {}, cell {}: {} is not a tile number", line.number, column, excerpt(field));
    }
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(*number));
  }

  static std::uint32_t character_at(const Line& line, std::size_t column, std::string_view field) {
    if (field.empty()) return ' ';
    if (field == "\t" || !is_one_character(field)) {
      refuse("line {}, cell {}: {} is not one character", line.number, column, excerpt(field));
    }
    return code_point(field);
  }

  char separator_;
  std::vector<Row> rows_;
  // Whether some row has an empty cell before a filled one.
  bool gaps_ = false;
  std::size_t numbers_ = 0, characters_ = 0, widest_ = 0;
};

}  // namespace

GridCells read_rows(std::string_view text) {
  std::vector<Line> all = lines_of(text);
  const char separator = separator_of(all);
  while (!all.empty() && survey(all.back().text, separator).used == 0) all.pop_back();
  if (all.empty()) refuse("there are no rows of cells");
  Lines lines = all;
  lines = lines.subspan(separator == no_separator ? title_lines_of_characters(lines)
                                                  : title_lines_of_fields(lines, separator));
  if (starts_with_size(lines, separator)) lines = lines.subspan(1);
  return Table(lines, separator).cells();
}

std::uint32_t code_point(std::string_view character) {
  std::uint32_t code = static_cast<unsigned char>(character[0]);
  if (character.size() > 1) code &= 0x7fU >> character.size();
  for (const char c : character.substr(1)) code = code << 6 | (c & 0x3f);
  return code;
}

void check_grid_size(std::uint64_t columns, std::uint64_t rows) {
  if (columns > max_map_cells || rows > max_map_cells || columns * rows > max_map_cells) {
    refuse("{} by {} cells is past the limit of {} cells", columns, rows, max_map_cells);
  }
}

}  // namespace surefoot::loaders
