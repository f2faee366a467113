// Stored snapshots: the kept samples, other levels, and bytes that are damaged or forged.
#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>
#include <surefoot/log.hpp>

#include "base/bytes.hpp"
#include "base/checksum.hpp"
#include "movement/body_clock.hpp"
#include "shapes/shared.hpp"
#include "snapshot/stored_memory.hpp"
#include "support/history.hpp"
#include "support/in_plane.hpp"
#include "support/stored_bytes.hpp"

namespace surefoot::test {
namespace {

constexpr std::size_t format_offset = 8, simulation_offset = 20;
constexpr double dt = 1.0 / 60;

template <int D>
std::string sample_file(const char* name, std::uint32_t version) {
  return SAMPLES "/version-" + std::to_string(version) + "-" + name + (D == 2 ? "-2d" : "-3d") +
         ".snapshot";
}

std::uint32_t written_version() {
  return detail::value_at<std::uint32_t>(&stored(World3()).at(format_offset));
}

template <int D>
Bytes sample(const char* name, std::uint32_t version = written_version()) {
  return bytes_of_file(sample_file<D>(name, version));
}

template <int D>
Vec<D> at(double x, double height) {
  return test::in_plane<D>(x, D == 2 ? -height : height);
}

// The samples "lift" are of this: a rider who has just been lifted into a trigger, a bullet that is
// gone, and in 2D a dug tile and two units.
template <int D>
void set_the_lift_scene(History<D>& game) {
  auto& world = game.world;
  const BodyId lift = *world.add(game.props[7], {.pose = {at<D>(3, 0)}});
  CharacterDef<D> def = {.position = at<D>(3, 0.8), .gravity = 20, .user_data = 77};
  const CharacterId rider = *world.add_character(def);
  world.add(game.props[8], {.pose = {at<D>(3, 4)}, .user_data = 5, .trigger = true});
  world.add(game.props[3], {.pose = {at<D>(-6, 0)}});
  world.remove(*world.add(game.props[8]));
  for (int tick = 0; tick < 90; ++tick) {
    if (tick > 30) world.move_body(lift, {at<D>(3, (tick - 30) * 0.05)}, dt);
    world.move(rider, {}, dt);
  }
  if constexpr (D == 2) {
    world.set_tile({0, 1}, {4, 16}, tile::empty);
    for (const double y : {2.0, 3.5})
      world.add_unit({.position = {0, y}, .wanted_velocity = {1, 0}});
    world.step_crowd(dt);
  }
}

template <int D>
void write_samples() {
  History<D> lift, busy;
  set_the_lift_scene(lift);
  write_bytes(sample_file<D>("lift", written_version()), stored(lift.world));
  for (std::uint64_t turn = 0; turn < 120; ++turn) busy.play(turn);
  write_bytes(sample_file<D>("busy", written_version()), stored(busy.world));
}

// Writes the samples of the newest version; see docs/file-formats.md. Never for a released one.
TEST(Stored, DISABLED_WritesSamples) {
  write_samples<2>();
  write_samples<3>();
}

// Nothing here depends on the last bits of a move.
template <int D>
void expect_the_lift_to_go_on(const Bytes& bytes) {
  History<D> game;
  auto& world = game.world;
  const Status loaded = world.load(bytes, game.props);
  ASSERT_TRUE(loaded) << loaded.error().message;
  const BodyId lift = {1, 1}, trigger = {3, 1};
  const CharacterId rider = {{2, 1}};
  EXPECT_EQ(world.body_count(), 5U);
  EXPECT_NEAR(length(world.body_info(lift)->velocity), 3, 1e-9);
  EXPECT_EQ(world.state(rider)->ground.body, lift);
  EXPECT_EQ(*world.add(game.props[8], {.pose = {at<D>(50, 0)}}), (BodyId{5, 2}));

  const Events pending = world.collect_events();
  ASSERT_EQ(pending.size(), 1U);
  EXPECT_TRUE(pending[0].kind == EventKind::enter && pending[0].watcher == trigger);
  EXPECT_EQ(pending[0].other_data, 77U);

  const Vec<D> before = world.state(rider)->position;
  for (int tick = 90; tick < 150; ++tick) {
    world.move_body(lift, {at<D>(3, (tick - 30) * 0.05)}, dt);
    world.move(rider, {}, dt);
    if constexpr (D == 2) world.step_crowd(dt);
  }
  EXPECT_LT(distance(world.state(rider)->position, before + at<D>(0, 3)), 1e-3);
  const Events later = world.collect_events();
  ASSERT_EQ(later.size(), 3U);  // The lift has passed through too.
  EXPECT_TRUE(later[2].kind == EventKind::leave && later[2].other == rider);
  if constexpr (D == 2) {
    EXPECT_EQ(*world.tile({0, 1}, {4, 16}), tile::empty);
    UnitId units[2];
    ASSERT_EQ(world.list_units(units), 2U);
    EXPECT_LT(distance(*world.unit_position(units[1]), Vec2{61 * dt, 3.5}), 1e-2);
  }
}

TEST(Stored, SamplesOfEveryVersionGoOn) {
  for (std::uint32_t version = 1; version <= written_version(); ++version) {
    SCOPED_TRACE(version);
    expect_the_lift_to_go_on<2>(sample<2>("lift", version));
    expect_the_lift_to_go_on<3>(sample<3>("lift", version));
  }
}

TEST(Stored, OpensUnderAnotherSimulationVersion) {
  const Bytes bytes = forged(sample<3>("lift"), simulation_offset, std::uint32_t{900});
  EXPECT_EQ(*simulation_version_of(bytes), 900U);
  EXPECT_EQ(*simulation_version_of(stored(World2())), simulation_version);
  expect_the_lift_to_go_on<3>(bytes);
}

// This fails if the format changes and its version does not.
template <int D>
void expect_to_be_written_again(const Bytes& bytes) {
  History<D> game;
  ASSERT_TRUE(game.world.load(bytes, game.props));
  EXPECT_TRUE(stored(game.world) == forged(bytes, simulation_offset, simulation_version));
}

TEST(Stored, SamplesOfTheNewestVersionAreWrittenAgainAlike) {
  expect_to_be_written_again<2>(sample<2>("busy"));
  expect_to_be_written_again<3>(sample<3>("busy"));
}

// A hash of the settings that version 1 had, and of where each character stood.
template <int D>
std::uint64_t characters_of_version_1() {
  History<D> game;
  EXPECT_TRUE(game.world.load(sample<D>("busy", 1), game.props));
  Bytes bytes(1 << 16);
  detail::ByteWriter out(bytes);
  const MutedLog muted;  // Most of these handles name no character.
  for (std::uint32_t i = 0; i < 256 * 16; ++i) {
    const CharacterId id = {{i / 16, i % 16}};
    const Result<CharacterDef<D>> def = game.world.settings(id);
    if (!def) continue;
    if constexpr (D == 2) {
      out(def->size, def->nudge);
    } else {
      out(def->radius, def->height);
    }
    const Feel& feel = def->feel;
    out(def->position, def->shape, def->step, def->slope, def->gravity, def->max_fall_speed,
        def->ground_friction, def->up, def->keep_platform_velocity, def->layers, def->mask,
        def->user_data, feel.acceleration, feel.air_control, feel.jump_cut, feel.sine_jump_time,
        feel.coyote_time, feel.jump_buffer_time, feel.eye_smoothing_time);
    const CharacterState<D> state = *game.world.state(id);
    out(state.grounded, state.ground.body, state.ground.normal, state.eye_offset);
    EXPECT_EQ(def->max_push_speed, unlimited);
  }
  return detail::checksum(out.written());
}

// The hashes are those that the last build to write version 1 gave.
TEST(Stored, SamplesOfVersion1KeepTheirCharacters) {
  EXPECT_EQ(characters_of_version_1<2>(), 8285692918367674217U);
  EXPECT_EQ(characters_of_version_1<3>(), 3545515843676501966U);
}

TEST(Stored, KeepsTheSettingsAndStateThatVersion2Added) {
  World2 world, copy;
  const CharacterId id = *world.add_character({.feel = {.air_jumps = 2, .wall_jump_speed = 7},
                                               .ledge_catch = 0.25,
                                               .constant_speed = true,
                                               .pushable = true,
                                               .max_push_speed = 3});
  CharacterState2 state = *world.state(id);
  state.frame_velocity = {4, 5};
  ASSERT_TRUE(world.set_state(id, state));
  ASSERT_TRUE(copy.load(stored(world)));
  const CharacterDef2 def = *copy.settings(id);
  EXPECT_EQ(def.feel.air_jumps, 2U);
  EXPECT_EQ(def.feel.wall_jump_speed, 7);
  EXPECT_EQ(def.ledge_catch, 0.25);
  EXPECT_TRUE(def.constant_speed && def.pushable);
  EXPECT_EQ(def.max_push_speed, 3);
  EXPECT_EQ(copy.state(id)->frame_velocity, (Vec2{4, 5}));
}

// The snapshot of a world with one character, whose block of memory is replaced by `size` zeros.
Bytes with_memory(const World3& world, CharacterId id, std::uint32_t layout, std::uint32_t size) {
  const auto memory = world.state(id)->memory;
  const detail::movement::BodyClock clock;
  Bytes block(1024), replacement(8 + size), bytes = stored(world);
  detail::ByteWriter measure({}), out(block), head(replacement);
  detail::transfer_memory(measure, memory, clock);
  out(detail::memory_layout, static_cast<std::uint32_t>(measure.size()));
  detail::transfer_memory(out, memory, clock);
  head(layout, size);
  block.resize(out.size());
  const auto found = std::search(bytes.begin(), bytes.end(), block.begin(), block.end());
  const auto place = bytes.erase(found, found + std::ssize(block));
  bytes.insert(place, replacement.begin(), replacement.end());
  return resealed(bytes);
}

TEST(Stored, SkipsTheMemoryOfAnotherSolver) {
  World3 world, copy;
  world.add(Box3{{-9, -1, -9}, {9, 0, 9}});
  const CharacterId id = *world.add_character({.position = {1, 0, 2}, .user_data = 8});
  const BodyId later = *world.add(Sphere{{5, 5, 5}, 1});
  for (const std::uint32_t size : {0U, 3U, 700U}) {
    ASSERT_TRUE(copy.load(with_memory(world, id, detail::memory_layout + 1, size)));
    EXPECT_TRUE(copy.contains(later));
    EXPECT_EQ(copy.settings(id)->user_data, 8U);
    EXPECT_EQ(copy.state(id)->position, world.state(id)->position);
    EXPECT_TRUE(copy.move(id, {}, dt)->grounded);
    EXPECT_EQ(copy.load(with_memory(world, id, detail::memory_layout, size)).error().code,
              ErrorCode::bad_data);
  }
}

// A level from an older release must still be found by the name that a snapshot has for it.
TEST(Stored, EveryKindOfShapeKeepsItsFingerprint) {
  const auto sum = []<int D>(const std::vector<Shape<D>>& props) {
    WorldOf<D> world;
    for (const Shape<D>& prop : props) world.add(prop);
    const Bytes bytes = stored(world);
    constexpr std::size_t tail = 9;  // The checksum, and the flag of orders or of agents.
    return detail::checksum(
        std::span(bytes).first(bytes.size() - tail).subspan(simulation_offset + 4));
  };
  EXPECT_EQ(sum(make_props<2>()), 9521377167740645562U);
  EXPECT_EQ(sum(make_props<3>()), 3336680384413959912U);
}

TEST(Stored, TheChecksumIsXxh64) {
  const auto sum = [](std::string_view text, std::uint64_t seed) {
    return detail::checksum(std::as_bytes(std::span(text)), seed);
  };
  EXPECT_EQ(sum("", 0), 0xef46db3751d8e999);
  EXPECT_EQ(sum("The same bits on every machine, and no input breaks it.", 7), 0x60aae30487363292U);
}

TEST(Stored, ABufferThatIsTooSmallIsNotOverrun) {
  History<2> game;
  set_the_lift_scene(game);
  const std::size_t size = game.world.store({});
  for (const std::size_t room : {std::size_t{1}, std::size_t{21}, size - 8, size - 1}) {
    Bytes bytes(size, std::byte{0x55});
    EXPECT_EQ(game.world.store(std::span(bytes).first(room)), size);
    EXPECT_EQ(bytes[room], std::byte{0x55});
  }
}

TEST(Stored, RejectsAnotherLevelAndSaysWhichBody) {
  const Vec3 corners[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 1e-9, 0}};
  const TriangleIndices one[] = {{0, 1, 2}}, other[] = {{0, 1, 3}};
  World3 saved, world;
  saved.add(Sphere{});
  saved.add(*make_mesh({corners, one}));
  world.add(*make_mesh({corners, other}));
  const Bytes before = stored(world);
  const Error error = world.load(stored(saved)).error();
  EXPECT_EQ(error.code, ErrorCode::missing_shape);
  EXPECT_EQ(error.index, 1U);
  EXPECT_TRUE(stored(world) == before);

