/// What a `Shape` holds. Not part of the API: it is here so that a shape needs no allocation.
#pragma once

#include <cstdint>
#include <utility>

#include <surefoot/math.hpp>
#include <surefoot/result.hpp>

namespace surefoot::detail {

struct ShapeAccess;
class Shared;

/// Counts one more user of the data.
void retain(const Shared* shared);
/// Counts one less, and frees the data after the last.
void release_shared(const Shared* shared);

/// One counted use of data that shapes share.
class SharedRef {
 public:
  SharedRef() = default;
  explicit SharedRef(const Shared* shared) : shared_(shared) {
    if (shared_ != nullptr) retain(shared_);
  }
  SharedRef(const SharedRef& other) : SharedRef(other.shared_) {}
  SharedRef& operator=(SharedRef other) noexcept {
    std::swap(shared_, other.shared_);
    return *this;
  }
  ~SharedRef() {
    if (shared_ != nullptr) release_shared(shared_);
  }

  const Shared* get() const { return shared_; }

 private:
  const Shared* shared_ = nullptr;
};

/// What the fields of `ShapeData` mean. Stored files hold these numbers, so add new kinds last.
enum class ShapeKind : std::uint8_t {
  capsule,    ///< From `a` to `b`, with `radius`. Balls and segments too.
  box,        ///< From corner `a` to corner `b`.
  oval,       ///< About `a`, with radii `b`.
  cylinder,   ///< About `a`, with half sizes `b`.
  hull,       ///< In `shared`.
  composite,  ///< In `shared`, scaled by `b`.
};

/// A shape in its own space, and the pose that places it.
template <int D>
struct ShapeData {
  ShapeKind kind = ShapeKind::capsule;
  Vec<D> a = {};
  Vec<D> b = {};
  double radius = 0;
  Error error = {ErrorCode::invalid_argument, "the shape is empty"};
  SharedRef shared = {};
  Pose<D> pose = {};
};

/// Checks the numbers of a curved shape that has a radius and a height, such as a cylinder.
ShapeData<3> upright_data(ShapeKind kind, Vec3 center, double radius, double height);

}  // namespace surefoot::detail
