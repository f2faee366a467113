// Cuts a line of a plain grid into cells.
#pragma once

#include <span>

#include "grid/rows.hpp"
#include "input/io.hpp"

namespace surefoot::loaders {

using Lines = std::span<const Line>;

// Special separators, besides ',', ';', '\t' and '|': runs of whitespace, and none at all, where
// each character is a cell.
inline constexpr char blanks = ' ';
inline constexpr char no_separator = 0;

inline std::string_view unquoted(std::string_view field) {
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

// A spreadsheet may write 1 as 1.0 or 1,00, and -1 with a true minus sign.
inline std::optional<double> number_in(std::string_view field) {
  if (field.size() == 1 && is_digit(field[0])) return field[0] - '0';
  const std::size_t comma = field.find(',');
  const bool zeros = comma != std::string_view::npos && field.size() - comma <= 3 &&
                     field.find_first_not_of('0', comma + 1) == std::string_view::npos;
  if (zeros) field = field.substr(0, comma);
  constexpr std::string_view minus = "\xe2\x88\x92";
  if (!field.starts_with(minus)) return parse_number(field);
  const std::optional<double> size = parse_number(field.substr(minus.size()));
  return size ? std::optional(-*size) : std::nullopt;
}

inline bool is_one_character(std::string_view field) {
  take_character(field);
  return field.empty();
}

// Counts of a line's fields, for a given separator.
struct LineStats {
  std::size_t fields = 0;
  // The number of leading empty fields, and of fields up to the last that is not empty.
  std::size_t indent = 0, used = 0;
  std::size_t numbers = 0, characters = 0, words = 0;

  std::size_t filled() const { return numbers + characters + words; }
};

inline LineStats line_stats(std::string_view line, char separator) {
  LineStats stats;
  each_field(line, separator, [&](std::string_view field) {
    ++stats.fields;
    if (trimmed(field).empty()) return;
    if (stats.used == 0) stats.indent = stats.fields - 1;
    stats.used = stats.fields;
    ++(number_in(field) ? stats.numbers : is_one_character(field) ? stats.characters : stats.words);
  });
  return stats;
}

// A field's tile number as its 32 bits, or 0 if the field is empty. Fails on anything else.
std::uint32_t number_at(const Line& line, std::size_t column, std::string_view field);

// Nothing unless the lines are a CSV with tiles' names in it.
std::optional<GridCells> read_named_tiles(Lines all);

// Each line must be a row or blank.
GridCells read_table(Lines lines, char separator);

}  // namespace surefoot::loaders
