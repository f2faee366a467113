// Reads files, and resolves the paths by which one file refers to another.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace surefoot::io {

// docs/limits.md lists these.
inline constexpr std::size_t max_file_bytes = std::size_t{2000} << 20;
inline constexpr std::size_t max_file_name_bytes = 4096;

// The first `wanted` bytes of a file. Fails if the file is larger than `limit`, or if it is a pipe
// or a device, which might never end.
std::string read_file(const std::filesystem::path& file, std::size_t wanted = max_file_bytes,
                      std::size_t limit = max_file_bytes);

// Fails if the name is too long: a `path` takes many times the memory of its text.
void check_file_name(std::string_view name);

// Resolves `reference`, a UTF-8 path with either kind of slash, relative to the file `from`. Fails
// on URLs and network shares.
std::filesystem::path referenced_file(const std::filesystem::path& from, std::string reference);

std::string to_utf8(const std::filesystem::path& path);

// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& file);

}  // namespace surefoot::io
