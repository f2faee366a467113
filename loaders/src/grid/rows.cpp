// Finds out how a grid's cells are separated, and which lines are not rows.
#include "grid/rows.hpp"

#include <algorithm>
#include <set>

#include "grid/fields.hpp"
#include "input/refusal.hpp"

namespace surefoot::loaders {
namespace {

constexpr std::size_t max_lines = 1'000'000;
constexpr std::size_t max_line_bytes = std::size_t{4} << 20;
constexpr std::size_t max_title_lines = 16;
// Enough of a line to tell its separator by.
constexpr std::size_t line_sample_bytes = 8192;

std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (line.size() > max_line_bytes)
      refuse("line {} is longer than the limit of {} MiB", number, max_line_bytes >> 20);
    // Text that was copied from Markdown keeps its fences.
    const bool fence =
        line.starts_with("```") && line.find_first_of("`#.", 3) == std::string_view::npos;
    if (!line.empty() && !fence) lines.push_back({number, line});
    if (lines.size() > max_lines) refuse("more lines than the limit of {}", max_lines);
  }
  return lines;
}

bool has_letter(std::string_view text) { return std::any_of(text.begin(), text.end(), is_letter); }

std::string_view without_tail(std::string_view line) {
  return line.substr(0, line.find_last_not_of(",; \t") + 1);
}

// A spreadsheet that holds a row in each cell puts quotes round it and separators after it. Commas
// and semicolons are cells, though, if rows hold them elsewhere too.
void unwrap(std::vector<Line>& lines, char separator) {
  const bool cells = std::any_of(lines.begin(), lines.end(), [&](const Line& line) {
    return without_tail(line.text).find_first_of(",;") != std::string_view::npos &&
           !has_letter(line.text);
  });
  for (Line& line : lines) {
    std::string_view& text = line.text;
    const std::size_t end = without_tail(text).size();
    const bool foreign =
        separator == no_separator ? !cells : text.find(separator, end) == std::string_view::npos;
    if (foreign) text = text.substr(0, text.find_first_of(",;", end));
    if (separator == no_separator && text.size() > 2 && text.front() == '"' && text.back() == '"') {
      text = text.substr(1, text.size() - 2);
    }
  }
}

// The separator that cuts most of the last lines, which are past any title, into cells.
char separator_of(Lines lines) {
  lines = lines.last(std::min<std::size_t>(lines.size(), 4 * max_title_lines));
  char best = no_separator;
  std::size_t best_votes = 0;
  for (const char separator : {';', ',', '\t', '|', blanks}) {
    std::size_t votes = 0, against = 0;
    // In "#  #" the blanks are floor, and in "|..|" the bars are walls.
    const bool may_be_a_cell = separator == blanks || separator == '|';
    bool plain = false;
    for (const Line& line : lines) {
      const Survey found = survey(without_tail(line.text.substr(0, line_sample_bytes)), separator);
      if (found.filled() == 0) continue;
      const bool mostly = found.words * 2 < found.filled();
      const bool cells = found.fields > 1 && (mostly || (found.numbers > 0 && !may_be_a_cell));
      votes += cells ? 1 : 0;
      // A line of prose may be a title; a run of cells speaks for rows of characters.
      against += !cells && found.words > 0 && !has_letter(line.text) ? 1 : 0;
      plain |= cells && (found.numbers > 0 || line.text.find('.') != std::string_view::npos);
    }
    if (may_be_a_cell && !plain) continue;
    if (votes > against && votes > best_votes) best = separator, best_votes = votes;
  }
  return best;
}

// Leaves out the symbols and pictures between the alphabets and the scripts of East Asia.
bool is_script(std::uint32_t code) {
  return code < 0x80 ? is_letter(static_cast<char>(code))
                     : (code >= 0xc0 && code < 0x2000) || (code >= 0x3040 && code < 0xd800);
}

// Among rows of characters, a title shows by a word of letters that later lines do not use.
// `is_used_later` takes a code point.
template <class Used>
bool is_title(std::string_view text, bool as_wide_as_rows, Used is_used_later) {
  const bool several_words = trimmed(text).find(' ') != std::string_view::npos;
  std::size_t own = 0, shared = 0, run = 0, longest = 0;
  for (std::uint32_t last = 0; !text.empty();) {
    const std::uint32_t code = code_point(take_character(text));
    const bool letter = is_script(code), later = is_used_later(code);
    run = letter ? run + (code == last ? 0 : 1) : 0;
    longest = std::max(longest, run);
    own += letter && !later ? 1 : 0;
    shared += !letter && later && code != ' ' && (code < '0' || code > '9') ? 1 : 0;
    last = code;
  }
  if (as_wide_as_rows) return own >= 3 && longest >= 4 && shared <= 1;
  return own >= 1 && (shared == 0 || (longest >= 3 && (shared == 1 || several_words)));
}

std::size_t title_lines_of_characters(Lines lines) {
  // The last line that has each character. Rare ones may share an entry.
  std::vector<std::size_t> last_use(0x10000);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    each_field(lines[i].text, no_separator,
               [&](auto cell) { last_use[code_point(cell) & 0xffff] = i; });
  }
  const std::size_t width = survey(lines.back().text, no_separator).used;
  std::size_t titles = 0;
  for (std::size_t i = 0; i + 1 < lines.size() && i < max_title_lines; ++i) {
    const bool as_wide = survey(lines[i].text, no_separator).used == width;
    if (is_title(lines[i].text, as_wide,
                 [&](std::uint32_t code) { return last_use[code & 0xffff] > i; })) {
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

// Words of many letters between blanks: some other text, or a note under the rows.
bool is_prose(std::string_view line) {
  constexpr std::size_t least_letters = 8;
  std::set<char> letters;
  std::size_t count = 0;
  for (const char c : line) {
    if (is_letter(c)) letters.insert(c), ++count;
  }
  return letters.size() >= least_letters && 2 * count > line.size() &&
         trimmed(line).find(' ') != std::string_view::npos;
}

}  // namespace

GridCells read_rows(std::string_view text) {
  std::vector<Line> all = lines_of(text);
  if (all.empty()) refuse("there are no rows of cells");
  const char separator = separator_of(all);
  unwrap(all, separator);
  const auto is_row = [&](const Line& line) {
    const Survey found = survey(line.text, separator);
    return found.filled() > 0 &&
           !(is_prose(line.text) && (separator == no_separator || found.words > 0));
  };
  Lines lines = all;
  while (!lines.empty() && !is_row(lines.back())) lines = lines.first(lines.size() - 1);
  if (lines.size() < 2 && (lines.empty() || is_prose(all.back().text))) {
    refuse("line {}: not a Tiled map or a grid: it starts with {}", all[0].number,
           excerpt(all[0].text));
  }
  lines = lines.subspan(separator == no_separator ? title_lines_of_characters(lines)
                                                  : title_lines_of_fields(lines, separator));
  if (starts_with_size(lines, separator)) lines = lines.subspan(1);
  return read_table(lines, separator);
}

}  // namespace surefoot::loaders
