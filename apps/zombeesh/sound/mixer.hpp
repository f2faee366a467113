// Mixes sounds into stereo samples. It needs no audio device.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "zombeesh/sound/cues.hpp"

namespace zombeesh {

/// Two rules keep a battle of any size bearable. Each sound starts at most about once in its
/// `Clip::interval`, for the loudest cue that asked for it. And a limiter turns the whole mix down
/// where it would pass `ceiling`.
class Mixer {
 public:
  static constexpr float ceiling = 0.8F;

  Mixer();

  void play(const Cue& cue);
  /// Fades out what is playing, and ignores cues until it is unmuted.
  void set_muted(bool is_muted) { is_muted_ = is_muted; }
  /// Writes the next samples, left and right in turn. It does not allocate.
  void mix(std::span<float> stereo);

 private:
  /// A clip that is playing. `position` and `speed` are in its samples.
  struct Voice {
    std::span<const float> samples;
    double position, speed;
    float left, right;
  };

  struct Channel {
    Clip clip;
    std::optional<Cue> waiting;
    /// The seconds until the clip may start again.
    double rest = 0;
  };

  void start_voice(Channel& channel);
  void limit(std::span<float> stereo);

  std::array<Channel, sound_count> channels_;
  std::vector<Voice> voices_;
  /// The mixer's own generator, so that sound cannot change the game.
  surefoot::app::Random random_{1};
  float gain_ = 1;
  bool is_muted_ = false;
};

}  // namespace zombeesh
