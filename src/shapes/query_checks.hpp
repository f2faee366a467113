// The checks and conversions that every public ray cast and sweep starts and ends with.
#pragma once

#include <surefoot/hit.hpp>
#include <surefoot/result.hpp>

#include "base/errors.hpp"
#include "math/box.hpp"

namespace surefoot::detail {

template <int D>
bool is_unit(Vec<D> v) {
  return abs(norm_squared(v) - 1) < 1e-15;
}

// Whether `checked` would leave the ray as it is. Most rays come so.
template <int D>
inline bool is_normalized(const Ray<D>& ray) {
  return in_range(ray.origin) && is_unit(ray.direction) && ray.max_distance >= 0 &&
         ray.max_distance <= unlimited;
}

template <int D>
Error check_ray(const Ray<D>& ray) {
  if (!in_range(ray.origin)) return invalid("a ray's origin must be finite and within 1e12");
  if (ray.direction * 0 != Vec<D>{}) return invalid("a ray's direction must be finite");
  if (!(ray.max_distance >= 0)) return invalid("a ray's max_distance must be 0 or more");
  return {};
}

// The ray with a unit or zero direction and a finite reach, or why it is rejected.
template <int D>
Result<Ray<D>> checked(const Ray<D>& ray) {
  if (const Error error = check_ray(ray)) return error;
  return Ray<D>{ray.origin, is_unit(ray.direction) ? ray.direction : normalized(ray.direction),
                min(ray.max_distance, unlimited)};
}

template <int D>
Error check_displacement(Vec<D> displacement) {
  if (in_range(displacement)) return {};
  return invalid("a displacement must be finite and within 1e12");
}

template <int D>
Error check_region(const Box<D>& box) {
  if (in_range(box.min) && in_range(box.max) && intersects(box, box)) return {};
  return invalid("a region must be finite, within 1e12, and have `min` at or below `max`");
}

// For `Hit::fraction`.
inline double fraction_of(double distance, double whole) {
  return whole > 0 ? distance / whole : 0;
}

}  // namespace surefoot::detail
