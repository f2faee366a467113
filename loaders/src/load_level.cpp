// Picks the reader for a 3D level's format.
#include <surefoot/level3.hpp>

#include "baked/baked.hpp"
#include "brushes/brushes.hpp"
#include "brushes/syntax.hpp"
#include "gltf/gltf.hpp"
#include "input/formats.hpp"
#include "input/io.hpp"
#include "obj/obj.hpp"

namespace surefoot {
namespace loaders {
namespace {

// The content decides the format. The extension is used only when the content is ambiguous.
void read_any_format(const std::filesystem::path& file, LevelBuilder& level) {
  std::string bytes = read_file(file);
  const std::string extension = extension_of(file);
  const auto decode = [&] { return decode_text(std::move(bytes)); };
  const auto refuse_map = [] { fail("this is a 2D map, not an OBJ, glTF or GLB level"); };
  // Brush maps share this extension with Moving AI's grids.
  if (extension != ".map" && is_map_extension(extension)) refuse_map();
  if (const std::string_view format = unsupported_format(bytes); !format.empty()) {
    fail("this is {}, not an OBJ, glTF or GLB level", format);
  }
  if (looks_like_glb(bytes)) return read_glb(file, bytes, level);

  const std::string text = extension == ".obj" || extension == ".gltf" || extension == ".map"
                               ? decode()
                               : with_context("not an OBJ, glTF or GLB level", decode);
  const std::string_view start = trimmed(text);
  if (start.empty()) fail("the file is empty");
  if (brushes::looks_like_brush_map(text, extension)) return read_brush_map(text, level);
  if (extension == ".map") refuse_map();
  if (start.starts_with('{')) return read_gltf(file, text, level);
  if (looks_like_obj(text)) return read_obj(text, level);
  if (extension == ".gltf") return read_gltf(file, text, level);
  if (extension == ".obj") return read_obj(text, level);
  fail("not an OBJ, glTF or GLB level: it starts with {}", in_quotes(start));
}

Level3 read_level(const std::filesystem::path& file, const LevelOptions& options) {
  if (baked_dimensions_of(file) != 0) return read_baked_level(read_file(file), options);
  LevelBuilder level(options);
  read_any_format(file, level);
  return std::move(level).finish();
}

}  // namespace
}  // namespace loaders

const Marker* Level3::marker(std::string_view name) const {
  for (const Marker& candidate : markers) {
    if (candidate.name == name || (!name.empty() && candidate.class_name == name))
      return &candidate;
  }
  return nullptr;
}

Loaded<Level3> load_level(const std::filesystem::path& file, const LevelOptions& options) {
  return loaders::catch_errors<Level3>(file, [&] { return loaders::read_level(file, options); });
}

}  // namespace surefoot
