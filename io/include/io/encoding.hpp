// Text encodings and base64.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace surefoot::io {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

// Converts UTF-8, Latin-1, or UTF-16 with a byte-order mark, to UTF-8.
std::string convert_to_utf8(const std::string& bytes);

// The same for a whole text file. Removes the byte-order mark, and fails on binary data.
std::string decode_text(std::string bytes);

// Accepts the standard and the URL-safe alphabet. Padding and whitespace are ignored.
std::string decode_base64(std::string text);

// With the standard alphabet and padding.
std::string encode_base64(std::span<const unsigned char> bytes);

}  // namespace surefoot::io
