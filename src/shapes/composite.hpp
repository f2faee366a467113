// Shapes of many pieces. A new kind derives from `Composite`, and `composite_shape` wraps it.
#pragma once

#include <span>

#include "shapes/fingerprint.hpp"
#include "shapes/placement.hpp"
#include "shapes/shape_queries.hpp"
#include "shapes/shared.hpp"

namespace surefoot::detail {

class TileGrid;

template <int D>
using PieceVisitor = FunctionRef<bool(const Piece<D>&)>;
template <int D>
using PathVisitor = FunctionRef<double(const Piece<D>&)>;
using TrianglesVisitor = FunctionRef<bool(std::span<const TrianglePiece>)>;

// The methods are those of pieces.hpp and shape_queries.hpp, and take and give the world's space.
template <int D>
class Composite : public Shared {
 public:
  // In its own space.
  virtual Box<D> bounds() const = 0;

  virtual bool visit(const Placement<D>& at, const Box<D>& region, PieceVisitor<D> visit) const = 0;
  virtual void visit_along(const Placement<D>& at, const Box<D>& box, Vec<D> direction,
                           double distance, PathVisitor<D> visit) const = 0;
  virtual bool visit_by_kind(const Placement<D>& at, const Box<D>& region,
                             TrianglesVisitor /*visit_triangles*/, PieceVisitor<D> visit_solid,
                             const ContactSearch* /*search*/) const {
    return visit(at, region, visit_solid);
  }

  // These have default implementations on top of the visits, which a kind may replace with quicker
  // ones. The ray's direction is not zero.
  virtual std::optional<Hit<D>> cast_ray(const Placement<D>& at, const Ray<D>& ray,
                                         Search search) const;
  // The fast path for a shape that is only translated. It returns the public type, so that a world
  // can pass the result on without a copy.
  virtual Found<Hit<D>> cast_ray_translated(const Translation<D>& at, const Ray<D>& ray,
                                            Search search) const {
    const std::optional<Hit<D>> hit = cast_ray({{at.offset}, splat<D>(1)}, ray, search);
    if (!hit) return {};
    return *hit;
  }
  virtual bool ray_hits_translated(const Translation<D>& at, const Ray<D>& ray) const {
    return static_cast<bool>(cast_ray_translated(at, ray, Search::any));
  }
  // Whether it has the two calls below: the same for up to `wave_size` rays, but quicker.
  virtual bool has_ray_waves() const { return false; }
  virtual void cast_wave(const Translation<D>& /*at*/, std::span<const Ray<D>> /*rays*/,
                         std::span<Found<Hit<D>>> /*hits*/) const {}
  virtual void cast_wave(const Translation<D>& /*at*/, std::span<const Ray<D>> /*rays*/,
                         std::span<Answer> /*hits*/) const {}
  virtual std::optional<Hit<D>> sweep(const Placement<D>& at, const Convex<D>& mover,
                                      Vec<D> direction, double distance, Search search) const;
  virtual std::optional<Hit<D>> nearest(const Placement<D>& at, const Convex<D>& probe,
                                        double max_gap, Search search) const;

  // For drawing a mesh's BVH: the boxes around the leaves that reach into `region`, in its own
  // space.
  virtual void visit_leaves(const Box<D>& /*region*/,
                            FunctionRef<void(const Box<D>&)> /*visit*/) const {}

  // Empty unless it is a compound.
  virtual std::span<const Shape<D>> parts() const { return {}; }
  // Empty unless it is a chain or a polygon.
  virtual ChainDef as_chain() const { return {}; }
  // Null unless it is a tile grid.
  virtual const TileGrid* as_tile_grid() const { return nullptr; }
  // Whether `visit_by_kind` gives nothing but triangles.
  virtual bool is_all_triangles() const { return false; }
  // Whether its pieces are only the outline of something solid.
  virtual bool has_inside() const { return false; }
  // The shape for `data`, which holds this composite with a new scale. Most kinds need no copy for
  // that.
  virtual Shape<D> rescaled(const ShapeData<D>& data) const { return ShapeAccess::shape(data); }

 protected:
  ~Composite() = default;
};

// Null for a convex shape.
template <int D>
const Composite<D>* composite_of(const Shape<D>& shape) {
  const ShapeData<D>& data = ShapeAccess::data(shape);
  return data.kind == ShapeKind::composite ? static_cast<const Composite<D>*>(data.shared.get())
                                           : nullptr;
}

// Where a composite `shape` is when its body is at `pose`.
template <int D>
Placement<D> placement_of(const Shape<D>& shape, const Pose<D>& pose) {
  const ShapeData<D>& data = ShapeAccess::data(shape);
  return {chained(pose, data.pose), data.b};
}

// Whether `shape` is a composite that it neither rotates nor scales.
template <int D>
inline bool is_untransformed_composite(const Shape<D>& shape) {
  const ShapeData<D>& data = ShapeAccess::data(shape);
  return data.kind == ShapeKind::composite && is_identity(data.pose.rotation) &&
         data.b == splat<D>(1);
}

// Where such a shape is at a pose that does not rotate.
template <int D>
inline Translation<D> translation_of(const Shape<D>& shape, const Pose<D>& pose) {
  return {pose.position + ShapeAccess::data(shape).pose.position};
}

// Takes ownership of a composite that `create` has just made.
template <int D>
Shape<D> composite_shape(Composite<D>* composite, std::uint64_t fingerprint) {
  composite->fingerprint = fingerprint;
  return ShapeAccess::shape<D>(
      {ShapeKind::composite, {}, splat<D>(1), 0, {}, SharedRef(composite), {}});
}

}  // namespace surefoot::detail
