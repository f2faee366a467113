#include "input/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "input/refusal.hpp"

namespace surefoot::loaders {
namespace {

// The length of the UTF-8 character that starts `text`, or 0 if none does.
std::size_t utf8_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < size) return 0;
  char32_t code = lead & (0x7f >> size);
  for (const char c : text.substr(1, size - 1)) {
    if ((c & 0xc0) != 0x80) return 0;
    code = code << 6 | (c & 0x3f);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  return overlong || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : size;
}

// Keeps what is UTF-8 and takes every other byte as Windows-1252, since files get mixed.
std::string from_bytes(std::string bytes) {
  std::string_view rest = bytes;
  while (!rest.empty() && utf8_length(rest) > 0) rest.remove_prefix(utf8_length(rest));
  if (rest.empty()) return bytes;

  // Bytes 0x80 to 0x9f; the others are their own code points.
  constexpr std::u16string_view windows =
      u"\u20ac\ufffd\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\ufffd\u017d"
      u"\ufffd\ufffd\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\ufffd"
      u"\u017e\u0178";
  std::string text = bytes.substr(0, bytes.size() - rest.size());
  while (!rest.empty()) {
    const std::size_t size = utf8_length(rest);
    const auto byte = static_cast<unsigned char>(rest[0]);
    if (size == 0) append_utf8(text, byte < 0xa0 ? windows[byte - 0x80] : byte);
    text += rest.substr(0, size);
    rest.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return text;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) refuse("byte {}: the UTF-16 text is cut short", bytes.size());
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at >= bytes.size()) return 0;
    return static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]) << 8 |
           static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]);
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xfc00) == 0xd800 && (unit(at + 2) & 0xfc00) == 0xdc00) {
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10) + (unit(at) & 0x3ff);
    } else if ((code & 0xf800) == 0xd800) {
      refuse("byte {}: this is not valid UTF-16 text", at);
    }
    append_utf8(text, code);
  }
  return text;
}

std::string to_utf8_text(std::string bytes) {
  // Without a mark, UTF-16 shows by the zero halves of its first two, ASCII, characters.
  const auto zero_halves = [&](std::size_t at) {
    return bytes.size() >= 4 && bytes[at] == 0 && bytes[at + 2] == 0 && bytes[1 - at] != 0;
  };
  if (bytes.starts_with(std::string_view("\xff\xfe\0\0", 4)) ||
      bytes.starts_with(std::string_view("\0\0\xfe\xff", 4))) {
    refuse("this is UTF-32 text; save it as UTF-8");
  }
  if (bytes.starts_with("\xff\xfe") || zero_halves(1)) return from_utf16(bytes, false);
  if (bytes.starts_with("\xfe\xff") || zero_halves(0)) return from_utf16(bytes, true);
  return from_bytes(std::move(bytes));
}

}  // namespace

std::string mended_utf8(std::string_view bytes) { return from_bytes(std::string(bytes)); }

void append_utf8(std::string& text, char32_t code) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const char32_t lead = more == 0 ? 0 : 0xff80 >> more;
  text += static_cast<char>(lead | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

std::string decode_text(std::string bytes) {
  std::string text = to_utf8_text(std::move(bytes));
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  // DOS programs end a file with Ctrl-Z, and some exporters with their string's terminator.
  if (text.ends_with('\x1a') || text.ends_with('\0')) text.pop_back();
  const auto control = std::find_if(text.begin(), text.end(), [](char c) {
    return static_cast<unsigned char>(c) < 0x20 && !is_blank(c);
  });
  if (control != text.end()) {
    refuse("{}: binary data (byte 0x{:02x}) where text should be",
           place_in(text, control - text.begin()), static_cast<int>(*control));
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (is_letter(c)) c |= 0x20;
  }
  return lower;
}

bool fits(std::string_view pattern, std::string_view name) {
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

std::string folded(std::string_view text) {
  std::string lower;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    if (character.size() != 2) {
      lower += lower_case(character);
      continue;
    }
    char32_t code = code_point(character);
    const auto within = [&code](char32_t low, char32_t high) {
      return code >= low && code <= high;
    };
    if ((within(0xc0, 0xde) && code != 0xd7) || within(0x391, 0x3ab) || within(0x410, 0x42f)) {
      code += 0x20;
    } else if (within(0x400, 0x40f)) {
      code += 0x50;
    } else if (within(0x100, 0x137) || within(0x14a, 0x177)) {
      code |= 1;
    } else if (within(0x139, 0x148) || within(0x179, 0x17e)) {
      code += code & 1;
    }
    append_utf8(lower, code);
  }
  return lower;
}

std::uint32_t code_point(std::string_view character) {
  std::uint32_t code = static_cast<unsigned char>(character[0]);
  if (character.size() > 1) code &= 0x7fU >> character.size();
  for (const char c : character.substr(1)) code = code << 6 | (c & 0x3f);
  return code;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
  return value;
}

std::string place_in(std::string_view text, std::size_t offset) {
  std::string_view rest = text.substr(0, offset);
  for (std::size_t number = 1;; ++number) {
    const std::size_t left = rest.size();
    const std::string_view line = take_line(rest);
    if (line.size() < left) continue;
    const auto column =
        std::count_if(line.begin(), line.end(), [](char c) { return (c & 0xc0) != 0x80; });
    return fmt::format("line {}, column {}", number, column + 1);
  }
}

}  // namespace surefoot::loaders
