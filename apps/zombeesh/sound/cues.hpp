// Which sound each event makes, and how it is heard from the camera.
#pragma once

#include <optional>

#include "zombeesh/rules/game.hpp"
#include "zombeesh/sound/sounds.hpp"

namespace zombeesh {

/// A request to play a sound.
struct Cue {
  Sound sound = Sound::shot;
  /// From 0 to 1.
  double gain = 1;
  /// From -1, the left, to 1.
  double pan = 0;
  /// Each play has a slightly different pitch, so that repeats do not sound mechanical.
  bool varies = false;
};

/// `view` is the part of the map that is on screen. Empty if the event is silent or too far away.
std::optional<Cue> cue_for(const GameEvent& event, const Box2& view);

}  // namespace zombeesh
