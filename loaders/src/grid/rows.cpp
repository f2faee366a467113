// Detects a grid's separator, and the lines that are not rows: titles, a size line and notes.
#include "grid/rows.hpp"

#include <algorithm>
#include <set>

#include "grid/fields.hpp"
#include "input/io.hpp"

namespace surefoot::loaders {
namespace {

constexpr std::size_t max_lines = 1'000'000;
constexpr std::size_t max_line_bytes = std::size_t{4} << 20;
constexpr std::size_t max_title_lines = 16;
// How much of a line is used to detect the separator.
constexpr std::size_t line_sample_bytes = 8192;

std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (line.size() > max_line_bytes)
      fail("line {} is longer than the limit of {} MiB", number, max_line_bytes >> 20);
    // Text that was copied from Markdown keeps its fences.
    const bool fence =
        line.starts_with("```") && line.find_first_of("`#.", 3) == std::string_view::npos;
    if (!line.empty() && !fence) lines.push_back({number, line});
    if (lines.size() > max_lines) fail("more lines than the limit of {}", max_lines);
  }
  return lines;
}

bool has_letter(std::string_view text) { return std::any_of(text.begin(), text.end(), is_letter); }

std::string_view without_tail(std::string_view line) {
  return line.substr(0, line.find_last_not_of(",; \t") + 1);
}

// A spreadsheet with a whole row in each cell is saved with quotes round each row and separators
// after it. Those are removed, unless commas or semicolons also occur inside rows, as cells.
void strip_spreadsheet_wrapping(std::vector<Line>& lines, char separator) {
  const bool cells = std::any_of(lines.begin(), lines.end(), [&](const Line& line) {
    return without_tail(line.text).find_first_of(",;") != std::string_view::npos &&
           !has_letter(line.text);
  });
  for (Line& line : lines) {
    std::string_view& text = line.text;
    const std::size_t end = without_tail(text).size();
    const bool is_padding =
        separator == no_separator ? !cells : text.find(separator, end) == std::string_view::npos;
    if (is_padding) text = text.substr(0, text.find_first_of(",;", end));
    if (separator == no_separator && text.size() > 2 && text.front() == '"' && text.back() == '"') {
      text = text.substr(1, text.size() - 2);
    }
  }
}

// Picks the separator that splits the most lines into cells. Only the last lines vote, to avoid
// titles.
char separator_of(Lines lines) {
  lines = lines.last(std::min<std::size_t>(lines.size(), 4 * max_title_lines));
  char best = no_separator;
  std::size_t best_votes = 0;
  for (const char separator : {';', ',', '\t', '|', blanks}) {
    std::size_t votes = 0, against = 0;
    // In "#  #" the blanks are floor, and in "|..|" the bars are walls.
    const bool may_be_a_cell = separator == blanks || separator == '|';
    bool is_unambiguous = false;
    for (const Line& line : lines) {
      const LineStats stats =
          line_stats(without_tail(line.text.substr(0, line_sample_bytes)), separator);
      if (stats.filled() == 0) continue;
      const bool mostly = stats.words * 2 < stats.filled();
      const bool cells = stats.fields > 1 && (mostly || (stats.numbers > 0 && !may_be_a_cell));
      votes += cells ? 1 : 0;
      // An unsplit run of symbols, such as "#..#", votes against. One with letters may be a title.
      against += !cells && stats.words > 0 && !has_letter(line.text) ? 1 : 0;
      is_unambiguous |=
          cells && (stats.numbers > 0 || line.text.find('.') != std::string_view::npos);
    }
    if (may_be_a_cell && !is_unambiguous) continue;
    if (votes > against && votes > best_votes) best = separator, best_votes = votes;
  }
  return best;
}

// A rough test. The gap between the ranges holds punctuation, symbols and box-drawing characters.
bool is_letter_in_any_script(std::uint32_t code) {
  return code < 0x80 ? is_letter(static_cast<char>(code))
                     : (code >= 0xc0 && code < 0x2000) || (code >= 0x3040 && code < 0xd800);
}

