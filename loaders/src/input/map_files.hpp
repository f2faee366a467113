// Reads the files of a 2D map: the map itself, its tilesets and its templates.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace surefoot::loaders {

// One of those files as UTF-8. If it is in another known format, the error names that format.
std::string read_map_text(const std::filesystem::path& file);

// While an instance exists, `read_map_text` on the same thread goes through it. Baking uses that to
// record the files that a map needs, and loading a baked map to read them back.
class MapFiles {
 public:
  // Each file's bytes, by its path relative to the map's folder, or else by its absolute path.
  using Texts = std::map<std::string, std::string>;

  enum class From : bool { disk, texts };

  // With `From::disk`, files are added to `texts` as they are read.
  MapFiles(const std::filesystem::path& map, Texts& texts, From from);
  ~MapFiles();
  MapFiles(const MapFiles&) = delete;
  MapFiles& operator=(const MapFiles&) = delete;

  std::string read(const std::filesystem::path& file);

 private:
  const std::string& text_of(const std::filesystem::path& file) const;
  std::string key_of(const std::filesystem::path& file) const;

  std::string folder_;  // With its last slash, unless it is empty.
  Texts& texts_;
  From from_;
  MapFiles* outer_;
};

}  // namespace surefoot::loaders
