// Picks the reader for a 2D map's format.
#include <surefoot/level2.hpp>

#include "baked/baked.hpp"
#include "brushes/syntax.hpp"
#include "grid/grid.hpp"
#include "grid/rows.hpp"
#include "input/formats.hpp"
#include "input/io.hpp"
#include "input/map_files.hpp"
#include "ldtk/ldtk.hpp"
#include "obj/obj.hpp"
#include "tiled/tiled.hpp"

namespace surefoot {
namespace loaders {
namespace {

// How much of a file is read to detect its format.
constexpr std::size_t sample_bytes = 1 << 16;

bool is_mesh_extension(std::string_view extension) {
  return extension == ".obj" || extension == ".gltf" || extension == ".glb";
}

// A row of a grid may start with < or { too, but has no quotes.
bool is_xml_or_json(std::string_view text) {
  text = trimmed(text);
  return (text.starts_with('<') || text.starts_with('{')) &&
         text.find_first_of("\"'") != std::string_view::npos;
}

// A file that cannot be read is none, so that the reader for its extension reports the cause.
bool is_brush_map(const std::filesystem::path& file) {
  const Loaded<bool> answer = catch_errors<bool>(file, [&] {
    return brushes::looks_like_brush_map(decode_text(read_file(file, sample_bytes)),
                                         extension_of(file));
  });
  return answer && *answer;
}

bool looks_like_mesh(std::string_view text) {
  return !looks_like_moving_ai(text) && looks_like_obj(text) &&
         (text.starts_with("v ") || text.find("\nv ") != std::string_view::npos ||
          text.find("\rv ") != std::string_view::npos);
}

}  // namespace

Level2 read_source_map(const std::filesystem::path& file, const MapOptions& options,
                       RulesVersion version) {
  const Vec2 size = options.grid_tile_size;
  if (!(size.x > 0 && size.y > 0 && size.x + size.y < max_coordinate)) {
    fail("grid_tile_size must be positive and finite");
  }
  const std::string extension = extension_of(file);
  if (is_mesh_extension(extension)) {
    fail("this is a 3D level, not a Tiled map or a grid");
  }
  std::string text = read_map_text(file);
  if (version != RulesVersion::v1 && brushes::looks_like_brush_map(text, extension)) {
    fail("this is a 3D brush map, not a Tiled map or a grid");
  }
  if (is_ldtk_extension(extension) || looks_like_ldtk(text)) return read_ldtk(file, text, options);
  if (!options.level.empty()) {
    fail("the level {} was named, but only an LDtk project has levels", in_quotes(options.level));
  }
  if (is_xml_or_json(text) || is_tiled_extension(extension) || extension == ".json" ||
      extension == ".xml") {
    return read_tiled(file, std::move(text), options, version);
  }
  return read_grid(text, options, version);
}

}  // namespace loaders

Loaded<Level2> load_map(const std::filesystem::path& file, const MapOptions& options) {
  return loaders::catch_errors<Level2>(file, [&] {
    Level2 level = loaders::baked_dimensions_of(file) != 0
                       ? loaders::read_baked_map(file, options)
                       : loaders::read_source_map(file, options);
    for (std::string& warning : level.warnings) warning = loaders::error_in(file, warning).message;
    return level;
  });
}

bool is_map_file(const std::filesystem::path& file) {
  using namespace loaders;
  if (const int dimensions = baked_dimensions_of(file)) return dimensions == 2;
  const Loaded<bool> answer = catch_errors<bool>(file, [&] {
    const std::string extension = extension_of(file);
    if (is_mesh_extension(extension)) return false;
    if (extension == ".map") return !is_brush_map(file);
    if (is_map_extension(extension)) return true;
    if (is_brush_map(file)) return false;
    std::string text = read_file(file, sample_bytes);
    if (!unsupported_format(text).empty() && !text.starts_with('<')) return false;
    text = decode_text(std::move(text));
    const auto holds = [&](std::string_view word) { return text.find(word) != std::string::npos; };
    if (!is_xml_or_json(text)) return !looks_like_mesh(text);
    if (trimmed(text).starts_with('<'))
      return holds("<map") || holds("<tileset") || holds("<template");
    return (holds("\"layers\"") && holds("\"height\"")) ||
           !(holds("\"asset\"") || holds("\"accessors\""));
  });
  return answer && *answer;
}

}  // namespace surefoot
