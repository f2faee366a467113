// Turns a file's bytes into text, however an editor saved them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace surefoot::loaders {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

// Gives UTF-8 without a byte-order mark, from UTF-8, UTF-16 or Windows-1252. Refuses binary data.
std::string decode_text(std::string bytes);

// Keeps what is UTF-8, and takes other bytes as Windows-1252.
std::string mended_utf8(std::string_view bytes);

void append_utf8(std::string& text, char32_t code);

// Changes ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

// For comparing names in any letter case: Latin, Greek and Cyrillic letters become small.
std::string folded(std::string_view text);

// Whether `name` is `pattern`, in which `*` stands for any text.
bool fits(std::string_view pattern, std::string_view name);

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
  if (text.starts_with("\r\r\n")) text.remove_prefix(1);  // CRLF that was converted once more.
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

// Removes the first character from UTF-8 `text`, which is not empty, and returns its bytes.
constexpr std::string_view take_character(std::string_view& text) {
  std::size_t end = 1;
  while (end < text.size() && end < 4 && (text[end] & 0xc0) == 0x80) ++end;
  const std::string_view character = text.substr(0, end);
  text.remove_prefix(end);
  return character;
}

std::uint32_t code_point(std::string_view character);

// The number that is all of `text` but blanks, if it is finite.
std::optional<double> parse_number(std::string_view text);

// "line 3, column 7", for the byte at `offset`.
std::string place_in(std::string_view text, std::size_t offset);

}  // namespace surefoot::loaders
