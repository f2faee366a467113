// How a scene's queries reach the units of a crowd, which are too many and move too often for a
// BVH. Each unit is presented as a temporary body.
#pragma once

#include <cstdint>

#include "base/function_ref.hpp"
#include "scene/body.hpp"

namespace surefoot::detail {

// Handles from this index on name units.
inline constexpr std::uint32_t first_unit_index = 1U << 30;
static_assert(max_bodies < first_unit_index);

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
