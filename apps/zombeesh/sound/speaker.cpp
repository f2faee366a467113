#include "zombeesh/sound/speaker.hpp"

#include <SDL.h>

namespace zombeesh {

Speaker::Speaker() {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
    failure_ = SDL_GetError();
    return;
  }
  // SDL converts this to whatever the device takes.
  SDL_AudioSpec wanted = {};
  wanted.freq = sample_rate;
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = 1024;
  wanted.userdata = &mixer_;
  wanted.callback = [](void* mixer, Uint8* bytes, int size) {
    static_cast<Mixer*>(mixer)->mix({reinterpret_cast<float*>(bytes), size / sizeof(float)});
  };
  device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (device_ == 0) {
    failure_ = SDL_GetError();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return;
  }
  SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
  if (device_ == 0) return;
  SDL_CloseAudioDevice(device_);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::play(std::span<const Cue> cues, bool is_muted) {
  if (device_ == 0) return;
  SDL_LockAudioDevice(device_);
  mixer_.set_muted(is_muted);
  for (const Cue& cue : cues) mixer_.play(cue);
  SDL_UnlockAudioDevice(device_);
}

}  // namespace zombeesh
