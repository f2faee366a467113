// Knows the files that people mistake for ones we read.
#pragma once

#include <string_view>

namespace surefoot::loaders {

// What the file is, such as "an FBX file", judged by its first bytes. Empty if it is none of them.
std::string_view foreign_format(std::string_view bytes);

// Whether a name that ends so is that of one of Tiled's files; and that or a plain grid's.
bool is_tiled_extension(std::string_view extension);
bool is_map_extension(std::string_view extension);

}  // namespace surefoot::loaders
