// The arena's checks find made-up faults, and a short soak finds none in the controller.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include <surefoot/collide.hpp>

#include "scenario/player.hpp"
#include "soak/play_seed.hpp"
#include "support/random.hpp"
#include "support/scratch_files.hpp"

namespace surefoot::app::soak {
namespace {

constexpr CharacterShape3 all_shapes[] = {CharacterShape3::capsule, CharacterShape3::box,
                                          CharacterShape3::ellipsoid};
constexpr Vec3 person = {0.3, 0.9, 0.3};

// From -5 to 5 on X and Z, and from 0 to 10 on Y. Its last two triangles are the wall at X = 5.
MeshSolid room() {
  MeshSolid mesh;
  for (int i = 0; i < 8; ++i) {
    mesh.vertices.push_back({(i & 1) * 10.0 - 5, (i & 2) * 5.0, (i & 4) * 2.5 - 5});
  }
  for (const auto& [a, b, c, d] : {std::array<std::uint32_t, 4>{0, 1, 5, 4},
                                   {2, 3, 7, 6},
                                   {0, 1, 3, 2},
                                   {4, 5, 7, 6},
                                   {0, 2, 6, 4},
                                   {1, 3, 7, 5}}) {
    mesh.triangles.insert(mesh.triangles.end(), {{a, b, c}, {a, c, d}});
  }
  return mesh;
}

MeshSolid room_without_a_wall() {
  MeshSolid mesh = room();
  mesh.triangles.resize(10);
  return mesh;
}

// The first fault of a walk from the middle of the floor, along `path(tick)`.
template <class Path>
std::optional<Fault> fault_of(const MeshSolid& mesh, CharacterShape3 shape, const Path& path) {
  const Oracle oracle(mesh);
  ArenaJudge judge(oracle, {shape, person});
  judge.place({});
  judge.steer({1, 0, 0});
  for (int tick = 0; tick < 200; ++tick) {
    if (const auto fault = judge.check(path(tick), {})) return fault;
  }
  return std::nullopt;
}

std::optional<Fault> fault_at(Vec3 feet, CharacterShape3 shape = CharacterShape3::capsule,
                              const MeshSolid& mesh = room()) {
  return fault_of(mesh, shape, [&](int) { return feet; });
}

TEST(ArenaJudge, FindsAMillimetreInsideAndNoLess) {
  for (const CharacterShape3 shape : all_shapes) {
    for (const auto& [touching, inward] : {std::pair<Vec3, Vec3>{{1, 0, 2}, {0, -1, 0}},
                                           {{4.7, 1, 2}, {1, 0, 0}},
                                           {{1, 8.2, 2}, {0, 1, 0}}}) {
      EXPECT_EQ(fault_at(touching + inward * 0.0009, shape), std::nullopt);
      EXPECT_EQ(fault_at(touching + inward * 0.0011, shape), Fault::inside);
    }
  }
}

TEST(ArenaJudge, FindsATriangleInABoxCornerAndASliverThroughTheMiddle) {
  MeshSolid mesh = {{{0.29, 1.79, 0.29}, {3, 3, 2}, {2, 3, 3}}, {{0, 1, 2}}};
  EXPECT_EQ(fault_at({}, CharacterShape3::box, mesh), Fault::inside);
  EXPECT_EQ(fault_at({}, CharacterShape3::capsule, mesh), std::nullopt);
  mesh.vertices = {{-9, 1, 0}, {9, 1, 0}, {1, 1, 0}};
  for (const CharacterShape3 shape : all_shapes)
    EXPECT_EQ(fault_at({}, shape, mesh), Fault::inside);
}

TEST(ArenaJudge, FindsAnEscapeFromAClosedLevelOnly) {
  EXPECT_EQ(fault_at({6, 1, 1}), Fault::escaped);
  EXPECT_EQ(fault_at({0, -4000, 0}), Fault::escaped);  // Through the seam of the floor.
  EXPECT_EQ(fault_at({4, 1, 1}), std::nullopt);
  EXPECT_EQ(fault_at({-6, 1, 1}, CharacterShape3::capsule, room_without_a_wall()), std::nullopt);
}

TEST(ArenaJudge, FindsWhatIsNotFinite) {
  EXPECT_EQ(fault_at({0, std::nan(""), 0}), Fault::not_finite);
  const Oracle oracle(room());
  EXPECT_EQ(ArenaJudge(oracle, {}).check({}, {0, 0, std::numeric_limits<double>::infinity()}),
            Fault::not_finite);
}

TEST(ArenaJudge, FindsJitterButNotCrawlingRestingOrJumping) {
  const auto judged = [](const auto& path) {
    return fault_of(room(), CharacterShape3::capsule, path);
  };
  EXPECT_EQ(judged([](int tick) { return Vec3{0, tick % 2 * 2e-5, 0}; }), Fault::shakes);
  EXPECT_EQ(judged([](int tick) { return forward(tick * 45) * 0.01; }), Fault::shakes);
  EXPECT_EQ(judged([](int tick) { return Vec3{tick * 2e-5, 0, 0}; }), std::nullopt);
  EXPECT_EQ(judged([](int) { return Vec3{}; }), std::nullopt);
  EXPECT_EQ(judged([](int tick) { return Vec3{0, std::max(tick * (40 - tick) / 400.0, 0.0), 0}; }),
            std::nullopt);
}

// The oracle and the library share no code, so each checks the other.
TEST(Oracle, AgreesWithTheEngineOnWhatOverlapsAndIsNeverShallower) {
  test::Random random(1);
  const Shape3 solids[] = {Capsule3{{0, -0.6, 0}, {0, 0.6, 0}, 0.3}, Box3{-person, person},
                           Ellipsoid{{}, person}};
  int overlaps = 0;
  for (int i = 0; i < 3000; ++i) {
    const Triangle corners = {random.point<3>(1.2), random.point<3>(1.2), random.point<3>(1.2)};
    const double depth = depth_in({all_shapes[i % 3], person}, corners);
    const Proximity3 engine = closest_points(solids[i % 3], make_hull(corners).value()).value();
    EXPECT_EQ(depth > 0, engine.depth > 0) << i;
    EXPECT_GE(depth, std::min(engine.depth, person.x) - 1e-6) << i;
    overlaps += depth > 0 ? 1 : 0;
  }
  EXPECT_GT(overlaps, 1000);
  EXPECT_LT(overlaps, 2700);
}

TEST(Oracle, TheGridAgreesWithBruteForce) {
  Random seeds(1);
  test::Random random(1);
  const Arena soup = make_soup(seeds);
  Oracle::Nearby nearby;
  for (int i = 0; i < 2000; ++i) {
    const UprightShape character = {all_shapes[i % 3], person};
    const Vec3 at = random.point<3>(4) + Vec3{0, 3, 0};
    double deepest = 0;
    for (const auto& [a, b, c] : soup.mesh.triangles) {
      const std::vector<Vec3>& points = soup.mesh.vertices;
      deepest =
          std::max(deepest, depth_in(character, {points[a] - at, points[b] - at, points[c] - at}));
    }
    ASSERT_EQ(soup.oracle.depth(character, at, nearby), deepest) << i;
  }
}

TEST(Oracle, EveryGeneratedArenaEnclosesItsStarts) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const Arena arena = make_closed(random);
    Oracle::Nearby nearby;
    EXPECT_TRUE(arena.oracle.separates(arena.starts[0] + Vec3{0, 0.9, 0}, {91, 72, 83}, nearby))
        << seed;
  }
}

