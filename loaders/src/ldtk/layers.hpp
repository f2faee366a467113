// Reads the layers of LDtk levels into a map.
#pragma once

#include "ldtk/definitions.hpp"
#include "map/shape_builder.hpp"

namespace surefoot::loaders::ldtk {

class LayerReader {
 public:
  // The map's tile size and units must be set. `project` is the file that paths are relative to.
  LayerReader(Level2& map, const Definitions& definitions, const std::filesystem::path& project,
              ShapeBuilder& shape_builder)
      : map_(map), definitions_(definitions), project_(project), shape_builder_(shape_builder) {}

  // Reads the level's fields and counts. Unless the level is left out, also adds a group with its
  // layers to the map. `level.bounds` is in the map's units.
  void read_level(const JsonValue& json, MapLevel& level);

  // Call this after the last level.
  void resolve_entity_references();

 private:
  Vec2 in_units(Vec2 pixels) const;
  const Tileset* tileset_with(const std::optional<JsonValue>& uid) const;
  MapLayer read_layer(const JsonValue& json, Vec2 origin);
  void read_cells(const JsonValue& json, MapLayer& layer);
  void read_tiles(const JsonValue& json, MapLayer& layer);
  MapObject read_entity(const JsonValue& json, const MapLayer& layer);
  std::optional<Sprite> entity_sprite(const JsonValue& tile, const Box2& box, Vec2 pivot,
                                      std::string_view mode) const;
  void add_background(const JsonValue& json, std::uint32_t group);

  Level2& map_;
  const Definitions& definitions_;
  const std::filesystem::path& project_;
  ShapeBuilder& shape_builder_;
  // By `iid`.
  std::map<std::string, std::uint32_t> entity_ids_;
  std::uint32_t last_entity_id_ = 0;

  Budget layers_{max_map_layers, "layers"};
  Budget cells_{max_layer_cells, "cells in all layers"};
  Budget values_{max_ldtk_values, "IntGrid values in all layers"};
  Budget tiles_{max_ldtk_tiles, "tiles"};
  Budget entities_{max_map_objects, "entities"};
  Budget bytes_{max_map_copied_bytes, "bytes of names and fields"};
};

}  // namespace surefoot::loaders::ldtk
