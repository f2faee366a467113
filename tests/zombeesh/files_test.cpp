#include "common/files.hpp"
#include "support/scratch_files.hpp"
#include "support/stored_bytes.hpp"
#include "zombeesh/field.hpp"
#include "zombeesh/files/match.hpp"
#include "zombeesh/files/records.hpp"

namespace zombeesh::test {
namespace {

namespace fs = std::filesystem;

std::string bytes_of(const fs::path& file) { return surefoot::app::read_bytes(file, 16); }

// Recomputes the checksum, so that damage reaches the checks behind it.
std::string resealed(std::string bytes) {
  if (bytes.size() < 28) return bytes;
  if (bytes[8] == 1) {  // Format 1.
    const std::uint64_t sum = fnv1a({bytes.data(), bytes.size() - 8});
    std::memcpy(&bytes[bytes.size() - 8], &sum, 8);
    return bytes;
  }
  const auto raw = as_bytes(std::span(bytes));
  std::memcpy(bytes.data(), surefoot::test::resealed({raw.begin(), raw.end()}).data(),
              bytes.size());
  return bytes;
}

// A fight with something of every kind in it.
Match skirmish() {
  const std::unique_ptr<Game> game =
      new_game({{48, 32, Ground::open}, {30, 14}, {{1, 16}}, {{14, 14}}}, Difficulty::hard, 5);
  game->progress.scrap = 3000;
  game->progress.wave = 4;
  game->progress.next_wave_at = 1;
  for (int row = 0; row < 32; ++row)
    apply(*game, Build{row == 5 ? BuildingKind::gate : BuildingKind::fence, {22, row}});
  apply(*game, Build{BuildingKind::mortar, {26, 10}});
  apply(*game, Build{BuildingKind::tower, {23, 16}});
  apply(*game, Build{BuildingKind::barracks, {40, 4}});
  return {Session(*game, {"no such map.tmx", 7, {1, 2}, 16}), true};
}

void run_for(Match& match, int seconds) {
  for (Tick left = seconds * second; left > 0; --left) match.tick();
}

fs::path sample(int version, const std::string& extension) {
  return fs::path(SAMPLES_FOLDER) / ("version-" + std::to_string(version) + extension);
}

std::vector<OrderKind> order_kinds(const Game& game, Entity soldier) {
  std::vector<OrderKind> kinds;
  for (const HeldOrder& order : orders_of(game, soldier)) kinds.push_back(order.kind);
  return kinds;
}

// Four soldiers in a corner get queues of every kind of order, and a fifth defends the base.
Session session_with_orders(SavedUi& saved_ui) {
  const std::unique_ptr<Game> game = quiet_game({{48, 32, Ground::open}, {30, 14}, {{1, 16}}, {}});
  std::vector<Entity> squad;
  each_cell({4, 28}, {7, 28}, [&](Cell cell) {
    squad.push_back(spawn_soldier(*game, SoldierKind::rifleman, center_of(cell)));
  });
  saved_ui.selection = squad;
  saved_ui.selection.push_back(spawn_soldier(*game, SoldierKind::grenadier, {32, 20}));
  spawn_zombie(*game, ZombieKind::walker, {32, 13.6});
  const Entity barrel = spawn_building(*game, BuildingKind::barrel, {4, 2});
  Session session(*game, {"no such map.tmx", 7, {1, 2}, 16});
  session.give(Move{{squad[0], squad[1]}, {20, 28}});
  session.give(AttackMove{squad, {14, 16}, true});
  session.give(Attack{{squad[0], squad[3]}, barrel, true});
  session.give(Move{squad, {8, 24}, true});
  for (Tick left = 2 * second; left > 0; --left) session.tick();
  return session;
}

// `soldiers` are the five of that session, in a game at its end.
void expect_its_orders(const Game& game, const std::vector<Entity>& soldiers) {
  using enum OrderKind;
  ASSERT_EQ(soldiers.size(), 5U);
  EXPECT_EQ(order_kinds(game, soldiers[0]), (std::vector{move, attack_move, attack, move}));
  EXPECT_EQ(order_kinds(game, soldiers[2]), (std::vector{attack_move, move}));
  EXPECT_EQ(order_kinds(game, soldiers[4]), std::vector{defend});
  EXPECT_EQ(orders_of(game, soldiers[3]).at(0).goal, (Vec2{14, 16}));
  EXPECT_EQ(orders_of(game, soldiers[3]).at(1).target, game.building_at.get({4, 2}, {}));
  EXPECT_LT(distance(game.soldiers[soldiers[4]].post.value(), {32, 20}), 0.01);
}

class Files : public surefoot::test::ScratchFiles {
 protected:
  std::string failure_to_load(const std::string& bytes) {
    return failure_of([&] { Session::load(write("bad.save", bytes), saved_ui); });
  }

