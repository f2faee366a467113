// Reads projects of the LDtk level editor. docs/JSON_DOC.md in its repository gives the format.
#pragma once

#include <surefoot/level2.hpp>

namespace surefoot::loaders {

// Whether the start of a text is that of a project, or of one of its level files.
bool looks_like_ldtk(std::string_view text);

Level2 read_ldtk(const std::filesystem::path& file, std::string_view text,
                 const MapOptions& options);

}  // namespace surefoot::loaders
