// Cuts a line of a plain grid into cells.
#pragma once

#include <span>

#include "grid/rows.hpp"
#include "input/text.hpp"

namespace surefoot::loaders {

using Lines = std::span<const Line>;

// Separators besides ',', ';', '\t' and '|': runs of blanks, or each character a cell.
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

// What a line holds if it is cut in a certain way.
struct Survey {
  std::size_t fields = 0;
  // How many come before the first that is not empty, and up to the last.
  std::size_t indent = 0, used = 0;
  std::size_t numbers = 0, characters = 0, words = 0;

  std::size_t filled() const { return numbers + characters + words; }
};

inline Survey survey(std::string_view line, char separator) {
  Survey found;
  each_field(line, separator, [&](std::string_view field) {
    ++found.fields;
    if (trimmed(field).empty()) return;
    if (found.used == 0) found.indent = found.fields - 1;
    found.used = found.fields;
    ++(number_in(field) ? found.numbers : is_one_character(field) ? found.characters : found.words);
  });
  return found;
}

// The cells of lines that are all rows, or blank.
GridCells read_table(Lines lines, char separator);

}  // namespace surefoot::loaders
