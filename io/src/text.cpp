#include "io/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <locale>
#include <memory>

#include <fmt/core.h>
#include <unicase.h>
#include <unistr.h>

namespace surefoot::io {
namespace {

constexpr std::size_t max_quoted_bytes = 80;

const std::uint8_t* units_of(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

bool is_safe_to_print(std::string_view character) {
  const char32_t code = code_point(character);
  const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
  // Line and paragraph separators, and the overrides of the direction of writing.
  const bool changes_layout =
      (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return is_utf8(character) && !is_control && !changes_layout;
}

}  // namespace

bool is_utf8(std::string_view text) { return u8_check(units_of(text), text.size()) == nullptr; }

void append_utf8(std::string& text, char32_t code) {
  std::uint8_t units[4] = {};
  text.append(units, units + std::max(u8_uctomb(units, code, sizeof units), 0));
}

char32_t take_code_point(std::string_view& text) {
  ucs4_t code = 0;
  text.remove_prefix(u8_mbtouc(&code, units_of(text), text.size()));
  return code;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    if (is_safe_to_print(character)) {
      shown += character;
      continue;
    }
    for (const unsigned char byte : character) shown += fmt::format("\\x{:02x}", byte);
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty() && text.size() - rest.size() < max_quoted_bytes) take_code_point(rest);
  text.remove_suffix(rest.size());
  return fmt::format("\"{}{}\"", printable(text), rest.empty() ? "" : "...");
}

std::string quoted_list(const std::vector<std::string>& names, std::size_t most) {
  std::string list;
  for (std::size_t i = 0; i < names.size() && i < most; ++i)
    list += (i == 0 ? "" : ", ") + in_quotes(names[i]);
  return names.size() > most ? fmt::format("{} and {} more", list, names.size() - most) : list;
}

std::string either_of(std::span<const std::string_view> words) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
    list += words[i];
  }
  return list;
}

std::string lower_case(std::string_view text) {
  static const auto& ascii = std::use_facet<std::ctype<char>>(std::locale::classic());
  std::string lower(text);
  ascii.tolower(lower.data(), lower.data() + lower.size());
  return lower;
}

std::string fold_case(std::string_view text) {
  std::size_t size = 0;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> folded(
      u8_casefold(units_of(text), text.size(), nullptr, nullptr, nullptr, &size), std::free);
  if (!folded) throw std::bad_alloc();
  return {folded.get(), folded.get() + size};
}

bool matches_wildcard(std::string_view pattern, std::string_view name) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  name.remove_prefix(star);
  for (;;) {
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    if (star == std::string_view::npos) return name.ends_with(pattern);
    const std::size_t at = name.find(pattern.substr(0, star));
    if (at == std::string_view::npos) return false;
    name.remove_prefix(at + star);
  }
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
  return value;
}

std::string line_and_column(std::string_view text, std::size_t offset) {
  std::string_view rest = text.substr(0, offset);
  for (std::size_t number = 1;; ++number) {
    const std::size_t left = rest.size();
    const std::string_view line = take_line(rest);
    if (line.size() < left) continue;
    std::size_t column = 1;
    for (rest = line; !rest.empty(); ++column) take_code_point(rest);
    return fmt::format("line {}, column {}", number, column);
  }
}

}  // namespace surefoot::io
