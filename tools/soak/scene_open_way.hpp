// Whether a character that stands still should have moved. Where that is in doubt, the answer is
// no.
#pragma once

#include "soak/scene_geometry.hpp"

namespace surefoot::app::soak {

/// The sines of 6 and 4 degrees. A one-sided face is a one-way platform if its front points up by
/// more than 5, and between these two it is not judged.
inline constexpr double platform_rise = 0.1045;
inline constexpr double wall_rise = 0.0698;

/// Whether nothing still keeps it from walking along the level unit vector `heading`, or from
/// sliding along a wall that way.
template <int D>
bool way_is_open(const Geometry<D>& geometry, const CharacterDef<D>& def, Vec<D> middle,
                 Vec<D> heading);

/// Whether nothing still can be holding it up.
template <int D>
bool is_unsupported(const Geometry<D>& geometry, const CharacterDef<D>& def, Vec<D> middle);

/// Whether a face with this unit normal is walkable, with two degrees to spare.
template <int D>
bool is_walkable(const CharacterDef<D>& def, Vec<D> normal) {
  return dot(normal, def.up) > rotation(def.slope - 2).cos;
}

}  // namespace surefoot::app::soak
