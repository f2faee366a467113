// Finds the units near a region, or near characters, from the spatial hash.
#pragma once

#include "crowd/units.hpp"
#include "scene/bodies.hpp"

namespace surefoot::detail {

// Visits the units that come within `margin` of their radii of `region`. Returns how many entries
// it has read.
std::uint32_t visit_units(const Units& units, const Box2& region, double margin,
                          FunctionRef<void(std::uint32_t)> visit);

// The same for the units near each character that is a wall to them. No character is one to a unit
// that holds.
void visit_near_characters(const Units& units, const Bodies<2>& bodies, const Box2& region,
                           std::uint32_t mask, double margin,
                           FunctionRef<void(std::uint32_t)> visit);

}  // namespace surefoot::detail
