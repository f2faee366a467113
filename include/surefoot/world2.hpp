/// The 2D world. X runs right and Y runs down, as in tile maps and on screens.
#pragma once

#include <surefoot/scene.hpp>

namespace surefoot {

/// Bodies, queries and events in the plane; see `Scene`.
class World2 : public Scene<2> {};

}  // namespace surefoot
