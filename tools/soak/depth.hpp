// How a character and one triangle lie. Written apart from the engine, so that it can judge it.
#pragma once

#include <array>

#include <surefoot/character.hpp>

namespace surefoot::app::soak {

using Triangle = std::array<Vec3, 3>;

/// An upright character round the origin.
struct Outline {
  CharacterShape3 shape = CharacterShape3::capsule;
  /// Its radius, half its height, and its radius again.
  Vec3 half = {};
};

/// How far the outline must move to be clear of the triangle; 0 if it is. For an ellipsoid at an
/// edge it may be more than that, and for a capsule it is at most the radius.
double depth_in(const Outline& outline, const Triangle& triangle);

/// Whether the segment from the origin to `end` passes through the triangle. Of two triangles that
/// share an edge, rounding lets it through just one.
bool pierces(Vec3 end, const Triangle& triangle);

}  // namespace surefoot::app::soak
