#include "input/map_files.hpp"

#include <utility>

#include "input/formats.hpp"
#include "input/io.hpp"
#include "input/limits.hpp"

namespace surefoot::loaders {
namespace {

thread_local MapFiles* current_map_files = nullptr;

std::string with_slashes(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace

MapFiles::MapFiles(const std::filesystem::path& map, Texts& texts, From from)
    : folder_(with_slashes(map.parent_path() / "")),
      texts_(texts),
      from_(from),
      outer_(std::exchange(current_map_files, this)) {}

MapFiles::~MapFiles() { current_map_files = outer_; }

// The map's folder is removed before ".." is resolved, so the key does not depend on where the map
// is.
std::string MapFiles::key_of(const std::filesystem::path& file) const {
  std::string path = with_slashes(file);
  if (path.starts_with(folder_)) path.erase(0, folder_.size());
  return with_slashes(
      std::filesystem::path(std::u8string(path.begin(), path.end())).lexically_normal());
}

std::string MapFiles::read(const std::filesystem::path& file) {
  if (from_ == From::texts) return text_of(file);
  std::string bytes = read_file(file, max_map_file_bytes, max_map_file_bytes);
  texts_.emplace(key_of(file), bytes);
  return bytes;
}

const std::string& MapFiles::text_of(const std::filesystem::path& file) const {
  const std::string whole = with_slashes(file.lexically_normal());
  for (const std::string& key : {key_of(file), whole}) {
    if (const auto found = texts_.find(key); found != texts_.end()) return found->second;
  }
  // An absolute path into the map's folder was stored relative to that folder, which may have
  // moved.
  for (std::size_t slash = whole.find('/'); slash != std::string::npos;
       slash = whole.find('/', slash + 1)) {
    if (const auto found = texts_.find(whole.substr(slash + 1)); found != texts_.end()) {
      return found->second;
    }
  }
  fail("the baked map does not hold this file");
}

std::string read_map_text(const std::filesystem::path& file) {
  std::string bytes = current_map_files != nullptr
                          ? current_map_files->read(file)
                          : read_file(file, max_map_file_bytes, max_map_file_bytes);
  // "<" starts Tiled's XML too, and "solid" may start a grid's title.
  if (const std::string_view format = unsupported_format(bytes);
      !format.empty() && !bytes.starts_with('<') && !bytes.starts_with("solid")) {
    fail("this is {}, not a Tiled file or a grid", format);
  }
  std::string text = decode_text(std::move(bytes));
  if (trimmed(text).empty()) fail("the file is empty");
  return text;
}

}  // namespace surefoot::loaders
