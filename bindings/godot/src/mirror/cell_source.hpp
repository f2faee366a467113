// What a GridMap and a TileMapLayer have in common. Neither tells anyone when a cell changes.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>

#include "mirror/source.hpp"

namespace surefoot::godot {

// `Map` is the node's class. Cells are joined into one piece for each chunk, layer and conveyor, so
// that a change rebuilds little.
template <int D, class Map>
class CellSource : public Source<D> {
 public:
  // `cells_property` names the property in which Godot stores all of the cells.
  CellSource(Handle node, Motion node_motion, const char* cells_property)
      : Source<D>(node, node_motion), cells_property_(cells_property) {}

  std::uint64_t signature(Resources<D>& resources) final {
    const auto node = object_of<Map>(this->id);
    const std::uint64_t settings = settings_signature(node, resources);
    if (settings == 0) return 0;
    if (wait_ == 0) {
      cells_hash_ = node.get(cells_property_).hash();
      wait_ = cells_.size() / cells_per_tick;
    } else {
      --wait_;
    }
    return Hasher().add(settings, cells_hash_).value;
  }

  std::vector<Piece<D>> read(Resources<D>& resources) final {
    const auto node = object_of<Map>(this->id);
    cells_.clear();
    const std::uint64_t settings = settings_signature(node, resources);
    if (settings == 0) return {};
    const Array used = node.get_used_cells();
    for (std::size_t i = 0, count = used.size(); i < count; ++i) {
      const auto cell = used[i].template get<Coordinates<D>>();
      cells_.emplace(cell, content(node, cell));
    }
    return pieces(node, settings, resources);
  }

  bool is_large() const final { return cells_.size() >= cells_per_tick; }

  void look_at(const Box<D>& region) final {
    const auto node = object_of<Map>(this->id);
    if (wait_ == 0 || !(length(region.min) + length(region.max) < farthest)) return;
    // In an isometric map, any corner may be in the lowest cell.
    Coordinates<D> low = node.local_to_map(region.min), high = low;
    for (unsigned corner = 1; corner < 1U << D; ++corner) {
      Vec<D> point = region.min;
      for (int i = 0; i < D; ++i) point[i] = (corner >> i & 1) != 0 ? region.max[i] : point[i];
      const Coordinates<D> cell = node.local_to_map(point);
      for (int i = 0; i < D; ++i) {
        low[i] = std::min(low[i], cell[i]);
        high[i] = std::max(high[i], cell[i]);
      }
    }
    if (has_changed(node, low, high)) wait_ = 0;
  }

  void look_everywhere() final { wait_ = 0; }

 protected:
  // One shape of a tile or an item, relative to the middle of its cell.
  struct Solid {
    Shape<D> shape;
    std::uint32_t layers = 0;
    Vec<D> conveyor = {};
  };

  // Changes with all but the cells. It is 0 if the node has no collision.
  virtual std::uint64_t settings_signature(Map node, Resources<D>& resources) const = 0;
  // The same for cells with the same collision, and 0 for an empty one.
  virtual std::uint64_t content(Map node, const Coordinates<D>& cell) const = 0;
  virtual std::vector<Solid> solids(Map node, const Coordinates<D>& cell,
                                    Resources<D>& resources) const = 0;

 private:
  // A larger map is compared with the last reading only every few ticks, and near characters.
  static constexpr std::size_t cells_per_tick = 512;
  static constexpr int chunk_shift = 4;    // A chunk is 16 cells along each axis.
  static constexpr double farthest = 1e9;  // Beyond it, a cell's number may overflow.

  bool has_changed(Map node, const Coordinates<D>& low, const Coordinates<D>& high) const {
    Coordinates<D> cell = low;
    for (std::size_t visited = 0; visited < cells_.size(); ++visited) {
      const auto known = cells_.find(cell);
      if (content(node, cell) != (known != cells_.end() ? known->second : 0)) return true;
      int axis = 0;
      for (; axis < D && cell[axis] == high[axis]; ++axis) cell[axis] = low[axis];
      if (axis == D) return false;
      ++cell[axis];
    }
    return true;  // Comparing the whole map is quicker.
  }

  std::vector<Piece<D>> pieces(Map node, std::uint64_t settings, Resources<D>& resources) {
    if (settings != std::exchange(kinds_settings_, settings)) kinds_.clear();
    std::vector<Piece<D>> found;
    std::vector<std::vector<std::pair<const Shape<D>*, Vec<D>>>> members;
    std::unordered_map<std::uint64_t, std::size_t> by_key;
    for (const auto& [cell, kind] : cells_) {
      if (!kinds_.contains(kind)) kinds_.emplace(kind, solids(node, cell, resources));
      Coordinates<D> chunk = cell;
      for (std::int32_t& each : chunk) each >>= chunk_shift;
      for (const Solid& solid : kinds_[kind]) {
        const std::uint64_t key = Hasher().add(chunk, solid.layers, solid.conveyor).value;
        const std::size_t index = by_key.try_emplace(key, found.size()).first->second;
        if (index == found.size()) {
          found.push_back({key, settings, solid.layers, 0, solid.conveyor});
          members.emplace_back();
        }
        const Vec<D> middle = node.map_to_local(cell);
        found[index].fingerprint = Hasher{found[index].fingerprint}.add(middle, kind).value;
        members[index].emplace_back(&solid.shape, middle);
      }
    }
    for (std::size_t i = 0; i < found.size(); ++i) {
      found[i].build = [list =
                            std::move(members[i])](const Affine<D>& stretch) -> Result<Shape<D>> {
        std::vector<Shape<D>> parts;
        for (const auto& [shape, middle] : list) {
          const Result<Shape<D>> part = transformed(*shape, stretch * Affine<D>{.origin = middle});
          if (!part) return part;
          parts.push_back(*part);
        }
        return make_compound(parts);
      };
    }
    return found;
  }

  StringName cells_property_;
  std::map<Coordinates<D>, std::uint64_t> cells_;
  std::int64_t cells_hash_ = 0;
  std::size_t wait_ = 0;  // Ticks until all cells are compared again.
  std::unordered_map<std::uint64_t, std::vector<Solid>> kinds_;  // By `content`.
  std::uint64_t kinds_settings_ = 0;
};

}  // namespace surefoot::godot
