// Corner correction: slipping around corners and into corridors, in 2D.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

// If a small sidestep clears what blocked `wish` at `at`, takes it and returns true. In top-down
// mode the sidestep uses up part of `wish`. In side view it is free, and a vertical one only goes
// in the character's direction: down if it `falls`.
bool nudge(const MoveContext<2>& context, const Contact<2>& contact, Vec2& at, Vec2& wish,
           bool falls);

}  // namespace surefoot::detail::movement
