// Real games on the bundled maps, with nothing shortened.
#include "zombeesh/field.hpp"
#include "zombeesh/files/match.hpp"

namespace zombeesh::test {
namespace {

Match played_out(const char* name, Difficulty difficulty, bool scripted) {
  const Map map = open_map(name);
  Match match(Session(*new_game(map.terrain, difficulty, 1), map.source), scripted);
  while (!match.has_ended() && match.game().progress.now < 40 * 60 * second) match.tick();
  return match;
}

TEST(WholeGame, APlayerWhoBuildsAndFightsWins) {
  const Match match = played_out("valley", Difficulty::normal, true);
  const Progress& progress = match.game().progress;
  EXPECT_EQ(progress.outcome, Outcome::victory);
  int all_zombies = 0;
  for (const WaveSpec& wave : wave_specs) all_zombies += wave.zombies;
  EXPECT_EQ(progress.kills, all_zombies);
  EXPECT_GT(progress.now, 17 * 60 * second);
}

TEST(WholeGame, APlayerWhoDoesNothingLoses) {
  for (const char* name : bundled_maps) {
    for (const Difficulty difficulty : {Difficulty::easy, Difficulty::normal}) {
      const Match match = played_out(name, difficulty, false);
      EXPECT_EQ(match.game().progress.outcome, Outcome::defeat) << name;
      EXPECT_LE(match.game().progress.wave, 5) << name;
    }
  }
}

}  // namespace
}  // namespace zombeesh::test