// In a grid of characters, a title is recognised by a word whose letters no later line uses. A line
// as wide as the rows needs stronger evidence. `is_used_later` takes a code point.
template <class Used>
bool is_title(std::string_view text, bool as_wide_as_rows, Used is_used_later) {
  const bool several_words = trimmed(text).find(' ') != std::string_view::npos;
  std::size_t own = 0, shared = 0, run = 0, longest = 0;
  for (std::uint32_t last = 0; !text.empty();) {
    const std::uint32_t code = code_point(take_character(text));
    const bool letter = is_letter_in_any_script(code), later = is_used_later(code);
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
  // The last line that has each character. Code points above U+FFFF share entries.
  std::vector<std::size_t> last_use(0x10000);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    each_field(lines[i].text, no_separator,
               [&](auto cell) { last_use[code_point(cell) & 0xffff] = i; });
  }
  const std::size_t width = line_stats(lines.back().text, no_separator).used;
  std::size_t titles = 0;
  for (std::size_t i = 0; i + 1 < lines.size() && i < max_title_lines; ++i) {
    const bool as_wide = line_stats(lines[i].text, no_separator).used == width;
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
  const LineStats last = line_stats(lines.back().text, separator);
  std::size_t titles = 0;
  for (std::size_t i = 0; i + 1 < lines.size() && i < max_title_lines; ++i) {
    const LineStats stats = line_stats(lines[i].text, separator);
    if (stats.filled() == 0) continue;
    const std::size_t cells = stats.numbers + (last.characters > 0 ? stats.characters : 0);
    if (cells * 2 > stats.filled() && (stats.words == 0 || stats.used == last.used)) break;
    titles = i + 1;
  }
  return titles;
}

// Whether the first line gives the size of the rest, as "10 5" does.
bool starts_with_size(Lines lines, char separator) {
  std::string_view text = lines[0].text;
  const char between = separator == no_separator ? blanks : separator;
  const auto width = static_cast<double>(line_stats(lines.back().text, separator).used);
  const auto height = static_cast<double>(lines.size() - 1);
  if (const LineStats stats = line_stats(text, between); stats.used != 2 || stats.numbers != 2) {
    return false;
  }
  std::vector<double> size;
  each_field(text, between, [&](auto field) { size.push_back(number_in(field).value_or(0)); });
  return width != 2 && std::minmax(size[0], size[1]) == std::minmax(width, height);
}

// Whether a line looks like a sentence: the file is not a grid, or has a note under its rows.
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

GridCells read_rows(std::string_view text, RulesVersion version) {
  std::vector<Line> all = lines_of(text);
  if (all.empty()) fail("there are no rows of cells");
  if (version != RulesVersion::v1) {
    if (std::optional<GridCells> grid = read_named_tiles(all)) return *std::move(grid);
  }
  const char separator = separator_of(all);
  strip_spreadsheet_wrapping(all, separator);
  const auto is_row = [&](const Line& line) {
    const LineStats stats = line_stats(line.text, separator);
    return stats.filled() > 0 &&
           !(is_prose(line.text) && (separator == no_separator || stats.words > 0));
  };
  Lines lines = all;
  while (!lines.empty() && !is_row(lines.back())) lines = lines.first(lines.size() - 1);
  if (lines.size() < 2 && (lines.empty() || is_prose(all.back().text))) {
    fail("line {}: not a Tiled map or a grid: it starts with {}", all[0].number,
         in_quotes(all[0].text));
  }
  lines = lines.subspan(separator == no_separator ? title_lines_of_characters(lines)
                                                  : title_lines_of_fields(lines, separator));
  if (starts_with_size(lines, separator)) lines = lines.subspan(1);
  return read_table(lines, separator);
}

}  // namespace surefoot::loaders