  const Shape3 level = make_mesh({corners, one})->scaled({2, 2, 2}).placed({{9, 9, 9}});
  ASSERT_TRUE(world.load(stored(saved), {&level, 1}));
  EXPECT_EQ(world.bounds()->max, saved.bounds()->max);
}

TEST(Stored, RejectsOtherDataClearly) {
  const Bytes good = sample<2>("lift");
  History<2> game;
  const auto refusal = [&](const Bytes& bytes) {
    return game.world.load(bytes, game.props).error();
  };
  EXPECT_STREQ(refusal({}).message, "the data is not a stored snapshot");
  EXPECT_STREQ(refusal(sample<3>("lift")).message, "the snapshot is not of a 2D world");
  EXPECT_EQ(refusal(forged(good, format_offset, std::uint32_t{99})).code, ErrorCode::unsupported);
  for (std::size_t size = 8; size < good.size(); ++size) {
    const Bytes cut(good.begin(), good.begin() + static_cast<std::ptrdiff_t>(size));
    ASSERT_STREQ(refusal(cut).message, "the data is cut short");
    ASSERT_TRUE(size < 28 || refusal(resealed(cut))) << size;
    Bytes damaged = good;
    damaged[size] ^= std::byte{0x10};
    ASSERT_EQ(refusal(damaged).code, ErrorCode::bad_data) << size;
  }
  EXPECT_EQ(game.world.body_count(), 1U);
}

TEST(Stored, LimitsTheCopiesOfGridsThatAFewBytesAskFor) {
  World2 small;
  const Shape2 tiny = *make_tile_grid({.columns = 1, .rows = 1});
  for (int i = 0; i < 300; ++i) small.set_tile(*small.add(tiny), {0, 0}, tile::solid);
  // The same bodies, but named as a grid of a million cells.
  const auto name_of = [](const Shape2& shape) {
    return detail::ShapeAccess::data(shape).shared.get()->fingerprint;
  };
  const Shape2 large = *make_tile_grid({.columns = 1024, .rows = 1024});
  const std::uint64_t from = name_of(tiny), to = name_of(large);
  Bytes bytes = stored(small);
  for (std::size_t i = 0; i + 8 < bytes.size(); ++i) {
    if (std::memcmp(&bytes[i], &from, 8) == 0) std::memcpy(&bytes[i], &to, 8);
  }
  EXPECT_EQ(World2().load(resealed(bytes), {&large, 1}).error().code, ErrorCode::too_large);
}

// Whatever is accepted must be a world that works, and that can be stored and loaded again.
template <int D>
void forge_every_field(const Bytes& good) {
  History<D> game;
  Snapshot<D> start;
  game.world.save(start);
  const Bytes before = stored(game.world);
  std::size_t accepted = 0;
  const auto try_forgery = [&](const Bytes& bytes) {
    if (!game.world.load(bytes, game.props)) return stored(game.world) == before;
    if (++accepted % 8 == 0) {
      for (std::uint64_t turn = 0; turn < 3; ++turn) game.play(accepted + turn);
    }
    const bool is_valid = bool(game.world.load(stored(game.world), game.props));
    return game.world.restore(start) && is_valid;
  };
  for (std::size_t offset = simulation_offset; offset + 16 <= good.size(); ++offset) {
    ASSERT_TRUE(try_forgery(forged(good, offset, std::nan("")))) << offset;
    ASSERT_TRUE(try_forgery(forged(good, offset, std::uint8_t{7}))) << offset;
  }
  EXPECT_GT(accepted, 100U);
}

TEST(Stored, ForgeriesWithTheRightChecksumAreRejectedOrValid) {
  forge_every_field<2>(sample<2>("lift"));
  forge_every_field<3>(sample<3>("lift"));
  forge_every_field<3>(sample<3>("lift", 1));
}

// Each number that a sample holds as this double is made NaN in turn.
void expect_nan_to_be_refused(const Bytes& good) {
  History<3> game;
  std::size_t found = 0;
  for (const double number : {3.0, 1.0, 20.0, 0.3, 0.75, dt, unlimited}) {
    for (std::size_t offset = simulation_offset; offset + 16 <= good.size(); ++offset) {
      if (std::memcmp(&good[offset], static_cast<const void*>(&number), 8) != 0) continue;
      ++found;
      EXPECT_FALSE(game.world.load(forged(good, offset, std::nan("")), game.props)) << offset;
    }
  }
  EXPECT_GT(found, 25U);
}

TEST(Stored, RejectsNanWhereverANumberStands) {
  expect_nan_to_be_refused(sample<3>("lift"));
  expect_nan_to_be_refused(sample<3>("lift", 1));
}

}  // namespace
}  // namespace surefoot::test
