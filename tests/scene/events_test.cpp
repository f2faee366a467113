#include <algorithm>
#include <set>
#include <string>

#include "scene/random_world.hpp"
#include "support/each_simd.hpp"

namespace surefoot::test {
namespace {

// Each event as + or -, then the user data of the watcher and of the other.
template <int D>
std::string collect(Scene<D>& world) {
  std::string text;
  for (const Event& event : world.collect_events()) {
    text += event.kind == EventKind::enter ? '+' : '-';
    text += {static_cast<char>(event.watcher_data), static_cast<char>(event.other_data)};
  }
  return text;
}

class Triggers : public testing::Test {
 protected:
  OpenWorld<3> world;
  BodyId gate = *world.add(Box3{{0, -1, -1}, {0.01, 1, 1}}, {.user_data = 'G', .trigger = true});
  BodyId ball = *world.add(Sphere{{}, 0.1}, {.pose = {{-50, 0, 0}}, .user_data = 'b'});
};

TEST_F(Triggers, ReportEnteringAndLeavingOnce) {
  EXPECT_EQ(collect(world), "");
  world.move_body(ball, {}, 1);
  EXPECT_EQ(collect(world), "+Gb");
  world.move_body(ball, {{0, 0.5, 0}}, 1);
  EXPECT_EQ(collect(world), "");
  world.move_body(ball, {{3, 0, 0}}, 1);
  EXPECT_EQ(collect(world), "-Gb");
}

// The triangles of the boxes as one mesh, without the last `missing`.
Shape3 mesh_of(std::initializer_list<Box3> boxes, std::size_t missing = 0) {
  Scene<3> scene;
  for (const Box3& box : boxes) scene.add(box);
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  const auto add = [&](Vec3 a, Vec3 b, Vec3 c, const DrawStyle& /*style*/) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), {a, b, c});
    triangles.push_back({first, first + 1, first + 2});
  };
  scene.draw({.triangle = add});
  triangles.resize(triangles.size() - missing);
  return *make_mesh({vertices, triangles});
}

TEST_F(Triggers, AClosedMeshHasAnInside) {
  // An L of two overlapping boxes: as it is, mirrored and turned, and in a compound.
  const Shape3 pool = mesh_of({{{10, -2, -2}, {20, 2, 2}}, {{16, -2, -2}, {20, 9, 2}}});
  const Shape3 parts[] = {pool, Sphere{{40, 0, 0}, 1}};
  for (const Shape3& shape :
       {pool, pool.scaled({1, -1, 1}).placed({{}, {1, 0, 0, 0}}), *make_compound(parts)}) {
    world.set_shape(gate, shape);
    world.teleport_body(ball, {{5, 0, 0}});
    std::string events;
    for (const Vec3 to : {Vec3{10, 0, 0}, {13, 0, 0}, {18, 0, 0}, {18, 6, 0}, {13, 6, 0}}) {
      world.move_body(ball, {to}, 1);
      events += collect(world) + ",";
    }
    EXPECT_EQ(events, "+Gb,,,,-Gb,");
    world.teleport_body(ball, {{13, 0, 0}});
    EXPECT_EQ(collect(world), "+Gb");
    world.move_body(ball, {{13, 6, 0}}, 1);
    EXPECT_EQ(collect(world), "-Gb");
  }
}

TEST_F(Triggers, AnOpenMeshHasNoInside) {
  world.set_shape(gate, mesh_of({{{-60, -2, -2}, {-40, 2, 2}}}, 2));
  EXPECT_EQ(collect(world), "");
}

TEST_F(Triggers, CatchAFastMoverButNotATeleport) {
  world.move_body(ball, {{50, 0, 0}}, 1);
  EXPECT_EQ(collect(world), "+Gb-Gb");
  world.teleport_body(ball, {{-50, 0, 0}});
  EXPECT_EQ(collect(world), "");
  world.move_body(gate, {{-99, 0, 0}}, 1);
  EXPECT_EQ(collect(world), "+Gb-Gb");
}

TEST_F(Triggers, KeepACrossingThroughLaterMovesAndRemoval) {
  for (const double x : {-20, 20, 30}) world.move_body(ball, {{x, 0, 0}}, 1);
  world.remove(ball);
  EXPECT_EQ(collect(world), "+Gb-Gb");
}

