#include "io/file.hpp"

#include <algorithm>
#include <fstream>

#include "io/error.hpp"
#include "io/text.hpp"

namespace surefoot::io {

namespace fs = std::filesystem;

// Resolving a path costs a system call for each part, and nested references make paths longer.
constexpr std::ptrdiff_t max_path_parts = 256;

std::string read_file(const fs::path& file, std::size_t wanted, std::size_t limit) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) fail("no such file");
  if (error) fail("cannot be opened: {}", error.message());
  if (fs::is_directory(status)) fail("is a folder, not a file");
  if (!fs::is_regular_file(status)) fail("is not a regular file");

  const std::uintmax_t size = fs::file_size(file, error);
  if (error) fail("cannot be opened: {}", error.message());
  if (size > limit) fail("is larger than the limit of {} MiB", limit >> 20);

  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail("cannot be opened: {}", std::generic_category().message(errno));
  std::string bytes(std::min(static_cast<std::size_t>(size), wanted), '\0');
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    fail("byte {}: reading failed", stream.gcount());
  }
  return bytes;
}

void check_file_name(std::string_view name) {
  if (name.size() > max_file_name_bytes) {
    fail("the file name {} is longer than the limit of {} bytes", in_quotes(name),
         max_file_name_bytes);
  }
}

fs::path referenced_file(const fs::path& from, std::string reference) {
  check_file_name(reference);
  std::replace(reference.begin(), reference.end(), '\\', '/');
  if (reference.starts_with("//") || reference.find("://") != std::string::npos) {
    fail("only local files are read; give a path relative to the level");
  }
  if (reference.find('\0') != std::string::npos) fail("a file's name cannot hold a zero byte");
  fs::path file = from.parent_path() / std::u8string(reference.begin(), reference.end());
  if (std::distance(file.begin(), file.end()) > max_path_parts) {
    fail("the path to {} has more parts than the limit of {}", in_quotes(reference),
         max_path_parts);
  }
  return file;
}

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string extension_of(const fs::path& file) { return lower_case(to_utf8(file.extension())); }

}  // namespace surefoot::io
