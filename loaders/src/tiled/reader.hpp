// Reads one Tiled map, with the files that it refers to.
#pragma once

#include <functional>
#include <map>

#include <surefoot/level2.hpp>

#include "input/limits.hpp"
#include "map/rules_version.hpp"
#include "map/shape_builder.hpp"
#include "tiled/document.hpp"

namespace surefoot::loaders {

class TiledReader {
 public:
  Level2 read(const std::filesystem::path& file, std::string text, const MapOptions& options,
              RulesVersion version) &&;

 private:
  // Opening a file costs several system calls.
  static constexpr std::size_t max_files = 10'000;

  // By a tileset's path: its first tile, or 0 until that is needed.
  using FirstTiles = std::map<std::filesystem::path, TileId>;

  // An object as it is stored: in pixels, with its outline measured from its position.
  struct StoredObject : MapObject {
    // If its tile comes from a template: the tileset, within which `tile` then counts from 0.
    FirstTiles::value_type* tileset = nullptr;
  };

  // map.cpp
  void read_header(const Element& map, const MapOptions& options);
  void read_layers(const Element& group, std::optional<std::uint32_t> parent, std::size_t depth);
  MapLayer read_layer(const Element& element, std::optional<std::uint32_t> parent);
  void find_bounds();

  // tilesets.cpp
  // The file that an attribute names. Fails unless it is local.
  static std::filesystem::path local_file(const Element& element, const char* key);
  // The same, but fails if that file is already being read, which would be a cycle.
  std::filesystem::path reference(const Element& element, const char* key);
  // Reads another file, and names it in any error.
  void open(const Element& from, const std::filesystem::path& file, std::string_view kind,
            const std::function<void(const Element& root)>& use);
  void read_tilesets(const Element& map);
  void add_tileset(const Element& element, TileId first);
  void read_tile(const Element& element, std::optional<Vec2> diamond, Tileset& set);
  // Adds the tileset if only templates use it.
  TileId first_tile_of(const Element& from, const std::filesystem::path& tileset);
  std::optional<std::uint32_t> read_image(const Element& image);

  // objects.cpp
  StoredObject read_object(const Element& element);
  const StoredObject& template_of(const Element& element);
  // `layout` is the map or, for a tile's collision shapes, a one-cell map. `offset` is in pixels.
  MapObject place_object(const Element& element, const Level2& layout, Vec2 offset);

  Level2 level_;
  ShapeBuilder shape_builder_;
  std::vector<std::filesystem::path> open_files_;
  // Templates by their path as it is written, and tilesets by their canonical path.
  std::map<std::filesystem::path, StoredObject> templates_;
  FirstTiles first_tiles_;
  // The tilesets of templates, by their path as it is written.
  FirstTiles template_tilesets_;
  // The first tile id after all tilesets so far.
  std::uint64_t next_free_tile_ = 1;

  Budget files_{max_files, "files of tilesets and templates"};
  Budget file_bytes_{max_map_file_bytes, "bytes in the map's files"};
  Budget values_{max_map_values, "tags, attributes or JSON values"};
  Budget cells_{max_layer_cells, "cells in all layers"};
  Budget layers_{max_map_layers, "layers and tilesets"};
  Budget objects_{max_map_objects, "objects"};
  Budget tile_infos_{max_map_tile_infos, "tiles with their own image, shapes or properties"};
  Budget copied_bytes_{max_map_copied_bytes, "bytes of names, properties and points"};
};

}  // namespace surefoot::loaders
