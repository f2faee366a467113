#include "zombeesh/sound/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace zombeesh {
namespace {

// More than the clips' lengths and intervals allow.
constexpr std::size_t max_voices = 128;
// A cue that would start later than this, in seconds, would not match the picture.
constexpr double longest_wait = 0.06;
// For each sample: the limiter recovers in half a second, and muting takes 10 ms.
constexpr float recovery = 2.0F / sample_rate, muting = 100.0F / sample_rate;

}  // namespace

Mixer::Mixer() {
  for (int i = 0; i < sound_count; ++i) channels_[i].clip = synthesize(static_cast<Sound>(i));
  voices_.reserve(max_voices);
}

void Mixer::play(const Cue& cue) {
  Channel& channel = channels_[static_cast<int>(cue.sound)];
  if (is_muted_ || channel.rest > longest_wait) return;
  if (!channel.waiting || cue.gain > channel.waiting->gain) channel.waiting = cue;
}

void Mixer::start_voice(Channel& channel) {
  const Cue cue = *std::exchange(channel.waiting, std::nullopt);
  // Even intervals would turn gunfire into a buzz.
  channel.rest = channel.clip.interval * random_.between(0.6, 1.4);
  // The square roots keep the power the same at any pan.
  voices_.push_back({.samples = channel.clip.samples,
                     .position = 0,
                     .speed = cue.varies ? random_.between(0.88, 1.12) : 1,
                     .left = static_cast<float>(cue.gain * std::sqrt((1 - cue.pan) / 2)),
                     .right = static_cast<float>(cue.gain * std::sqrt((1 + cue.pan) / 2))});
}

void Mixer::mix(std::span<float> stereo) {
  for (Channel& channel : channels_) {
    if (channel.waiting && channel.rest <= 0 && voices_.size() < max_voices) start_voice(channel);
    channel.rest -= static_cast<double>(stereo.size()) / 2 / sample_rate;
  }
  const auto has_ended = [](const Voice& voice) {
    return voice.position + 1 >= static_cast<double>(voice.samples.size());
  };
  std::fill(stereo.begin(), stereo.end(), 0.0F);
  for (Voice& voice : voices_) {
    for (std::size_t i = 0; i + 1 < stereo.size() && !has_ended(voice); i += 2) {
      const auto whole = static_cast<std::size_t>(voice.position);
      const auto fraction = static_cast<float>(voice.position - static_cast<double>(whole));
      const float sample = std::lerp(voice.samples[whole], voice.samples[whole + 1], fraction);
      stereo[i] += sample * voice.left;
      stereo[i + 1] += sample * voice.right;
      voice.position += voice.speed;
    }
  }
  std::erase_if(voices_, has_ended);
  limit(stereo);
}

void Mixer::limit(std::span<float> stereo) {
  for (std::size_t i = 0; i + 1 < stereo.size(); i += 2) {
    gain_ = std::clamp(gain_ + (is_muted_ ? -muting : recovery), 0.0F, 1.0F);
    const float peak = std::max(std::abs(stereo[i]), std::abs(stereo[i + 1]));
    if (peak * gain_ > ceiling) gain_ = ceiling / peak;
    stereo[i] *= gain_;
    stereo[i + 1] *= gain_;
  }
}

}  // namespace zombeesh
