// Builds a Tiled map, layer by layer.
#pragma once

#include <functional>
#include <string>

#include "zombeesh/art/generator.hpp"

namespace zombeesh {

class Tmx {
 public:
  static constexpr int columns = 176, rows = 128;

  /// Whether the centre of a cell is in an area.
  using Area = std::function<bool(Vec2)>;

  void layer(const std::string& name, bool solid,
             const std::function<std::uint32_t(surefoot::Cell)>& tile_of);
  void patch(const std::string& name, bool solid, Patch kind, const Area& area);
  /// A random one of `count` tiles on each cell of the area.
  void scatter(const std::string& name, bool solid, int first_tile, int count, const Area& area);
  /// A point object, in cells.
  void mark(const std::string& name, Vec2 at);

  [[nodiscard]] std::string text() const;

 private:
  std::string layers_, objects_;
  int layer_count_ = 0, object_count_ = 0;
};

}  // namespace zombeesh
