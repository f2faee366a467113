#include "input/refusal.hpp"

#include <algorithm>

#include "input/file.hpp"

namespace surefoot::loaders {
namespace {

constexpr std::size_t max_excerpt_bytes = 80;

// The bytes of the character that `text` starts with, or 0 if that is not safe to show.
std::size_t safe_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7f ? 1 : 0;
  const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3fU);
  }
  const char32_t least = length == 2 ? 0xa0 : length == 3 ? 0x800 : 0x10000;
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  const bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code < least || code > 0x10ffff || surrogate || reorders ? 0 : length;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = safe_length(text);
    if (length == 0) shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    shown += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string excerpt(std::string_view text) {
  if (text.size() <= max_excerpt_bytes) return fmt::format("\"{}\"", printable(text));
  std::size_t end = max_excerpt_bytes;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;  // Not within a UTF-8 character.
  return fmt::format("\"{}...\"", printable(text.substr(0, end)));
}

LoadError error_in(const std::filesystem::path& file, std::string_view cause) {
  return {printable(fmt::format("{}: {}", to_utf8(file), cause))};
}

}  // namespace surefoot::loaders
