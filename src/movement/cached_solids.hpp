// The convex pieces of a contact cache, with what spares most moves an exact test of them: a box
// that reaches none of them, and in 3D a separating plane for each.
#pragma once

#include "base/memory.hpp"
#include "base/prefetch.hpp"
#include "movement/obstacles.hpp"
#include "movement/separating_plane.hpp"

namespace surefoot::detail::movement {

template <int D>
class CachedSolids {
 public:
  std::size_t size() const { return solids_.size(); }
  void reserve(std::size_t count) { solids_.reserve(count); }
  void clear() {
    solids_.clear();
    free_box_ = empty_box<D>();
  }

  // Pieces are in the world.
  void add(const Piece<D>& piece, std::uint32_t body) {
    solids_.push_back({bounds(piece.convex), {}, body, splat<D>(infinity), piece});
  }
  // For a convex body that has moved.
  void replace(std::size_t index, const Convex<D>& convex, const Box<D>& bounds);

  // Here and below, positions are relative to `origin`. True only if `box` is within the cache's
  // region, and reaches no piece.
  bool is_free(Vec<D> origin, const Box<D>& box) const {
    return encloses(free_box_, translated(box, origin));
  }
  // True only if the collider touches no piece on its way by `displacement`. `box` holds that way,
  // and the cache's `region` holds the box.
  bool is_clear(const Collider<D>& collider, Vec<D> origin, Vec<D> from, Vec<D> displacement,
                const Box<D>& box, const Box<D>& region);

  // As `Surroundings::visit`, for a path whose bounds are `region`.
  template <class Visit>
  void visit(const Bodies<D>& bodies, Vec<D> origin, const Path<D>& path, const Box<D>& region,
             const Visit& visit) {
    was_read_ = true;
    const Box<D> in_world = translated(region, origin);
    for (const Solid& solid : solids_) {
      if (!intersects(solid.bounds, in_world) ||
          (has_planes && solid.plane.separates(path.collider, origin + path.from,
                                               path.direction * path.distance))) {
        continue;
      }
      visit(obstacle_of(solid.piece, bodies[solid.body], origin));
    }
  }

  // Null unless this piece is cached.
  const Piece<D>* find(const Feature<D>& feature) {
    was_read_ = true;
    for (const Solid& solid : solids_) {
      if (feature.is_named(solid.piece.label, solid.body)) return &solid.piece;
    }
    return nullptr;
  }

  // True only if the cache holds this convex body, and the collider misses it on its way.
  bool misses(const Body<D>& body, const Collider<D>& collider, Vec<D> from_in_world,
              Vec<D> displacement) const {
    if (!has_planes) return false;
    for (const Solid& solid : solids_) {
      if (solid.body == body.id.index)
        return body.shape.is_convex() &&
               solid.plane.separates(collider, from_in_world, displacement);
    }
    return false;
  }

  void begin_move() { was_read_ = false; }
  // Prefetches what the next move will read if it is like the last.
  void prefetch_pieces() const {
    constexpr std::size_t most = 4;
    if (was_read_) prefetch(solids_.data(), (size() < most ? size() : most) * sizeof(Solid));
  }

 private:
  // In 2D the skin is too thin for a plane to pass through, and exact tests are quick.
  static constexpr bool has_planes = D == 3 && has_large_optimisations;

  struct Solid {
    Box<D> bounds;
    SeparatingPlane<D> plane;
    std::uint32_t body = 0;
    Vec<D> viewpoint;  // Where the character was when the plane was chosen.
    Piece<D> piece;
  };

  static void put_plane(Solid& solid, Vec<D> normal);
  static bool is_separated(Solid& solid, const Collider<D>& collider, Vec<D> from,
                           Vec<D> displacement);

  Box<D> free_box_ = empty_box<D>();
  Array<Solid> solids_;
  bool was_read_ = false;
};

}  // namespace surefoot::detail::movement
