// The judge's copy of a generated scene matches the world, and a short soak finds no fault.
#include <gtest/gtest.h>

#include <sstream>

#include "soak/play_seed.hpp"
#include "soak/scene_script.hpp"

namespace surefoot::app::soak {
namespace {

template <int D>
WalkSetup<D> setup_of(SceneKind kind, Random& random) {
  return {.kind = kind, .layout = make_layout<D>(kind, random)};
}

// A ray must hit a body's shape where it hits the nearest of the pieces that face the ray.
template <int D>
void expect_pieces_to_match(const Prop<D>& prop, Random& random, int& hits) {
  const Box<D> bounds = prop.shape.bounds();
  const Vec<D> half = (bounds.max - bounds.min) / 2;
  const Vec<D> direction = random_direction<D>(random);
  const Ray<D> ray = {bounds.min + half + random_point(random, half) - direction * 40, direction};
  double nearest = unlimited;
  for (const Piece<D>& piece : prop.pieces) {
    if (piece.one_sided && dot(piece.planes[0].normal, direction) > 0) continue;
    if (const auto hit = cast_ray(ray, piece.shape)) nearest = std::min(nearest, hit->distance);
  }
  const auto hit = cast_ray(ray, prop.shape);
  EXPECT_NEAR(hit ? hit->distance : unlimited, nearest, 1e-3) << prop.name;
  hits += hit ? 1 : 0;
}

template <int D>
void expect_layouts_to_match() {
  Random random(1);
  int hits = 0;
  for (int i = 0; i < 100; ++i) {
    for (const Prop<D>& prop : make_layout<D>(SceneKind::mixed, random).props) {
      expect_pieces_to_match(prop, random, hits);
    }
  }
  EXPECT_GT(hits, 1000);
}

TEST(Scenes, TheJudgesAndTheWorldAreGivenTheSameBodies) {
  expect_layouts_to_match<2>();
  expect_layouts_to_match<3>();
}

template <int D>
void expect_volumes_to_match() {
  Random random(1);
  CharacterDef<D> def = random_settings(Layout<D>{}, random);
  for (int i = 0; i < 300; ++i) {
    def = random_change(def, random);
    World<D> world;
    world.add_character(def).value();
    const Volume<D> volume(def);
    const Vec<D> middle = volume.middle_of(def.position);
    const Vec<D> furthest = middle + volume.support(random_direction<D>(random));
    const double gap = world.nearest(Ball<D>{furthest, 0})->distance;
    EXPECT_LT(gap, 1e-5) << i;
    EXPECT_GT(gap, -1e-5 - volume.uncertainty()) << i;
    EXPECT_NEAR(closest_points(Ball<D>{furthest, 0}, volume.shape_at(middle))->distance, 0, 1e-5);
  }
}

TEST(Scenes, TheJudgesAndTheWorldAgreeOnACharactersShape) {
  expect_volumes_to_match<2>();
  expect_volumes_to_match<3>();
}

// The fault may be `overshoot`: a character that is teleported seems to leap back to where it
// froze.
TEST(Scenes, AFrozenCharacterNeverPasses) {
  int held = 0;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Random random(seed);
    WalkSetup<3> setup = setup_of<3>(SceneKind::rubble, random);
    std::optional<Vec3> first;
    setup.tamper = [&](CharacterMove3& move) {
      move.position = *(first = first.value_or(move.position));
    };
    const Verdict verdict = play_walk(setup, random).verdict;
    ASSERT_TRUE(verdict) << seed;
    held += verdict->fault == Fault::held ? 1 : 0;
  }
  EXPECT_GE(held, 3);
}

template <int D, class Tamper>
std::string frame_finding(const Tamper& tamper) {
  Random random(1);
  WalkSetup<D> setup = setup_of<D>(SceneKind::frame, random);
  setup.tamper = tamper;
  const Verdict verdict = play_moving_frame(setup, random).verdict;
  return verdict && verdict->fault == Fault::frame ? verdict->detail : "";
}

template <class Tamper>
void expect_frames_to_differ_in(const std::string& what, const Tamper& tamper) {
  for (const std::string& detail : {frame_finding<2>(tamper), frame_finding<3>(tamper)}) {
    EXPECT_TRUE(detail.starts_with("move 0 ") && detail.ends_with(what + " differs")) << detail;
  }
}

TEST(Scenes, FindsWhatDiffersInAMovingFrame) {
  expect_frames_to_differ_in("position", [](auto& move) { move.position.x += 0.02; });
  expect_frames_to_differ_in("landing_speed", [](auto& move) { move.landing_speed += 0.1; });
  expect_frames_to_differ_in("grounded", [](auto& move) { move.grounded = !move.grounded; });
  expect_frames_to_differ_in("jumped", [](auto& move) { move.jumped = true; });
  expect_frames_to_differ_in("landed", [](auto& move) { move.landed = !move.landed; });
  expect_frames_to_differ_in("bumped_head", [](auto& move) { move.bumped_head = true; });
  expect_frames_to_differ_in("crushed or stuck", [](auto& move) { move.crushed = true; });
}

TEST(Scenes, ADifferenceThatDoesNotRecurIsNoFault) {
  int moves = 0;
  const std::string detail = frame_finding<3>([&](auto& move) { move.jumped |= moves++ == 0; });
  EXPECT_GT(moves, 0);
  EXPECT_FALSE(detail.starts_with("move 0 ")) << detail;
}

TEST(Scenes, ATraceHasALineForEachMoveAndChangesNothing) {
  const SceneId id = {SceneKind::mixed, 3, 1};
  std::stringstream trace;
  const WalkOutcome traced = play_scene(id, &trace);
  EXPECT_EQ(traced.position, play_scene(id).position);
  std::uint64_t moves = 0;
  for (std::string line; std::getline(trace, line);)
    moves += line.find(" -> at ") < line.size() ? 1 : 0;
  EXPECT_EQ(moves, traced.moves);
  EXPECT_GT(moves, 0U);
}

// In the first, a character is wedged against another that has jumped off a moving body. In the
// second, a dash meets a step whose height differs from the ground's only by rounding. In the
// third, the top edge of a steep face is just above `step`. In the fourth, a character that has
// slipped into a wedge shrinks. In the fifth, a head meets the lower rim of a one-sided wall from
// behind. In the next seven, a moving body pushes characters against one that cannot move. Then a
// character that separates from one stands on another, a tilted one slips down a wall, and a lift
// presses a new one through a platform.
TEST(Scenes, WalksThatProvokeRareFaultsHaveNone) {
  for (const SceneId& id : {SceneId{SceneKind::mixed, 508629, 2},
                            {SceneKind::frame, 503958, 3},
                            {SceneKind::frame, 713668, 2},
                            {SceneKind::settings, 780455, 0},
                            {SceneKind::one_way, 800494, 0},
                            {SceneKind::characters, 800037, 0},
                            {SceneKind::mixed, 901001, 2},
                            {SceneKind::mixed, 902697, 0},
                            {SceneKind::mixed, 904773, 0},
                            {SceneKind::mixed, 922110, 2},
                            {SceneKind::characters, 923793, 0},
                            {SceneKind::mixed, 924545, 1},
                            {SceneKind::mixed, 913706, 2},
                            {SceneKind::settings, 925472, 3},
                            {SceneKind::characters, 1002286, 0}}) {
    const Verdict verdict = play_scene(id).verdict;
    if (verdict) ADD_FAILURE() << describe(id, *verdict);
  }
}

class SceneSoak : public testing::TestWithParam<std::size_t> {};

TEST_P(SceneSoak, AShortSoakFindsNoFault) {
  constexpr std::uint64_t seeds = 10;
  const auto kind = static_cast<SceneKind>(GetParam());
  Tally tally;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    const Outcome outcome = play_scenes(kind, seed);
    for (const auto& [id, finding] : outcome.scene_failures) ADD_FAILURE() << describe(id, finding);
    tally.add(outcome.tally);
  }
  EXPECT_EQ(tally.moves, seeds * moves_per_seed);
  EXPECT_EQ(tally.in_2d, tally.moves / 2);
  const bool mixed = kind == SceneKind::mixed;
  EXPECT_TRUE(tally.riding > 0 || !(mixed || kind == SceneKind::movers));
  EXPECT_TRUE(tally.crushed > 0 || kind != SceneKind::movers);
  EXPECT_TRUE(tally.stacked > 0 || kind != SceneKind::characters);
  EXPECT_EQ(tally.changes > 0, mixed || kind == SceneKind::settings);
}

INSTANTIATE_TEST_SUITE_P(Kinds, SceneSoak, testing::Range<std::size_t>(0, scene_kind_names.size()),
                         [](const auto& kind) {
                           return std::string(scene_kind_names.at(kind.param));
                         });

}  // namespace
}  // namespace surefoot::app::soak
