// Between space and the ground seen from above, where a `Vec2` is X and Z.
#pragma once

#include <surefoot/math.hpp>

namespace surefoot::bot {

inline constexpr Vec3 upward = {0, 1, 0};

inline Vec2 flat(Vec3 v) { return {v.x, v.z}; }
inline Vec3 at_height(Vec2 v, double y) { return {v.x, y, v.y}; }

}  // namespace surefoot::bot
