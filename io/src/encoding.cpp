#include "io/encoding.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <optional>

#include <sodium/utils.h>
#include <uniconv.h>
#include <unistr.h>

#include "io/error.hpp"
#include "io/text.hpp"

namespace surefoot::io {
namespace {

// Nothing if the bytes are not valid in that encoding.
std::optional<std::string> converted(const char* encoding, std::string_view bytes) {
  std::size_t size = 0;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> text(
      u8_conv_from_encoding(encoding, iconveh_error, bytes.data(), bytes.size(), nullptr, nullptr,
                            &size),
      std::free);
  if (!text && errno == ENOMEM) throw std::bad_alloc();
  if (!text) return {};
  return std::string(text.get(), text.get() + size);
}

// The name of the kind of UTF-16 that a file is in, or null. Without a byte-order mark, it shows by
// the zero high bytes of the first two characters.
//
// No charset detector reads all that the loaders promise to. libmagic, uchardet and libunistring
// miss UTF-16 without a mark, and ICU takes a short Windows-1252 grid for UTF-16. Each names one
// encoding for a whole file, which misreads a mix of UTF-8 and Windows-1252.
const char* utf16_kind(std::string_view bytes) {
  const auto high_byte_is = [&](std::size_t at) {
    return bytes.size() >= 4 && bytes[at] == 0 && bytes[at + 2] == 0 && bytes[1 - at] != 0;
  };
  if (bytes.starts_with("\xff\xfe") || high_byte_is(1)) return "UTF-16LE";
  return bytes.starts_with("\xfe\xff") || high_byte_is(0) ? "UTF-16BE" : nullptr;
}

}  // namespace

std::string convert_to_utf8(std::string bytes) {
  if (is_utf8(bytes)) return bytes;
  static const auto windows_1252 = [] {
    std::array<std::string, 256> characters;
    for (int byte = 0x80; byte < 0x100; ++byte) {
      characters[byte] =
          converted("CP1252", std::string(1, static_cast<char>(byte))).value_or("\ufffd");
    }
    return characters;
  }();
  std::string text;
  const auto* next = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const auto* const end = next + bytes.size();
  for (const std::uint8_t* invalid; (invalid = u8_check(next, end - next)) != nullptr;
       next = invalid + 1) {
    text.append(next, invalid).append(windows_1252[*invalid]);
  }
  return text.append(next, end);
}

std::string decode_text(std::string bytes) {
  const char* const utf16 = utf16_kind(bytes);
  if (utf16 != nullptr && bytes.size() % 2 != 0)
    fail("byte {}: the UTF-16 text is cut short", bytes.size());
  auto valid = utf16 != nullptr ? converted(utf16, bytes) : convert_to_utf8(std::move(bytes));
  if (!valid) fail("this is not valid UTF-16 text; save it as UTF-8");
  std::string text = *std::move(valid);
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  // DOS programs end a file with Ctrl-Z, and some exporters with their string's terminator.
  if (text.ends_with('\x1a') || text.ends_with('\0')) text.pop_back();
  const auto control = std::find_if(text.begin(), text.end(), [](char c) {
    return static_cast<unsigned char>(c) < 0x20 && !is_blank(c);
  });
  if (control != text.end()) {
    fail("{}: binary data (byte 0x{:02x}) where text should be; if it is text, save it as UTF-8",
         line_and_column(text, control - text.begin()), static_cast<int>(*control));
  }
  return text;
}

std::string decode_base64(std::string text) {
  std::replace(text.begin(), text.end(), '-', '+');
  std::replace(text.begin(), text.end(), '_', '/');
  // libsodium 1.0.18 takes bytes above 0x7f for digits where `char` is signed.
  std::replace_if(text.begin(), text.end(), [](unsigned char c) { return c > 0x7f; }, '?');
  text.erase(text.find_last_not_of("= \t\n\v\f\r") + 1);
  // libsodium rejects spare bits in an incomplete last group, so that group is filled with zeros.
  const std::size_t digits = text.size() - std::count_if(text.begin(), text.end(), is_blank);
  text.append((4 - digits % 4) % 4, 'A');
  std::string bytes(text.size() / 4 * 3, '\0');
  const char* end = nullptr;
  const int status = sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(),
                                       text.data(), text.size(), " \t\n\v\f\r", nullptr, &end,
                                       sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
  if (status != 0 || end != text.data() + text.size()) {
    fail("character {} of the base64 data is not a base64 digit", end - text.data() + 1);
  }
  bytes.resize(digits * 3 / 4);
  return bytes;
}

std::string encode_base64(std::span<const unsigned char> bytes) {
  constexpr int variant = sodium_base64_VARIANT_ORIGINAL;
  std::string text(sodium_base64_encoded_len(bytes.size(), variant), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), variant);
  text.pop_back();  // The length includes a terminator.
  return text;
}

}  // namespace surefoot::io