  const fs::path save = folder / "game.save", replay = folder / "game.replay";
  const fs::path sample_save = sample(1, ".save");
  const fs::path sample_replay = sample(1, ".replay");
  SavedUi saved_ui;
};

TEST_F(Files, ALoadedGamePlaysOnExactlyAsTheSavedOne) {
  Match original = skirmish();
  for (int round = 0; round < 4; ++round) {
    run_for(original, 4);
    const std::uint64_t before = state_hash(original.game());
    const Entity base = original.game().base;
    original.session()->save(save, {{3, 4}, 25, {base}, {{{}, {base}}}});
    Match loaded(Session::load(save, saved_ui), true);
    EXPECT_EQ(state_hash(original.game()), before);
    EXPECT_EQ(state_hash(loaded.game()), before);
    EXPECT_EQ(saved_ui.camera, (Vec2{3, 4}));
    EXPECT_EQ(saved_ui.groups[1], std::vector{loaded.game().base});
    run_for(original, 3);
    run_for(loaded, 3);
    EXPECT_NE(state_hash(loaded.game()), before);
    EXPECT_EQ(state_hash(loaded.game()), state_hash(original.game()));
  }
  EXPECT_GT(original.game().progress.kills, 20);
}

TEST_F(Files, AReplayEndsInTheSameHashOnEveryInstructionSet) {
  Match match = skirmish();
  run_for(match, 10);
  match.session()->save(save, {});
  run_for(match, 10);
  ASSERT_EQ(match.give(Demolish{match.game().building_at.get({22, 0}, {})}), "");
  match.session()->preview_routes();  // As in a pause. The replay does not.
  run_for(match, 2);
  write_replay(replay, match.session()->replay());

  const auto ends_well = [](const Replay& recorded) {
    Playback playback(recorded);
    while (!playback.has_ended()) playback.tick();
    return playback.matches();
  };
  Replay recorded = read_replay(replay);
  EXPECT_EQ(recorded.hash, state_hash(match.game()));
  EXPECT_TRUE(ends_well(recorded));
  const surefoot::Simd usual = surefoot::simd();
  surefoot::set_simd(surefoot::Simd::scalar);
  EXPECT_TRUE(ends_well(recorded));
  surefoot::set_simd(usual);
  recorded.steps.erase(recorded.steps.begin());
  EXPECT_FALSE(ends_well(recorded));
}

TEST_F(Files, AReplayFromAnotherSimulationSaysSo) {
  Replay recorded = skirmish().session()->replay();
  EXPECT_EQ(Playback(recorded).version_warning(), "");
  recorded.simulation = 999;
  write_replay(replay, recorded);
  EXPECT_TRUE(mentions(Playback(read_replay(replay)).version_warning(), "simulation version 999"));
}

TEST_F(Files, DamagedSavesAreRefusedWithTheReason) {
  skirmish().session()->save(save, {});
  for (const std::string& good : {bytes_of(sample_save), bytes_of(save)}) {
    std::string flipped = good;
    flipped[good.size() / 2] ^= 1;
    EXPECT_TRUE(mentions(failure_to_load(flipped), "checksum is wrong"));
    for (std::size_t size = 0; size < 40; ++size) {
      EXPECT_TRUE(mentions(failure_to_load(good.substr(0, size)), "bad.save: "));
      EXPECT_TRUE(mentions(failure_to_load(good.substr(0, good.size() - size - 1)), "bad.save: "));
    }
    EXPECT_TRUE(mentions(failure_to_load(resealed(good.substr(0, 3000))), "it is damaged: byte"));
    EXPECT_TRUE(mentions(failure_to_load(resealed(good + "more")), "what follows the end"));
  }
  std::string later = bytes_of(save);
  later[8] = 99;
  EXPECT_TRUE(mentions(failure_to_load(resealed(later)), "a later release"));
  EXPECT_TRUE(mentions(failure_to_load(""), "it is not a Zombeesh save"));
  EXPECT_TRUE(mentions(failure_to_load(bytes_of(sample_replay)), "it is not a Zombeesh save"));
}

TEST_F(Files, WhateverPassesTheChecksCanBePlayed) {
  surefoot::test::Random random(1);
  int refused = 0, played = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const bool is_replay = trial % 4 == 0;
    const std::string good =
        bytes_of(sample(trial < 400 ? 1 : format_version, is_replay ? ".replay" : ".save"));
    const fs::path file = write("mutant", resealed(mutated(good, random, 12)));
    const std::string failure = failure_of([&] {
      Match match = is_replay ? Match(Playback(read_replay(file)))
                              : Match(Session::load(file, saved_ui), true);
      run_for(match, 1);
    });
    EXPECT_TRUE(failure.empty() || failure.starts_with(file.string())) << failure;
    ++(failure.empty() ? played : refused);
  }
  EXPECT_GT(refused, 40);
  EXPECT_GT(played, 50);
}

TEST_F(Files, AFailedSaveLeavesTheOldFileAndTheGame) {
  Match match = skirmish();
  match.session()->save(save, {});
  const fs::path old = folder / "old";
  fs::create_hard_link(save, old);
  const std::string before = bytes_of(save);
  run_for(match, 1);
  const Game* game = &match.game();
  EXPECT_TRUE(mentions(failure_of([&] { match.session()->save(folder / "no" / "such", {}); }),
                       "cannot write"));
  EXPECT_EQ(&match.game(), game);
  // The old file is never written to: a complete new file replaces it.
  match.session()->save(save, {});
  EXPECT_EQ(bytes_of(old), before);
  EXPECT_NE(bytes_of(save), before);
}

// Never regenerate the samples: they stand for the files that players have.
TEST_F(Files, Version1StillOpensWhole) {
  Match match(Session::load(sample_save, saved_ui), true);
  const Game& game = match.game();
  EXPECT_EQ(game.progress.now, 141);
  EXPECT_EQ(game.progress.difficulty, Difficulty::hard);
  EXPECT_EQ(game.progress.wave, 5);
  EXPECT_EQ(game.progress.scrap, 1763);
  EXPECT_EQ(game.progress.upgrades, 1);
  EXPECT_EQ(game.progress.kills, 36);
  EXPECT_EQ(zombies_left(game), 664);
  EXPECT_EQ((std::vector{game.zombies.size(), game.soldiers.size(), game.buildings.size(),
                         game.crates.size(), game.bullets.size(), game.shells.size()}),
            (std::vector<std::size_t>{296, 6, 36, 4, 5, 1}));
  const Building& barracks = game.buildings[game.building_at.get({40, 4}, {})];
  EXPECT_EQ(barracks.queue, std::vector(3, SoldierKind::grenadier));
  EXPECT_EQ(barracks.rally, (Vec2{36, 8}));
  EXPECT_EQ(order_kinds(game, saved_ui.selection.at(0)), std::vector{OrderKind::move});
  EXPECT_EQ(orders_of(game, saved_ui.selection.at(0)).at(0).goal, (Vec2{44.5, 27.5}));
  EXPECT_EQ(saved_ui.groups[1].size(), 6U);
  EXPECT_EQ(saved_ui.zoom, 20);
  EXPECT_EQ(saved_ui.ruins.at(0).corner, (Cell{22, 31}));
  EXPECT_EQ(match.map().file, "no such map.tmx");
  const int kills = game.progress.kills;
  run_for(match, 10);
  EXPECT_GT(match.game().progress.kills, kills);

  const Replay recorded = read_replay(sample_replay);
  EXPECT_EQ(recorded.simulation, 1U);
  EXPECT_EQ(recorded.steps.size(), 13U);
  EXPECT_EQ(recorded.end, 141);

  Playback playback(recorded);
  EXPECT_TRUE(mentions(playback.version_warning(), "rules version 1"));
  while (!playback.has_ended()) playback.tick();
  EXPECT_GT(playback.game().progress.kills, 0);
  EXPECT_EQ(order_kinds(playback.game(), saved_ui.selection.at(0)), std::vector{OrderKind::move});
}

// Its soldiers are laid out as in format 1. Two move, one attacks a brute, one a barrel, one a
// zombie that has just died, and the last stands.
TEST_F(Files, Version2StillOpensAndItsOrdersAreCarriedOut) {
  Match match(Session::load(sample(2, ".save"), saved_ui), false);
  const Game& game = match.game();
  const std::vector<Entity> soldiers = saved_ui.selection;
  ASSERT_EQ(soldiers.size(), 6U);
  const Vec2 goal = orders_of(game, soldiers[0]).at(0).goal;
  EXPECT_LT(distance(goal, {44.5, 3.5}), 1.1);
  const Entity brute = orders_of(game, soldiers[2]).at(0).target;
  EXPECT_EQ(game.zombies[brute].kind, ZombieKind::brute);
  const Entity barrel = orders_of(game, soldiers[3]).at(0).target;
  EXPECT_EQ(game.buildings[barrel].kind, BuildingKind::barrel);
  EXPECT_TRUE(orders_of(game, soldiers[4]).empty());
  EXPECT_TRUE(orders_of(game, soldiers[5]).empty());
  run_for(match, 10);
  EXPECT_LT(distance(game.transforms[soldiers[0]].position, goal), 1);
  EXPECT_FALSE(game.entities.alive(barrel));

  Playback playback(read_replay(sample(2, ".replay")));
  EXPECT_EQ(playback.replay().steps.size(), 5U);
  playback.tick();
  EXPECT_EQ(orders_of(playback.game(), soldiers[1]).at(0).goal, (Vec2{44.5, 3.5}));
  EXPECT_EQ(orders_of(playback.game(), soldiers[2]).at(0).target, brute);
}

TEST_F(Files, Version3StillOpensWithQueuesAndPosts) {
  const Session loaded = Session::load(sample(3, ".save"), saved_ui);
  expect_its_orders(loaded.game(), saved_ui.selection);
  Playback playback(read_replay(sample(3, ".replay")));
  while (!playback.has_ended()) playback.tick();
  expect_its_orders(playback.game(), saved_ui.selection);
}

// Writes the samples of the newest version; see docs/file-formats.md. Never for a released one.
TEST_F(Files, DISABLED_WritesSamples) {
  Session session = session_with_orders(saved_ui);
  session.save(sample(format_version, ".save"), saved_ui);
  write_replay(sample(format_version, ".replay"), session.replay());
}

TEST_F(Files, QueuesAndDefenceSurviveASaveAndAReplay) {
  Match match(session_with_orders(saved_ui), false);
  match.session()->save(save, saved_ui);
  Match loaded(Session::load(save, saved_ui), false);
  expect_its_orders(loaded.game(), saved_ui.selection);
  run_for(match, 30);
  run_for(loaded, 30);
  EXPECT_EQ(state_hash(loaded.game()), state_hash(match.game()));
  EXPECT_TRUE(loaded.game().zombies.empty());
  EXPECT_FALSE(loaded.game().building_at.get({4, 2}, {}));
  EXPECT_LT(distance(loaded.game().transforms[saved_ui.selection[0]].position, {8, 24}), 3);

  write_replay(replay, match.session()->replay());
  Playback playback(read_replay(replay));
  while (!playback.has_ended()) playback.tick();
  EXPECT_TRUE(playback.matches());
}

TEST_F(Files, ImpossibleOrdersAreRefused) {
  Archive good;
  write_state(good, session_with_orders(saved_ui).game());
  const Entity soldier = saved_ui.selection[0], nobody = {999, 1};
  const auto failure_with = [&](const OrderRecord& order, int times = 1) {
    Archive read(good.bytes(), "good"), written;
    GameRecord record;
    transfer(read, record);
    record.orders.insert(record.orders.end(), times, order);
    transfer(written, record);
    Archive bad(written.bytes(), "bad");
    return failure_of([&] { read_state(bad); });
  };
  EXPECT_EQ(failure_with({{}, {soldier}}), "");
  EXPECT_TRUE(mentions(failure_with({{}, {nobody}}), "an order's soldier"));
  EXPECT_TRUE(mentions(failure_with({{}, {soldier}}, max_saved_orders), "a soldier's orders"));
  for (const Entity target : {soldier, nobody, Entity{}}) {
    EXPECT_TRUE(
        mentions(failure_with({{OrderKind::attack, {}, target}, {soldier}}), "an order's target"));
  }
}

}  // namespace
}  // namespace zombeesh::test
