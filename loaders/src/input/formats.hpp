// Recognises file formats by their magic numbers and extensions.
#pragma once

#include <string_view>

namespace surefoot::loaders {

// Names a format that people often try to load, such as "an FBX file". Empty if there is no match.
std::string_view unsupported_format(std::string_view bytes);

// `extension` has its dot, and is in lower case. A map is a Tiled or LDtk file, or a plain grid.
bool is_tiled_extension(std::string_view extension);
bool is_ldtk_extension(std::string_view extension);
bool is_map_extension(std::string_view extension);

}  // namespace surefoot::loaders
