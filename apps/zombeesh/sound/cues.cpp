#include "zombeesh/sound/cues.hpp"

#include <algorithm>
#include <cmath>

namespace zombeesh {
namespace {

// In cells: how far beyond the screen's edge a sound is heard, and the widest view at full volume.
constexpr double earshot = 30, close_view = 64;
// A sound in one ear alone is unpleasant on headphones.
constexpr double widest_pan = 0.8;

std::optional<Cue> placed(Sound sound, Vec2 at, const Box2& view) {
  const Vec2 nearest = {std::clamp(at.x, view.min.x, view.max.x),
                        std::clamp(at.y, view.min.y, view.max.y)};
  const double nearness = 1 - distance(at, nearest) / earshot;
  if (nearness <= 0) return {};
  const double width = std::max(view.max.x - view.min.x, 1.0);
  return Cue{.sound = sound,
             .gain = nearness * nearness * std::sqrt(std::min(close_view / width, 1.0)),
             .pan = widest_pan * (2 * (nearest.x - view.min.x) / width - 1),
             .varies = true};
}

}  // namespace

std::optional<Cue> cue_for(const GameEvent& event, const Box2& view) {
  using Kind = GameEvent::Kind;
  const auto there = [&](Sound sound) { return placed(sound, event.at, view); };
  switch (event.kind) {
    case Kind::shot:
      return there(event.size > 0 ? Sound::shell_fired : Sound::shot);
    case Kind::ricochet:
      return there(Sound::ricochet);
    case Kind::wound:
      return there(Sound::wound);
    case Kind::blast:
      return there(Sound::blast);
    case Kind::zombie_died:
      return there(Sound::zombie_died);
    case Kind::soldier_died:
      return there(Sound::soldier_died);
    case Kind::bitten:
      return there(Sound::bite);
    case Kind::building_fell:
      return there(Sound::building_fell);
    case Kind::crate_taken:
      return Cue{Sound::crate_taken};
    case Kind::wave_began:
      return Cue{Sound::wave_began};
    case Kind::no_path:
    case Kind::zombie_spawned:
      break;
  }
  return {};
}

}  // namespace zombeesh
