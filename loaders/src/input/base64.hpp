// Base64, as data URIs and map layers hold it.
#pragma once

#include <string>
#include <string_view>

namespace surefoot::loaders {

// Takes either alphabet, with or without padding and line breaks. Refuses any other character.
std::string decode_base64(std::string_view text);

}  // namespace surefoot::loaders
