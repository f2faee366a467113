#include "input/map_files.hpp"

#include <utility>

#include "input/refusal.hpp"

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

MapFiles* MapFiles::current() { return current_map_files; }

// The folder comes off before any ".." is resolved, so the key is the same from every folder.
std::string MapFiles::key_of(const std::filesystem::path& file) const {
  std::string path = with_slashes(file);
  if (path.starts_with(folder_)) path.erase(0, folder_.size());
  return with_slashes(
      std::filesystem::path(std::u8string(path.begin(), path.end())).lexically_normal());
}

void MapFiles::keep(const std::filesystem::path& file, const std::string& text) {
  texts_.emplace(key_of(file), text);
}

const std::string& MapFiles::text_of(const std::filesystem::path& file) const {
  const std::string whole = with_slashes(file.lexically_normal());
  for (const std::string& key : {key_of(file), whole}) {
    if (const auto found = texts_.find(key); found != texts_.end()) return found->second;
  }
  // A path that the map gives whole may have led into the folder that the map was in then.
  for (std::size_t slash = whole.find('/'); slash != std::string::npos;
       slash = whole.find('/', slash + 1)) {
    if (const auto found = texts_.find(whole.substr(slash + 1)); found != texts_.end()) {
      return found->second;
    }
  }
  refuse("the baked map does not hold this file");
}

}  // namespace surefoot::loaders