TEST_F(Triggers, FollowACharactersPathAroundOrThroughThem) {
  const BodyId hero =
      *world.bodies().add_character(Sphere{{}, 0.3}, {.pose = {{-5, 0, 0}}, .user_data = 'h'});
  world.bodies().move_character(hero, std::vector<Vec3>{{-5, 3, 0}, {5, 3, 0}, {5, 0, 0}});
  EXPECT_EQ(collect(world), "");
  world.bodies().move_character(hero, std::vector<Vec3>{{5, 0, 0}, {0.2, 0, 0}, {5, 0, 0}});
  EXPECT_EQ(collect(world), "+Gh-Gh");
}

TEST_F(Triggers, AreNotCrossedByWhatTravelsWithThem) {
  for (int tick = 1; tick < 5; ++tick) {
    world.move_body(ball, {{tick * 100.0 - 50, 0, 0}}, 1);
    world.move_body(gate, {{tick * 100.0, 0, 0}}, 1);
  }
  EXPECT_EQ(collect(world), "");
}

TEST_F(Triggers, CatchWhatTheySwingThrough) {
  world.set_shape(gate, Box3{{0, -0.01, -0.01}, {9, 0.01, 0.01}});
  world.teleport_body(ball, {rotation({0, 1, 0}, 50) * Vec3{8, 0, 0}});
  world.move_body(gate, {{}, rotation({0, 1, 0}, 170)}, 1);
  EXPECT_EQ(collect(world), "+Gb-Gb");
}

TEST_F(Triggers, ReportALeaveWhenEitherIsRemovedOrNoLongerMatches) {
  world.teleport_body(ball, {});
  EXPECT_EQ(collect(world), "+Gb");
  world.set_layers(ball, 0);
  EXPECT_EQ(collect(world), "-Gb");
  world.set_layers(ball, 4);
  EXPECT_EQ(collect(world), "+Gb");
  world.remove(ball);
  EXPECT_EQ(world.add(Sphere{}, {.user_data = 'c'})->index, ball.index);
  EXPECT_EQ(collect(world), "-Gb+Gc");
  world.remove(gate);
  EXPECT_EQ(collect(world), "-Gc");
}

