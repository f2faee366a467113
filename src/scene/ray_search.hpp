// A ray's first hit in a world, and whether it has one. Rays have been checked.
#pragma once

#include "scene/query_scope.hpp"

namespace surefoot::detail {

template <int D>
Found<Hit<D>> first_ray_hit(const QueryScope<D>& scope, const Ray<D>& ray);

template <int D>
bool ray_hits_any(const QueryScope<D>& scope, const Ray<D>& ray);

// The same for up to `wave_size` rays that have not been checked. They are cast through the level
// together. Returns false, and answers none, if they are in no level that can do that.
bool cast_ray_wave(const QueryScope<3>& scope, std::span<const Ray3> rays,
                   std::span<Found<Hit3>> answers);
bool cast_ray_wave(const QueryScope<3>& scope, std::span<const Ray3> rays,
                   std::span<Answer> answers);

}  // namespace surefoot::detail
