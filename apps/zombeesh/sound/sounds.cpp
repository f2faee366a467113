// A sound is a sum of tones and filtered noise. Each part glides from one frequency to another
// while it dies away.
#include "zombeesh/sound/sounds.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/random.hpp"

namespace zombeesh {
namespace {

enum class Timbre : std::uint8_t {
  sine,
  brass,   ///< The first harmonics of a sawtooth.
  rumble,  ///< Noise below the frequency.
  hiss,    ///< Noise round the frequency.
};

// Times are in seconds.
struct Part {
  Timbre timbre;
  double start, length;
  double from_hz, to_hz;
  double gain = 1;
  /// It falls by a factor of e this many times over its length. A held note has about 1.
  double decay = 5;
  double attack = 0.002;
};

struct Recipe {
  /// The finished clip is scaled to this peak.
  double peak;
  double interval;
  std::vector<Part> parts;
};

// Semitones are counted from middle C.
Part note(Timbre timbre, double start, double length, int semitone) {
  const double hz = 261.63 * std::exp2(semitone / 12.0);
  return {timbre, start, length, hz, hz, 1, timbre == Timbre::sine ? 4.0 : 1.5, 0.008};
}

Recipe recipe_for(Sound sound) {
  using enum Timbre;
  switch (sound) {
    case Sound::shot:
      return {0.3,
              0.06,
              {{hiss, 0, 0.05, 3600, 1800},
               {rumble, 0, 0.2, 1500, 250, 2},
               {sine, 0, 0.07, 210, 70, 0.5}}};
    case Sound::shell_fired:
      return {0.3, 0.16, {{sine, 0, 0.22, 260, 75}, {rumble, 0, 0.16, 900, 200, 2}}};
    case Sound::wound:
      return {0.1, 0.1, {{hiss, 0, 0.07, 900, 350, 3}, {sine, 0, 0.06, 170, 90, 0.6}}};
    case Sound::ricochet:
      return {0.12, 0.2, {{hiss, 0, 0.03, 5000, 3000, 2}, {sine, 0.01, 0.2, 3100, 1500, 0.5}}};
    case Sound::blast:
      return {0.55,
              0.2,
              {{hiss, 0, 0.12, 2500, 600, 0.7},
               {rumble, 0, 1.2, 900, 70, 4},
               {sine, 0, 0.5, 110, 35, 0.6}}};
    case Sound::bite:
      return {0.13,
              0.15,
              {{hiss, 0, 0.05, 1500, 700},
               {hiss, 0.05, 0.09, 1100, 400},
               {sine, 0, 0.08, 140, 100, 0.2}}};
    case Sound::zombie_died:
      return {
          0.1, 0.3, {{brass, 0, 0.45, 115, 62, 1, 2, 0.05}, {hiss, 0, 0.4, 600, 300, 5, 2, 0.05}}};
    case Sound::soldier_died:
      return {0.25,
              0.4,
              {{brass, 0, 0.5, 420, 190, 1, 2, 0.03}, {hiss, 0, 0.3, 1400, 800, 2, 3, 0.03}}};
    case Sound::building_fell:
      return {0.35,
              0.35,
              {{rumble, 0, 0.9, 500, 90, 3, 4, 0.02},
               {hiss, 0, 0.12, 1700, 900},
               {hiss, 0.14, 0.12, 1300, 700, 0.8},
               {hiss, 0.33, 0.15, 1000, 500, 0.6}}};
    case Sound::built:
      return {0.3,
              0.12,
              {{sine, 0, 0.09, 330, 240},
               {hiss, 0, 0.03, 2200, 1500, 2},
               {sine, 0.11, 0.12, 400, 290},
               {hiss, 0.11, 0.03, 2600, 1700, 2}}};
    case Sound::crate_taken:
      return {0.25, 0.15, {note(sine, 0, 0.15, 23), note(sine, 0.08, 0.4, 28)}};
    case Sound::move_order:
      return {0.18, 0.08, {note(sine, 0, 0.07, 12), note(sine, 0.055, 0.1, 19)}};
    case Sound::attack_order:
      return {0.2, 0.08, {note(brass, 0, 0.07, 7), note(brass, 0.08, 0.13, 7)}};
    case Sound::error:
      return {0.18, 0.25, {note(brass, 0, 0.09, -10), note(brass, 0.11, 0.16, -14)}};
    case Sound::wave_began:
      return {0.35,
              2,
              {{brass, 0, 0.7, 280, 470, 1, 0.3, 0.1},
               {brass, 0.7, 0.7, 280, 470, 1, 0.3, 0.1},
               {brass, 1.4, 1.1, 280, 520, 1, 1, 0.1}}};
    case Sound::wave_beaten:
      return {
          0.3, 1, {note(sine, 0, 0.4, 7), note(sine, 0.12, 0.4, 12), note(sine, 0.24, 0.8, 16)}};
    case Sound::victory:
      return {0.5,
              2,
              {note(brass, 0, 0.2, 0), note(brass, 0.2, 0.2, 4), note(brass, 0.4, 0.2, 7),
               note(brass, 0.6, 1.6, 12), note(brass, 0.6, 1.6, 4), note(brass, 0.6, 1.6, -5)}};
    case Sound::defeat:
      return {0.45,
              2,
              {note(brass, 0, 0.5, -5), note(brass, 0.5, 0.5, -6), note(brass, 1, 0.5, -7),
               note(brass, 1.5, 1.6, -9), note(brass, 1.5, 1.6, -24)}};
  }
  return {};
}

class Oscillator {
 public:
  explicit Oscillator(std::uint64_t seed) : random_(seed) {}

