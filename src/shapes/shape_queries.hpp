// Queries on whole shapes, shared by the calls of collide.hpp and by the scene. All arguments have
// been checked. Hits have no body. Ties go to the lower part, then the lower primitive.
#pragma once

#include <optional>

#include <surefoot/hit.hpp>

#include "shapes/pieces.hpp"

namespace surefoot::detail {

enum class Search : std::uint8_t { closest, any };

// The shape as one convex piece, if it is one. The shape must outlive it.
template <int D>
std::optional<Convex<D>> as_convex(const Shape<D>& shape, const Pose<D>& pose);

// `ray.direction` is unit or zero. Leaves `fraction` to the caller. With `Search::any` the
// normals may only face the ray.
template <int D>
std::optional<Hit<D>> cast_ray(const Ray<D>& ray, const Shape<D>& target, const Pose<D>& pose,
                               Search search);

// `mover` goes `distance` along the unit or zero `direction`. Leaves `fraction` to the caller.
template <int D>
std::optional<Hit<D>> sweep(const Convex<D>& mover, Vec<D> direction, double distance,
                            const Shape<D>& target, const Pose<D>& pose, Search search);

// The piece of `target` with the least gap to `probe` (the deepest, where they overlap), if that
// gap is at most `max_gap`, which may be `unlimited`. `Hit::distance` is the gap.
template <int D>
std::optional<Hit<D>> nearest(const Convex<D>& probe, const Shape<D>& target, const Pose<D>& pose,
                              double max_gap, Search search);

// Whether two shapes touch or overlap, by the default tolerance. One of them should be convex;
// otherwise it goes piece by piece.
template <int D>
bool touches(const Shape<D>& a, const Pose<D>& pose_a, const Shape<D>& b, const Pose<D>& pose_b);

}  // namespace surefoot::detail
