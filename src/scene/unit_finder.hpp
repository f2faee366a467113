// How a scene's queries, events and characters reach the units of a crowd, which are too many and
// move too often for a BVH.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/function_ref.hpp"
#include "base/memory.hpp"
#include "scene/body.hpp"

namespace surefoot::detail {

// Handles from this index on name units.
inline constexpr std::uint32_t first_unit_index = 1U << 30;
static_assert(max_bodies < first_unit_index);

template <int D>
class Bodies;

template <int D>
struct UnitCircle {
  BodyId id;
  Vec<D> center;
  double radius = 0;
  std::uint32_t layers = 0;
  std::uint64_t user_data = 0;
};

// Makes a temporary body stand for a unit. One that stood for another unit is quicker than a new
// one.
inline void represent(const UnitCircle<2>& unit, Body<2>& body) {
  if (body.local_bounds.max.x != unit.radius) {
    body.shape = Circle{{}, unit.radius};
    body.local_bounds = inflated(Box2{}, unit.radius);
  }
  body.pose.position = unit.center;
  body.id = unit.id;
  body.layers = unit.layers;
  body.user_data = unit.user_data;
  body.is_character = true;
}

template <int D>
class UnitFinder {
 public:
  // Returns the distance that is still worth searching, or a negative one to stop.
  using Visitor = FunctionRef<double(const Body<D>&)>;

  // Calls `destroy` on the whole object.
  virtual void dispose() = 0;
  struct Disposer {
    void operator()(UnitFinder* units) const { units->dispose(); }
  };

  virtual bool contains(BodyId id) const = 0;
  // These take a unit that it contains.
  virtual BodyInfo<D> info(BodyId id) const = 0;
  virtual void remove(BodyId id) = 0;
  virtual void relabel(BodyId id, std::uint32_t layers, std::uint64_t user_data) = 0;

  // Call before a body's pose, shape or layers change. `moves` is for a move to another pose, which
  // will push units.
  virtual void before_change(Bodies<D>& bodies, const Body<D>& body, bool moves) = 0;
  // False only if `before_change` would have no earlier move of the body to finish.
  virtual bool is_pending(const Body<D>& body) const = 0;

  // At least the layers that any unit is in.
  virtual std::uint32_t layers() const = 0;
  // Empty for a stale handle.
  virtual std::optional<UnitCircle<D>> circle(BodyId id) const = 0;
  // Visits the units whose bounds, with their least contact margins, reach into `region`, until
  // `visit` returns false. Returns false if it was stopped.
  virtual bool visit_circles(const Box<D>& region,
                             FunctionRef<bool(const UnitCircle<D>&)> visit) const = 0;
  // By slot, with zero for a free one.
  virtual void copy_positions(Array<Vec<D>>& positions) const = 0;
  // Visits the units that are no longer at such positions, with their distances from there along
  // the longer axis. `visit` returns the distance up to which the rest are left out.
  virtual void visit_moved(std::span<const Vec<D>> positions,
                           FunctionRef<double(const UnitCircle<D>&, double)> visit) const = 0;

  // Visits at least the units in `mask` that `box` meets within `distance` along the unit or zero
  // `direction`, each once. Returns false if it was stopped.
  virtual bool traverse(const Box<D>& box, Vec<D> direction, double distance, std::uint32_t mask,
                        Visitor visit) const = 0;
  // The same for those within `distance` of `box`, roughly the nearest first. It cannot be stopped.
  virtual void traverse_nearest_first(const Box<D>& box, double distance, std::uint32_t mask,
                                      Visitor visit) const = 0;

 protected:
  ~UnitFinder() = default;
};

}  // namespace surefoot::detail