TEST_F(Triggers, AreRightAgainAfterALongTimeWithoutCollecting) {
  for (int i = 0; i < 10'000; ++i) world.move_body(ball, {{-50, i * 1e-3, 0}}, 1);
  world.teleport_body(ball, {});
  const Events late = world.collect_events();
  EXPECT_FALSE(late.complete);
  ASSERT_EQ(late.size(), 1U);
  EXPECT_TRUE(late[0].trigger && late[0].watcher == gate && late[0].other == ball);
  EXPECT_TRUE(world.collect_events().complete);
}

TEST(Contacts, ACharacterAtRestOnAPlateDoesNotFlicker) {
  OpenWorld<3> world;
  const BodyId plate =
      *world.add(Box3{{-9, -1, -9}, {9, 0, 9}}, {.user_data = 'P', .events = {.contacts = true}});
  const BodyId hero = *world.bodies().add_character(Capsule3{{0, 0.3, 0}, {0, 1.5, 0}, 0.3},
                                                    {.pose = {{0, 1, 0}}, .user_data = 'h'});
  const auto at_height = [&](double y) {
    world.bodies().move_character(hero, std::vector<Vec3>{{y * 50, y, 0}});
    return collect(world);
  };
  EXPECT_EQ(at_height(0.02), "");
  EXPECT_EQ(at_height(0.01), "+Ph");
  for (const double y : {0.0, 0.02, 0.001, 0.025}) EXPECT_EQ(at_height(y), "");
  EXPECT_EQ(at_height(0.05), "-Ph");
  world.set_events(hero, {.contacts = true});
  EXPECT_EQ(at_height(0.001), "+Ph+hP");
  world.set_events(plate, {});
  world.set_events(hero, {});
  EXPECT_EQ(collect(world), "-Ph-hP");
}

// Balls, whose meetings have a closed form, and the events that they should give.
template <int D>
class BallGame {
 public:
  BallGame(std::uint64_t seed, double scale) : random_(seed), scale_(scale) {
    for (int i = 0; i < 80; ++i) add();
  }

  // Returns how many pairs crossed within the tick.
  int play_tick() {
    for (int i = 0; i < 3; ++i) {
      const auto gone = balls_.begin() + random_.below(balls_.size());
      EXPECT_TRUE(world_.remove(gone->id));
      balls_.erase(gone);
    }
    for (int i = 0; i < 3; ++i) add();
    for (Thing& ball : balls_) move(ball);

    std::set<Pair> now;
    std::vector<std::pair<Pair, EventKind>> expected;
    int crossings = 0;
    for (const Thing& a : balls_) {
      for (const Thing& b : balls_) {
        if (!notices(a, b)) continue;
        const Pair pair = {a.id.index, a.id.generation, b.id.index, b.id.generation};
        if (distance(a.pose.position, b.pose.position) <= a.radius + b.radius) {
          now.insert(pair);
        } else if (inside_.count(pair) == 0 && closest_approach(a, b) <= a.radius + b.radius) {
          expected.insert(expected.end(), {{pair, EventKind::enter}, {pair, EventKind::leave}});
          ++crossings;
        }
      }
    }
    for (const Pair& pair : now) {
      if (inside_.erase(pair) == 0) expected.emplace_back(pair, EventKind::enter);
    }
    for (const Pair& pair : inside_) expected.emplace_back(pair, EventKind::leave);
    inside_ = now;
    std::sort(expected.begin(), expected.end());

    std::vector<std::pair<Pair, EventKind>> got;
    for (const Event& e : world_.collect_events()) {
      got.emplace_back(
          Pair{e.watcher.index, e.watcher.generation, e.other.index, e.other.generation}, e.kind);
    }
    EXPECT_EQ(got, expected);
    return crossings;
  }

 private:
  using Pair = std::array<std::uint32_t, 4>;

  struct Thing : Listed<D> {
    double radius = 0;
    Vec<D> from;
  };

  static bool notices(const Thing& a, const Thing& b) {
    return (a.trigger || a.events.contacts) && (a.events.mask & b.layers) != 0 && !b.trigger &&
           a.id != b.id;
  }

  static double closest_approach(const Thing& a, const Thing& b) {
    const Vec<D> start = b.from - a.from;
    const Vec<D> way = b.pose.position - a.pose.position - start;
    const double time = way == Vec<D>{} ? 0 : -dot(start, way) / dot(way, way);
    return length(start + way * std::clamp(time, 0.0, 1.0));
  }

  Vec<D> point() { return random_.point<D>((D == 2 ? 15 : 6) * scale_); }

  void add() {
    // Their own layer keeps characters out of contacts, where they have a margin.
    constexpr std::uint32_t characters = 8;
    Thing ball;
    ball.radius = random_.between(0.1, 1.5) * scale_;
    ball.pose.position = point();
    ball.character = random_.chance(0.2);
    ball.layers = ball.character ? characters : random_.below(8);
    ball.trigger = !ball.character && random_.chance(0.3);
    ball.events = {.contacts = !ball.character && random_.chance(0.3),
                   .mask = random_.below(ball.trigger ? 2 * characters : characters)};
    const Ball<D> shape = {{}, ball.radius};
    ball.id =
        ball.character ? *world_.bodies().add_character(shape, ball) : *world_.add(shape, ball);
    balls_.push_back(ball);
  }

  void move(Thing& ball) {
    Vec<D>& at = ball.pose.position;
    ball.from = at;
    if (random_.chance(0.4)) return;
    at = random_.chance(0.3) ? point() : at + point() * 0.05;
    if (random_.chance(0.2)) {
      world_.bodies().teleport_character(ball.id, ball.from = at);
    } else if (ball.character) {
      world_.bodies().move_character(ball.id, std::vector{ball.from + (at - ball.from) * 0.1, at});
    } else {
      EXPECT_TRUE(world_.move_body(ball.id, ball.pose, 1));
    }
  }

  Random random_;
  double scale_;
  OpenWorld<D> world_;
  std::vector<Thing> balls_;
  std::set<Pair> inside_;
};

TEST(Events, MatchBruteForceUnderChurnAtAnyScale) {
  std::uint64_t seed = 0;
  for_each_simd([&] {
    for (const double scale : {1e-3, 1.0, 1e4}) {
      BallGame<2> flat(++seed, scale);
      BallGame<3> deep(++seed, scale);
      int crossings = 0;
      for (int tick = 0; tick < 40 && !HasFailure(); ++tick) {
        crossings += flat.play_tick() + deep.play_tick();
      }
      EXPECT_GT(crossings, 100);
    }
  });
}

}  // namespace
}  // namespace surefoot::test
