/// The 3D world. It is right-handed, and Y is up unless a character is told otherwise.
#pragma once

#include <surefoot/world.hpp>

namespace surefoot {

/// Bodies, queries and events (see `Scene`) and characters (see `World`) in space.
class World3 : public World<3> {};

}  // namespace surefoot
