#include "input/file.hpp"

#include <algorithm>
#include <fstream>

#include "input/foreign.hpp"
#include "input/map_files.hpp"
#include "input/refusal.hpp"
#include "input/text.hpp"

namespace surefoot::loaders {

namespace fs = std::filesystem;

// The system takes a call for each, and files that name files add theirs up.
constexpr std::ptrdiff_t max_path_parts = 256;

std::string read_file(const fs::path& file, std::size_t wanted, std::size_t limit) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) refuse("no such file");
  if (error) refuse("cannot be opened: {}", error.message());
  if (fs::is_directory(status)) refuse("is a folder, not a file");
  if (!fs::is_regular_file(status)) refuse("is not a regular file");

  const std::uintmax_t size = fs::file_size(file, error);
  if (error) refuse("cannot be opened: {}", error.message());
  if (size > limit) refuse("is larger than the limit of {} MiB", limit >> 20);

  std::ifstream stream(file, std::ios::binary);
  if (!stream) refuse("cannot be opened: {}", std::generic_category().message(errno));
  std::string bytes(std::min(static_cast<std::size_t>(size), wanted), '\0');
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    refuse("byte {}: reading failed", stream.gcount());
  }
  return bytes;
}

std::string read_map_text(const fs::path& file) {
  MapFiles* const files = MapFiles::current();
  const bool is_kept = files != nullptr && !files->reads_the_disk();
  std::string bytes =
      is_kept ? files->text_of(file) : read_file(file, max_map_file_bytes, max_map_file_bytes);
  if (files != nullptr && !is_kept) files->keep(file, bytes);
  // "<" starts Tiled's XML too, and "solid" may start a grid's title.
  if (const std::string_view format = foreign_format(bytes);
      !format.empty() && !bytes.starts_with('<') && !bytes.starts_with("solid")) {
    refuse("this is {}, not a Tiled file or a grid", format);
  }
  std::string text = decode_text(std::move(bytes));
  if (trimmed(text).empty()) refuse("the file is empty");
  return text;
}

void check_file_name(std::string_view name) {
  if (name.size() > max_name_bytes) {
    refuse("the file name {} is longer than the limit of {} bytes", excerpt(name), max_name_bytes);
  }
}

fs::path referenced_file(const fs::path& from, std::string reference) {
  check_file_name(reference);
  std::replace(reference.begin(), reference.end(), '\\', '/');
  if (reference.starts_with("//") || reference.find("://") != std::string::npos) {
    refuse("only local files are read; give a path relative to the level");
  }
  if (reference.find('\0') != std::string::npos) refuse("a file's name cannot hold a zero byte");
  fs::path file = from.parent_path() / std::u8string(reference.begin(), reference.end());
  if (std::distance(file.begin(), file.end()) > max_path_parts) {
    refuse("the path to {} has more parts than the limit of {}", excerpt(reference),
           max_path_parts);
  }
  return file;
}

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string extension_of(const fs::path& file) { return lower_case(to_utf8(file.extension())); }

}  // namespace surefoot::loaders
