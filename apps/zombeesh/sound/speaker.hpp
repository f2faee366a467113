// Plays the mixer on SDL's default audio device.
#pragma once

#include <span>
#include <string>

#include <SDL_audio.h>

#include "zombeesh/sound/mixer.hpp"

namespace zombeesh {

class Speaker {
 public:
  /// If there is no device, `failure` says why, and the speaker does nothing.
  Speaker();
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  [[nodiscard]] const std::string& failure() const { return failure_; }
  void play(std::span<const Cue> cues, bool is_muted);

 private:
  /// SDL's audio thread uses it, so lock the device first.
  Mixer mixer_;
  SDL_AudioDeviceID device_ = 0;
  std::string failure_;
};

}  // namespace zombeesh
