#include "input/refusal.hpp"

#include "input/file.hpp"

namespace surefoot::loaders {
namespace {

constexpr std::size_t max_excerpt_bytes = 80;

// Keeps a message on one line, and keeps a terminal from obeying it.
std::string printable(std::string_view text) {
  std::string shown;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    shown += byte < 0x20 || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return shown;
}

}  // namespace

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
