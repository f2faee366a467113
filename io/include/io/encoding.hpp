// Text encodings and base64.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace surefoot::io {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

// Keeps what is UTF-8, and reads every other byte as Windows-1252.
std::string convert_to_utf8(std::string bytes);

// The same for a whole text file, which may also be UTF-16. Removes any byte-order mark, and fails
// on binary data.
std::string decode_text(std::string bytes);

// Accepts the standard and the URL-safe alphabet. Padding, whitespace and spare bits are ignored.
std::string decode_base64(std::string text);

// With the standard alphabet and padding.
std::string encode_base64(std::span<const unsigned char> bytes);

}  // namespace surefoot::io
