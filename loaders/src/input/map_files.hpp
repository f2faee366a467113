// The texts of a map and of the tilesets and templates that it refers to. While one of these lives,
// `read_map_text` on its thread goes through it.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace surefoot::loaders {

class MapFiles {
 public:
  // By path, relative to the map's folder unless the map gives it whole.
  using Texts = std::map<std::string, std::string>;

  enum class From : bool { disk, texts };

  // What is read from the disk is added to `texts`.
  MapFiles(const std::filesystem::path& map, Texts& texts, From from);
  ~MapFiles();
  MapFiles(const MapFiles&) = delete;
  MapFiles& operator=(const MapFiles&) = delete;

  // Null if there is none.
  static MapFiles* current();

  bool reads_the_disk() const { return from_ == From::disk; }
  void keep(const std::filesystem::path& file, const std::string& text);
  // Refuses a file that it does not have.
  const std::string& text_of(const std::filesystem::path& file) const;

 private:
  std::string key_of(const std::filesystem::path& file) const;

  std::string folder_;  // With its last slash, unless it is empty.
  Texts& texts_;
  From from_;
  MapFiles* outer_;
};

}  // namespace surefoot::loaders
