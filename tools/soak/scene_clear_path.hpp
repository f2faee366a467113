// For the `held` check: whether a character that stands still should have moved. In doubtful cases
// both functions return false.
#pragma once

#include "soak/scene_geometry.hpp"

namespace surefoot::app::soak {

/// The sines of 6 and 4 degrees. The library treats a one-sided face as a one-way platform if its
/// front points up by over 5 degrees, so faces between these two angles are not checked.
inline constexpr double platform_sine = 0.1045;
inline constexpr double wall_sine = 0.0698;

/// Whether no static body keeps the character from walking along the horizontal unit vector
/// `heading`, or from sliding along a wall in that direction.
template <int D>
bool path_is_clear(const Geometry<D>& geometry, const CharacterDef<D>& def, Vec<D> middle,
                   Vec<D> heading);

/// Whether no static body can be holding the character up.
template <int D>
bool is_unsupported(const Geometry<D>& geometry, const CharacterDef<D>& def, Vec<D> middle);

/// Whether a face with this unit normal is walkable, with two degrees to spare.
template <int D>
bool is_walkable(const CharacterDef<D>& def, Vec<D> normal) {
  return dot(normal, def.up) > rotation(def.slope - 2).cos;
}

}  // namespace surefoot::app::soak
