// A body's shape in a stored snapshot. Basic shapes are written out. Shared data, such as a mesh,
// is only named by its fingerprint, and a tile grid's edits follow its name.
#pragma once

#include "base/bytes.hpp"
#include "scene/bodies.hpp"
#include "snapshot/saved_tiles.hpp"

namespace surefoot::detail {

template <int D>
void write_shape(ByteWriter& out, const Shape<D>& shape);

// The numbers of a shape that has no shared data, without its kind and its pose.
template <int D>
void write_basic_shape(ByteWriter& out, const ShapeData<D>& data);
template <int D>
Shape<D> read_basic_shape(ByteReader& in, ShapeKind kind);

// Its position must be in range, and its rotation of unit length.
template <int D>
Pose<D> read_pose(ByteReader& in);

// Finds the shared data that a stored snapshot names, among a world's bodies and some more shapes.
template <int D>
class ShapeReader {
 public:
  ShapeReader(const Bodies<D>& world, std::span<const Shape<D>> more);

  // The shape of the body in slot `index`. A grid's tiles may be any; `edits` gets the right ones.
  Shape<D> read(ByteReader& in, std::uint32_t index, Array<TileEdit>& edits);

 private:
  struct Known {
    std::uint64_t fingerprint;
    const Shape<D>* shape;
  };

  const Shape<D>* find(std::uint64_t fingerprint, std::uint32_t index) const;
  Shape<D> read_shared(ByteReader& in, ShapeKind kind, std::uint32_t index);
  bool may_copy(ByteReader& in, const Shape<D>& shape);

  const Bodies<D>& world_;
  Array<Known> known_;  // In order of their fingerprints.
  // A few bytes can ask for a copy of a whole grid, so the cells of all such copies are limited.
  std::uint64_t cells_left_ = max_grid_cells;
};

}  // namespace surefoot::detail
