// The game's sound effects. They are synthesised at start-up, so there are no sound files.
#pragma once

#include <cstdint>
#include <vector>

namespace zombeesh {

inline constexpr int sample_rate = 44'100;

enum class Sound : std::uint8_t {
  shot,
  shell_fired,
  wound,
  ricochet,
  blast,
  bite,
  zombie_died,
  soldier_died,
  building_fell,
  built,
  crate_taken,
  move_order,
  attack_order,
  error,
  wave_began,
  wave_beaten,
  victory,
  defeat,
};

inline constexpr int sound_count = static_cast<int>(Sound::defeat) + 1;

struct Clip {
  /// Mono, within -1 to 1. The first and the last are silent, so that the clip does not click.
  std::vector<float> samples;
  /// The average seconds between two starts, however often the sound is asked for.
  double interval = 0;
};

Clip synthesize(Sound sound);

}  // namespace zombeesh