  double next(Timbre timbre, double hz) {
    const double step = 2 * std::numbers::pi * hz / sample_rate;
    phase_ += step;
    if (timbre == Timbre::sine) return std::sin(phase_);
    if (timbre == Timbre::brass) {
      double sum = 0;
      for (int harmonic = 1; harmonic <= 6; ++harmonic)
        sum += std::sin(harmonic * phase_) / harmonic;
      return sum;
    }
    // Chamberlin's state-variable filter, which is stable up to a sixth of the sample rate.
    low_ += step * band_;
    band_ += step * (random_.between(-1, 1) - low_ - band_);
    return timbre == Timbre::rumble ? low_ : band_;
  }

 private:
  surefoot::app::Random random_;
  double phase_ = 0, low_ = 0, band_ = 0;
};

void add_part(std::vector<float>& samples, const Part& part) {
  const auto first = static_cast<std::size_t>(part.start * sample_rate);
  const auto count = static_cast<std::size_t>(part.length * sample_rate);
  samples.resize(std::max(samples.size(), first + count + 1));
  Oscillator oscillator(first + count);
  for (std::size_t i = 0; i < count; ++i) {
    const double done = static_cast<double>(i) / static_cast<double>(count);
    // It fades out over its last fifth.
    const double ramp = std::min({done * part.length / part.attack, (1 - done) * 5, 1.0});
    const double hz = part.from_hz * std::pow(part.to_hz / part.from_hz, done);
    samples[first + i] += static_cast<float>(part.gain * ramp * std::exp(-part.decay * done) *
                                             oscillator.next(part.timbre, hz));
  }
}

}  // namespace

Clip synthesize(Sound sound) {
  const Recipe recipe = recipe_for(sound);
  Clip clip = {{}, recipe.interval};
  for (const Part& part : recipe.parts) add_part(clip.samples, part);
  float peak = 0;
  for (const float sample : clip.samples) peak = std::max(peak, std::abs(sample));
  for (float& sample : clip.samples) sample *= static_cast<float>(recipe.peak) / peak;
  return clip;
}

}  // namespace zombeesh
