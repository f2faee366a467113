// Reads files from the disk.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "input/limits.hpp"

namespace surefoot::loaders {

// The bytes of a regular file, up to the first `wanted`. Pipes and devices might never end.
// One larger than `limit` is refused.
std::string read_file(const std::filesystem::path& file, std::size_t wanted = max_file_bytes,
                      std::size_t limit = max_file_bytes);

// A map, a tileset or a template as UTF-8. It says so if the file is of another kind.
std::string read_map_text(const std::filesystem::path& file);

// Refuses one past the limit: a path takes many times the memory of its text.
void check_file_name(std::string_view name);

// The file that `from` names as `reference`, in UTF-8 with either kind of slash. Refuses URLs and
// network shares.
std::filesystem::path referenced_file(const std::filesystem::path& from, std::string reference);

std::string to_utf8(const std::filesystem::path& path);

// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& file);

}  // namespace surefoot::loaders
