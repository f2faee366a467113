// The bodies that generated scenes are made of, each centred on its own origin.
#pragma once

#include <cstdint>
#include <vector>

#include <surefoot/tile_grid.hpp>

#include "soak/scene_layout.hpp"

namespace surefoot::app::soak {

/// With `hollow`, the box's shape is a mesh or a chain rather than a convex solid.
template <int D>
Prop<D> box_prop(std::string_view name, Vec<D> half, bool hollow = false);

/// A rectangle, or in 2D a segment, whose front is toward `default_up`.
template <int D>
Prop<D> face_prop(std::string_view name, double half_x, double half_z, bool one_sided);

template <int D>
Prop<D> hull_prop(std::string_view name, std::vector<Vec<D>> points);

/// A capsule from -`end` to `end`.
template <int D>
Prop<D> pipe_prop(std::string_view name, Vec<D> end, double radius);

/// Thin parallel bars in the plane of `face_prop`, too close for any character to pass between.
template <int D>
Prop<D> grate_prop(int bars, double half_z);

/// Two boxes that cross, as in a revolving door.
template <int D>
Prop<D> cross_prop(Vec<D> half);

/// The six sides of a room, or four in 2D. With zero thickness they are faces that point inward.
template <int D>
std::vector<Prop<D>> room_props(const Box<D>& room, double thickness, bool one_sided);

/// A grid of unit cells, whose minimum corner is the origin.
Prop<2> tiles_prop(std::uint32_t columns, const std::vector<Tile>& tiles);

}  // namespace surefoot::app::soak
