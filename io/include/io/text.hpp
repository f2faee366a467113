// Splitting, comparing and printing UTF-8 text.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::io {

bool is_utf8(std::string_view text);
void append_utf8(std::string& text, char32_t code);

// Removes the first character from `text`, which is not empty. Invalid UTF-8 gives U+FFFD.
char32_t take_code_point(std::string_view& text);
inline char32_t code_point(std::string_view character) { return take_code_point(character); }

// Writes control characters, direction overrides and invalid UTF-8 as `\xNN`, so that a name from a
// file cannot break a line or send commands to a terminal.
std::string printable(std::string_view text);

// `printable`, in double quotes and shortened if it is long.
std::string in_quotes(std::string_view text);

// Each name `in_quotes`, between commas. Names beyond the first `most` are only counted.
std::string quoted_list(const std::vector<std::string>& names, std::size_t most = SIZE_MAX);

// "a, b or c".
std::string either_of(std::span<const std::string_view> words);

// Changes ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

// Unicode case folding, for case-insensitive comparison of names.
std::string fold_case(std::string_view text);

// In `pattern`, `*` matches any text.
bool matches_wildcard(std::string_view pattern, std::string_view name);

constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// Removes the first word from `text` and returns it. It is empty if none is left.
constexpr std::string_view take_word(std::string_view& text) {
  std::size_t begin = 0;
  while (begin < text.size() && is_blank(text[begin])) ++begin;
  std::size_t end = begin;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view word = text.substr(begin, end - begin);
  text.remove_prefix(end);
  return word;
}

// Removes the first line from `text` and returns it without its LF, CRLF or CR.
constexpr std::string_view take_line(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end);
  if (text.starts_with("\r\r\n")) text.remove_prefix(1);  // CRLF that was converted twice.
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

// Removes the first character from `text`, which is not empty, and returns its bytes.
inline std::string_view take_character(std::string_view& text) {
  const std::string_view before = text;
  take_code_point(text);
  return before.substr(0, before.size() - text.size());
}

// Nothing unless `text`, without its surrounding whitespace, is one finite number.
std::optional<double> parse_number(std::string_view text);

// "line 3, column 7", for the byte at `offset`.
std::string line_and_column(std::string_view text, std::size_t offset);

}  // namespace surefoot::io
