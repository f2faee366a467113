// The inside of a `Shape`: its fields, and the data that its copies share.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include <surefoot/shape.hpp>

#include "base/errors.hpp"
#include "base/memory.hpp"
#include "geometry/hull.hpp"

namespace surefoot::detail {

class Shared {
 public:
  // Calls `destroy` on the whole object.
  virtual void dispose() = 0;

  // A snapshot adds this much to `users`, in the high bits. Copy-on-write looks only at the low
  // bits, so a snapshot does not make a tile edit copy the grid.
  static constexpr std::uint64_t snapshot_user = std::uint64_t{1} << 32;

  mutable std::atomic<std::uint64_t> users = 0;
  std::uint64_t fingerprint = 0;  // See fingerprint.hpp.

 protected:
  ~Shared() = default;
};

template <int D>
struct SharedHull final : Shared {
  explicit SharedHull(Hull<D> built) : hull(std::move(built)) {}
  void dispose() override { destroy(this); }

  Hull<D> hull;
  Array<Vec<D>> given;  // The points that it was made from, for a baked level.
};

struct ShapeAccess {
  template <int D>
  static const ShapeData<D>& data(const Shape<D>& shape) {
    return shape.data_;
  }

  template <int D>
  static Shape<D> shape(const ShapeData<D>& data) {
    Shape<D> made;
    made.data_ = data;
    return made;
  }
};

template <int D>
const Hull<D>& hull_of(const ShapeData<D>& data) {
  return static_cast<const SharedHull<D>*>(data.shared.get())->hull;
}

// Checks the numbers of a curved shape. `is_curved_shape(kind, half_size)` must hold.
template <int D>
ShapeData<D> curved_data(ShapeKind kind, Vec<D> center, Vec<D> half_size);

template <int D>
Shape<D> failed_shape(Error error) {
  ShapeData<D> data;
  data.error = error;
  return ShapeAccess::shape(data);
}

template <int D>
Result<Shape<D>> as_result(const Shape<D>& shape) {
  if (shape.error()) return shape.error();
  return shape;
}

inline Error bad_coordinate() { return invalid("a coordinate must be finite and within 1e12"); }

// Names the first point that is out of range, if one is.
template <int D>
Error check_points(std::span<const Vec<D>> points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!in_range(points[i])) return at_index(bad_coordinate(), i);
  }
  return {};
}

inline Error check_element_count(std::size_t count) {
  if (count <= max_shape_elements) return {};
  return {ErrorCode::too_large, "a shape may have at most a million points or parts"};
}

}  // namespace surefoot::detail
