// Draws the navigation mesh and its links.
#pragma once

#include "explore/window/debug_geometry.hpp"

namespace surefoot::app::explore {

/// Points along a link, from its start to its end: an arc for a jump, and a fall for a drop.
std::array<Vec3, 9> link_curve(const NavSettings& settings, const NavLink& link);

/// Adds the part of the mesh that is near the camera or the crosshair.
void add_nav_mesh(DebugGeometry& debug, const Explorer& explorer, const View& view);

}  // namespace surefoot::app::explore