using Soak = test::ScratchFiles;

// To cause failures, the world gets a room that lacks a wall, and the oracle gets the whole room.
TEST_F(Soak, WritesAFailureThatReplaysExactly) {
  const Arena faulty = {ArenaKind::closed, "a room", room_without_a_wall(), Oracle(room()), {{}}};
  int failures = 0;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    for (const Failure& failure : play_in(faulty, seed).failures) {
      write_scenario(folder / "failure.json", failure.script);
      Player<3> player(std::get<Scenario<3>>(read_scenario(folder / "failure.json")));
      ASSERT_EQ(player.last_tick(), failure.tick);
      while (player.tick() < failure.tick) player.step();
      EXPECT_EQ(player.state(0).position, failure.position);
      ++failures;
    }
  }
  EXPECT_GT(failures, 10);
}

// These seeds provoke jitter in a blocked character: by momentum in a corner, in a wedge, on a
// ledge that a low wall turns it toward, half way down a step, in an almost flat corner, up and
// down a ledge that walls keep it from, or up and down a steep crease.
TEST_F(Soak, SeedsThatProvokeJitterHaveNoFault) {
  for (const std::uint64_t seed : {44, 47, 347, 1066, 2020, 7421, 8666, 11081, 11501, 14309, 15359,
                                   16387, 16691, 17456, 19253, 25679, 33391}) {
    const ArenaKind kind = seed % 3 == 1 ? ArenaKind::soup : ArenaKind::closed;
    for (const Failure& failure : play_generated(kind, seed).failures) {
      ADD_FAILURE() << failure.script.description;
    }
  }
  // Here momentum creeps along one wall of a shallow corner, and the other hands it back.
  EXPECT_TRUE(play_generated(ArenaKind::closed, 1003672).failures.empty());
}

TEST_F(Soak, ABoxDoesNotCreepToAndFroInAWedge) {
  const Arena ruins = make_real(open_level(bundled_level("ruins.obj")));
  for (const Failure& failure : play_in(ruins, 507540).failures) {
    ADD_FAILURE() << failure.script.description;
  }
}

TEST_F(Soak, AShortSoakFindsNoFault) {
  const Arena level = make_real(open_level(bundled_level("building.obj")));
  Tally tally;
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    const ArenaKind kind = seed % 3 == 1 ? ArenaKind::soup : ArenaKind::closed;
    const Outcome outcome = seed % 3 == 0 ? play_in(level, seed) : play_generated(kind, seed);
    for (const Failure& failure : outcome.failures) ADD_FAILURE() << failure.script.description;
    tally.add(outcome.tally);
  }
  EXPECT_EQ(tally.moves, 24 * moves_per_seed);
  for (const auto& counts :
       {tally.by_arena, tally.by_shape, {tally.crawls, tally.at_top_speed, tally.far_out}}) {
    for (const std::uint64_t count : counts) EXPECT_GT(count, 0U);
  }
  EXPECT_GT(tally.blocked, tally.moves / 50);
}

}  // namespace
}  // namespace surefoot::app::soak
