// Synthesis, placement and mixing, none of which needs an audio device.
#include <cmath>
#include <numbers>
#include <set>

#include "zombeesh/field.hpp"
#include "zombeesh/sound/mixer.hpp"
#include "zombeesh/window/ui_state.hpp"

namespace zombeesh::test {
namespace {

using Samples = std::vector<float>;
constexpr Box2 view = {{0, 0}, {60, 26}};

double peak_of(std::span<const float> samples) {
  float peak = 0;
  for (const float sample : samples) peak = std::max(peak, std::abs(sample));
  return peak;
}

// The root mean square of every `stride`th sample.
double level_of(std::span<const float> samples, std::size_t stride = 1) {
  double sum = 0, count = 0;
  for (std::size_t i = 0; i < samples.size(); i += stride, ++count) sum += samples[i] * samples[i];
  return std::sqrt(sum / count);
}

// One term of the Fourier transform.
double strength_at(const Samples& samples, double hz) {
  Vec2 sum;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double phase = 2 * std::numbers::pi * hz * static_cast<double>(i) / sample_rate;
    sum += Vec2{std::cos(phase), std::sin(phase)} * samples[i];
  }
  return length(sum);
}

// Mixes for some ticks, with the same cues in each.
Samples mixed(Mixer& mixer, Tick ticks, const std::vector<Cue>& cues = {}) {
  constexpr std::size_t block = 2 * sample_rate / second;
  Samples stereo(block * ticks);
  for (Tick i = 0; i < ticks; ++i) {
    for (const Cue& cue : cues) mixer.play(cue);
    mixer.mix(std::span(stereo).subspan(block * i, block));
  }
  return stereo;
}

TEST(Sounds, EachIsAudibleAndNeitherClipsNorClicks) {
  std::set<Samples> all;
  for (int i = 0; i < sound_count; ++i) {
    SCOPED_TRACE(i);
    const Samples samples = synthesize(static_cast<Sound>(i)).samples;
    ASSERT_GT(samples.size(), sample_rate / 20U);
    EXPECT_GT(level_of(samples), 0.01);
    EXPECT_LT(peak_of(samples), Mixer::ceiling);
    EXPECT_EQ(samples.front(), 0);
    EXPECT_LT(peak_of(std::span(samples).last(10)), 0.002);
    EXPECT_LT(strength_at(samples, 0) / static_cast<double>(samples.size()), 0.005)
        << "it is off centre";
    all.insert(samples);
  }
  EXPECT_EQ(std::ssize(all), sound_count);
}

TEST(Sounds, ABlastIsDeepAndTheFanfareIsInTune) {
  const Samples blast = synthesize(Sound::blast).samples, tune = synthesize(Sound::victory).samples;
  EXPECT_GT(strength_at(blast, 90), 10 * strength_at(blast, 5000));
  EXPECT_GT(strength_at(tune, 523.25), 10 * strength_at(tune, 554.37));  // C, and not C sharp.
}

TEST(Sounds, AShotIsHeardWhereItIsSeen) {
  const auto cue_at = [](Vec2 at, const Box2& seen = view) {
    return cue_for({GameEvent::Kind::shot, at}, seen);
  };
  Mixer mixer;
  const auto left_over_right = [&](Vec2 at) {
    mixer.play(*cue_at(at));
    const Samples stereo = mixed(mixer, second);
    return level_of(stereo, 2) / level_of(std::span(stereo).subspan(1), 2);
  };
  EXPECT_GT(left_over_right({2, 13}), 2);
  EXPECT_NEAR(left_over_right({30, 13}), 1, 1e-6);
  EXPECT_LT(left_over_right({65, 13}), 0.5);

  EXPECT_EQ(cue_at({30, 13})->gain, 1);
  EXPECT_LT(cue_at({30, 41})->gain, 0.5);
  EXPECT_LT(cue_at({30, 13}, {{0, 0}, {300, 130}})->gain, 0.5);
  EXPECT_FALSE(cue_at({30, 60}));
  EXPECT_EQ(cue_for({GameEvent::Kind::wave_began, {900, 900}}, view)->gain, 1);
}

TEST(Sounds, TwoHundredShootersAreLouderThanOneButDoNotDeafen) {
  Mixer mixer;
  mixer.play({Sound::shot});
  const double one = level_of(mixed(mixer, spec(Weapon::rifle).reload));
  const double many =
      level_of(mixed(mixer, 3 * second, std::vector(200, Cue{Sound::shot, 1, 0, true})));
  EXPECT_GT(many, 1.5 * one);
  EXPECT_LT(many, 4 * one);
}

TEST(Sounds, EverythingAtOnceInOneEarDoesNotClip) {
  std::vector<Cue> cues(std::size_t{50} * sound_count);
  for (std::size_t i = 0; i < cues.size(); ++i) {
    cues[i] = {static_cast<Sound>(i % sound_count), 1, -1};
  }
  Mixer mixer;
  const Samples stereo = mixed(mixer, 5 * second, cues);
  EXPECT_NEAR(peak_of(stereo), Mixer::ceiling, 1e-6);
  // A clipped wave would stay at the ceiling.
  const auto at_ceiling = [](float sample) { return std::abs(sample) > 0.999 * Mixer::ceiling; };
  EXPECT_LT(std::ranges::count_if(stereo, at_ceiling), std::ssize(stereo) / 1000);
  mixed(mixer, 4 * second);
  EXPECT_EQ(peak_of(mixed(mixer, 1)), 0);
}

TEST(Sounds, TheNearestOfManyIsTheOneHeard) {
  Mixer mixer;
  const Samples stereo =
      mixed(mixer, 1, {{Sound::shot, 0.1, 1}, {Sound::shot, 1, -1}, {Sound::shot, 0.2, 1}});
  EXPECT_GT(level_of(stereo, 2), 0.01);
  EXPECT_EQ(level_of(std::span(stereo).subspan(1), 2), 0);
}

TEST(Sounds, MutingSilencesWhatIsPlaying) {
  Mixer mixer;
  ASSERT_GT(peak_of(mixed(mixer, 10, {{Sound::wave_began}})), 0.1);
  mixer.set_muted(true);
  mixed(mixer, 1);
  EXPECT_EQ(peak_of(mixed(mixer, 10, {{Sound::blast}})), 0);
  mixer.set_muted(false);
  EXPECT_GT(peak_of(mixed(mixer, 20, {{Sound::blast}})), 0.1);
}

TEST(Sounds, AGameIsHeardFromItsAlarmToItsEnd) {
  for (const bool is_armed : {true, false}) {
    Terrain terrain = open_field();
    terrain.lairs = {{20, 32}};
    const std::unique_ptr<Game> game = quiet_game(terrain);
    if (is_armed) {
      game->progress.wave = wave_count;
      spawn_building(*game, BuildingKind::mortar, {43, 28});
      spawn_building(*game, BuildingKind::tower, {43, 31});
      spawn_zombie(*game, ZombieKind::brute, {30, 32});
    } else {
      game->progress.next_wave_at = 1;
      game->healths[game->base].points = 1;
      game->healths[game->base].regenerates_at = max_amount;
    }
    UiState ui(Match(Session(*game, {}), false), {}, {}, Layout::design_size);
    ui.give(Upgrade{});
    ui.give(Halt{});
    for (Tick i = 0; i < 60 * second; ++i) ui.advance(tick_seconds);
    std::set<Sound> heard;
    for (const Cue& cue : ui.cues) heard.insert(cue.sound);
    using enum Sound;
    for (const Sound sound :
         is_armed ? std::vector{built, error, shot, shell_fired, wound, blast, zombie_died}
                  : std::vector{wave_began, bite, building_fell}) {
      EXPECT_TRUE(heard.contains(sound)) << static_cast<int>(sound);
    }
    EXPECT_EQ(ui.cues.back().sound, is_armed ? victory : defeat);
  }
}

}  // namespace
}  // namespace zombeesh::test
