#include "io/encoding.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>

#include <sodium/utils.h>
#include <uniconv.h>

#include "io/error.hpp"
#include "io/text.hpp"

namespace surefoot::io {

std::string convert_to_utf8(const std::string& bytes) {
  const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  if (is_utf16 && bytes.size() % 2 != 0)
    fail("byte {}: the UTF-16 text is cut short", bytes.size());
  // libunistring's "autodetect_utf8" reads UTF-8, or else Latin-1. It drops a last byte that could
  // start a UTF-8 character, so it is given the string's terminator too.
  const std::size_t terminator = is_utf16 ? 0 : 1;
  std::string text(bytes.size() + terminator, '\0');
  auto* const buffer = reinterpret_cast<std::uint8_t*>(text.data());
  std::size_t size = text.size();
  std::uint8_t* const result =
      u8_conv_from_encoding(is_utf16 ? "UTF-16" : "autodetect_utf8", iconveh_error, bytes.c_str(),
                            text.size(), nullptr, buffer, &size);
  if (result == nullptr && errno == ENOMEM) throw std::bad_alloc();
  if (result == nullptr) fail("the text cannot be decoded; save it as UTF-8");
  if (result != buffer) {  // It did not fit, so the library allocated a larger buffer.
    const std::unique_ptr<std::uint8_t, void (*)(void*)> owner(result, std::free);
    text.assign(result, result + size);
  }
  text.resize(size - terminator);
  return text;
}

std::string decode_text(std::string bytes) {
  if (bytes.starts_with(byte_order_mark)) bytes.erase(0, byte_order_mark.size());
  std::string text = convert_to_utf8(bytes);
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
  std::string bytes(text.size() / 4 * 3 + 2, '\0');
  std::size_t size = 0;
  const char* end = nullptr;
  const int status = sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(),
                                       text.data(), text.size(), " \t\n\v\f\r", &size, &end,
                                       sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
  if (end != text.data() + text.size()) {
    fail("character {} of the base64 data is not a base64 digit", end - text.data() + 1);
  }
  if (status != 0) fail("the base64 data is cut short");
  bytes.resize(size);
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
