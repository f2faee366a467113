#include "input/formats.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::loaders {

std::string_view unsupported_format(std::string_view bytes) {
  static constexpr std::pair<std::string_view, std::string_view> signatures[] = {
      {"version https://git-lfs", "a Git LFS pointer (`git lfs pull` fetches the real file)"},
      {"\x1f\x8b", "a gzip archive"},
      {"\x28\xb5\x2f\xfd", "a Zstandard archive or a Blender file"},
      {"PK\x03\x04", "a ZIP archive"},
      {"BLENDER", "a Blender file"},
      {"Kaydara FBX", "an FBX file"},
      {"; FBX", "an FBX file"},
      {"ply\n", "a PLY file"},
      {"ply\r", "a PLY file"},
      {"solid", "an STL file"},
      {"#usda", "a USD file"},
      {"PXR-USDC", "a USD file"},
      {"DRACO", "a bare Draco file"},
      {"\x89PNG", "a PNG image"},
      {"\xff\xd8\xff", "a JPEG image"},
      {"\x64\x86", "a compiler's object file"},
      {"\x4c\x01", "a compiler's object file"},
      {"<", "an XML or HTML page"},
  };
  for (const auto& [start, name] : signatures) {
    if (bytes.starts_with(start)) return name;
  }
  return {};
}

bool is_tiled_extension(std::string_view extension) {
  constexpr std::string_view known[] = {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world"};
  return std::find(std::begin(known), std::end(known), extension) != std::end(known);
}

bool is_ldtk_extension(std::string_view extension) {
  return extension == ".ldtk" || extension == ".ldtkl";
}

bool is_map_extension(std::string_view extension) {
  return is_tiled_extension(extension) || is_ldtk_extension(extension) || extension == ".map" ||
         extension == ".csv" || extension == ".tsv";
}

}  // namespace surefoot::loaders
