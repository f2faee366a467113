// Penetration depth and segment tests against one triangle. They share no code with the library, so
// that they can check it.
#pragma once

#include <array>

#include <surefoot/character.hpp>

namespace surefoot::app::soak {

using Triangle = std::array<Vec3, 3>;

/// An upright character's shape, centred on the origin.
struct UprightShape {
  CharacterShape3 shape = CharacterShape3::capsule;
  /// Half extents: the radius, half the height, and the radius again.
  Vec3 half = {};
};

/// How far the character must move to be clear of the triangle; 0 if it is clear. The result may be
/// too large for an ellipsoid at an edge, and is at most the radius for a capsule.
double depth_in(const UprightShape& character, const Triangle& triangle);

/// Whether the segment from the origin to `end` passes through the triangle. Watertight: a segment
/// through an edge that two triangles share crosses exactly one of them.
bool segment_crosses(Vec3 end, const Triangle& triangle);

}  // namespace surefoot::app::soak
