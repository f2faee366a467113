// Random triangle soups, checked against `SoupOracle`.
#include "soup_oracle.hpp"
#include "stage.hpp"
#include "support/each_simd.hpp"
#include "support/heap_calls.hpp"
#include "support/random.hpp"

namespace surefoot::test {
namespace {

// A closed room of size 12 with slivers, doubled faces, planks and crates thrown into it.
struct Soup {
  Soup(Random& random, double units, Vec3 where, int litter) : scale(units), place(where) {
    add_box({0, 4, 0}, {6, 4, 6}, {});
    for (int i = 0; i < litter; ++i) {
      const Vec3 middle = {random.between(-6, 6), random.between(0, 1) * random.between(0, 3),
                           random.between(-6, 6)};
      if (i % 8 == 0) {
        const Rotation3 turn = i % 16 == 0 ? random.turn<3>() : rotation({0, 1, 0}, i * 37.0);
        add_box(middle, {random.between(0, 1), random.between(0, 0.3), random.between(0, 1)}, turn);
        continue;
      }
      const double size = random.chance(0.3) ? 2 : 0.5;
      const Vec3 a = middle + random.point<3>(size);
      const Vec3 b = middle + random.point<3>(size);
      const Vec3 c = random.chance(0.1) ? (a + b) / 2 : middle + random.point<3>(size);
      add_triangle(a, b, c);
      if (random.chance(0.1)) add_triangle(c, b, a);
    }
  }

  void add_triangle(Vec3 a, Vec3 b, Vec3 c) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Vec3 corner : {a, b, c}) vertices.push_back(place + corner * scale);
    triangles.push_back({first, first + 1, first + 2});
  }

  void add_box(Vec3 middle, Vec3 half, const Rotation3& turn) {
    for (int face = 0; face < 6; ++face) {
      const auto corner = [&](double u, double v) {
        Vec3 local = half;
        local[face % 3] *= face < 3 ? 1 : -1;
        local[(face + 1) % 3] *= u;
        local[(face + 2) % 3] *= v;
        return middle + turn * local;
      };
      add_triangle(corner(1, 1), corner(1, -1), corner(-1, -1));
      add_triangle(corner(1, 1), corner(-1, -1), corner(-1, 1));
    }
  }

  Vec3 start(Random& random) const {
    return place + Vec3{random.between(-5, 5), 5.5, random.between(-5, 5)} * scale;
  }

  bool contains(Vec3 point) const {
    const Vec3 local = (point - place) / scale;
    return std::abs(local.x) < 6 && std::abs(local.z) < 6 && local.y > -0.001 && local.y < 8;
  }

  Shape3 shape() const { return make_mesh({vertices, triangles}).value(); }

  double scale;
  Vec3 place;
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
};

CharacterDef3 random_character(Random& random, const Soup& soup) {
  const double radius = random.between(0.15, 0.5);
  CharacterDef3 def = {.position = soup.start(random),
                       .radius = radius,
                       .height = random.between(2 * radius, 2),
                       .step = random.between(0, 0.6),
                       .slope = random.between(20, 70)};
  if (random.chance(0.2))
    def.shape = random.chance(0.5) ? CharacterShape3::box : CharacterShape3::ellipsoid;
  return def.scaled(soup.scale);
}

struct SoupWorld {
  explicit SoupWorld(int seed)
      : random(seed),
        soup(random, std::pow(10, seed % 5 - 2), seed % 3 == 0 ? random.point<3>(1e6) : Vec3{},
             120),
        def(random_character(random, soup)),
        dt(1 / random.between(15, 240)) {
    world.add(soup.shape()).value();
    hero = world.add_character(def).value();
  }

  Random random;
  Soup soup;
  CharacterDef3 def;
  double dt;
  World3 world;
  CharacterId hero;
};

TEST(Soup, NoMoveEndsInsideATriangleOrOutsideTheRoom) {
  for (int seed = 0; seed < seed_count(60); ++seed) {
    SoupWorld scene(seed);
    Random& random = scene.random;
    const SoupOracle oracle(scene.soup.vertices, scene.soup.triangles);
    CharacterInput3 input;
    for (int tick_index = 0; tick_index < 300; ++tick_index) {
      if (tick_index % 15 == 0) {
        const double speed = std::pow(10, random.between(-1, random.chance(0.2) ? 3.6 : 1.3));
        input.velocity = forward(random.between(0, 360)) * speed * scene.soup.scale;
      }
      input.jump = random.chance(0.03) ? random.between(0, 12) * scene.soup.scale : 0;
      const Vec3 before = scene.world.state(scene.hero)->position;
      const CharacterMove3 move = scene.world.move(scene.hero, input, scene.dt).value();
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << tick_index);
      ASSERT_FALSE(move.stuck);
      ASSERT_LE(oracle.depth(scene.def, move.position), 1e-4 * scene.def.radius);
      ASSERT_TRUE(scene.soup.contains(move.position));
      // A longer move may go round a corner.
      if (ground_distance(before, move.position) < scene.def.radius) {
        const Vec3 middle = {0, scene.def.height / 2, 0};
        ASSERT_FALSE(oracle.crosses(before + middle, move.position + middle));
      }
    }
  }
}

TEST(Soup, MovingBodiesNeverForceACharacterIntoTheLevel) {
  int pushes = 0;
  for (int seed = 0; seed < seed_count(30); ++seed) {
    SoupWorld scene(seed);
    Random& random = scene.random;
    const double scale = scene.soup.scale;
    const SoupOracle oracle(scene.soup.vertices, scene.soup.triangles);
    const Shape3 paddle = Box3::from_center({}, Vec3{5, 3, random.between(0.01, 2)} * scale);
    const BodyId paddles[] = {scene.world.add(paddle).value(), scene.world.add(paddle).value()};
    const double pace = std::pow(10, random.between(1.5, 3.2));  // Degrees a second.
    for (int tick_index = 0; tick_index < 300; ++tick_index) {
      for (int i = 0; i < 2; ++i) {
        const double angle = pace * (i + 1) * tick_index * scene.dt;
        const Vec3 place = forward(angle / 3) * 4 + Vec3{0, 2 + 2 * forward(angle / 2).x, 0};
        const Pose3 pose = {scene.soup.place + place * scale, rotation({i * 0.5, 1, 0}, angle)};
        ASSERT_TRUE(tick_index == 0 ? scene.world.teleport_body(paddles[i], pose)
                                    : scene.world.move_body(paddles[i], pose, scene.dt));
      }
      const CharacterMove3 move =
          scene.world.move(scene.hero, {.velocity = forward(tick_index) * 3 * scale}, scene.dt)
              .value();
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << tick_index);
      ASSERT_LE(oracle.depth(scene.def, move.position), 1e-4 * scene.def.radius);
      ASSERT_TRUE(scene.soup.contains(move.position));
      ASSERT_FALSE(move.stuck);
      for (const Touch3& touch : move.touches()) pushes += touch.body == paddles[0] ? 1 : 0;
    }
  }
  EXPECT_GT(pushes, 100);
}

// The character walks in one direction until blocked. Then it must be grounded, without jitter.
TEST(Soup, ABlockedCharacterComesToRest) {
  // These seeds wedge the character between overhangs and steep edges, where walking and sliding
  // could alternate.
  std::vector<int> seeds = {599, 1113, 1155, 1215, 1519, 1618, 1634, 3403, 5597, 8057, 8587, 9029};
  for (int seed = 0; seed < seed_count(300); ++seed) seeds.push_back(seed);
  for (const int seed : seeds) {
    SoupWorld scene(seed);
    const double speed = seed % 4 == 0 ? 0 : scene.random.between(1, 12) * scene.soup.scale;
    const CharacterInput3 input = {.velocity = forward(scene.random.between(0, 360)) * speed};
    const auto position_after = [&] {
      return scene.world.move(scene.hero, input, scene.dt)->position;
    };
    for (int tick_index = 0; tick_index < 6 / scene.dt; ++tick_index) position_after();

    const Vec3 first = position_after();
    Vec3 last = first;
    double travel = 0;
    int airborne = 0;
    for (int tick_index = 0; tick_index < 40; ++tick_index) {
      const Vec3 next = position_after();
      travel += distance(std::exchange(last, next), next);
      airborne += scene.world.state(scene.hero)->grounded ? 0 : 1;
    }
    const double tolerance = 1e-3 * scene.def.radius;
    const bool progresses = dot(last - first, normalized(input.velocity)) > travel / 100 ||
                            distance(first, last) > travel / 2;
    EXPECT_TRUE(progresses || travel < tolerance)
        << "seed " << seed << " jitters by " << travel / scene.def.radius;
    EXPECT_TRUE(travel >= tolerance || airborne == 0) << "seed " << seed << " hangs in the air";
  }
}

// Characters that block each other, with a platform going round among them.
class CrowdedSoup {
 public:
  explicit CrowdedSoup(int litter) : soup_(random_, 1, {}, litter) {
    world_.add(soup_.shape()).value();
    platform_ = world_.add(Box3{{-2, 0, -1}, {2, 0.2, 1}}).value();
    for (int i = 0; i < 70; ++i)
      ids_.push_back(world_.add_character(random_character(random_, soup_)).value());
    inputs_.resize(ids_.size());
  }

  template <class MoveAll>
  void play(int ticks, const MoveAll& move_all) {
    for (int i = 0; i < ticks; ++i, ++tick_) {
      inputs_[random_.below(ids_.size())] = {forward(random_.between(0, 360)) * 5,
                                             random_.between(0, 3)};
      ASSERT_TRUE(
          world_.move_body(platform_, {forward(tick_) * 3, rotation({0, 1, 0}, tick_)}, dt));
      move_all(world_, ids_, inputs_);
    }
  }

  void play(int ticks, const Executor& executor) {
    play(ticks, [&](World3& world, auto& ids, auto& inputs) {
      ASSERT_TRUE(world.move(ids, inputs, dt, executor));
    });
  }

  std::vector<double> outcome() const {
    std::vector<double> numbers;
    for (const CharacterId id : ids_) {
      const CharacterState3 state = world_.state(id).value();
      for (const Vec3 v : {state.position, state.velocity, state.ground.normal}) {
        numbers.insert(numbers.end(), {v.x, v.y, v.z});
      }
    }
    return numbers;
  }

  static constexpr double dt = 1.0 / 30;

 private:
  Random random_{5};
  Soup soup_;
  World3 world_;
  BodyId platform_;
  std::vector<CharacterId> ids_;
  std::vector<CharacterInput3> inputs_;
  int tick_ = 0;
};

TEST(Batch, MatchesSingleMovesExactlyOnAnyThreadsAndInstructionSet) {
  CrowdedSoup singly(150);
  singly.play(60, [](World3& world, auto& ids, auto& inputs) {
    for (std::size_t i = 0; i < ids.size(); ++i)
      ASSERT_TRUE(world.move(ids[i], inputs[i], CrowdedSoup::dt));
  });
  for_each_simd([&] {
    for (const unsigned threads : {1U, 5U}) {
      const ThreadPool pool(threads);
      CrowdedSoup batched(150);
      batched.play(60, Executor(pool));
      EXPECT_EQ(batched.outcome(), singly.outcome()) << threads << " threads";
    }
  });
}

TEST(Batch, AllocatesNothingOnceWarm) {
  if (!heap_calls_are_counted) GTEST_SKIP() << "this C library's heap cannot be watched";
  const ThreadPool pool(3);
  for (const Executor& executor : {Executor{}, Executor(pool)}) {
    const long before_building = heap_calls;
    CrowdedSoup crowd(150);
    crowd.play(60, executor);
    const long warm = heap_calls;
    EXPECT_GT(warm, before_building);
    crowd.play(60, executor);
    EXPECT_EQ(heap_calls, warm);
  }
}

// More triangles lie within one substep than the controller can gather at once.
TEST(Soup, AVeryFineMeshIsWalkedLikeACoarseOneWithoutAllocating) {
  Random random(1);
  Soup fine(random, 1, {}, 0);
  for (int x = 0; x < 150; ++x) {
    for (int z = -20; z < 20; ++z) {
      const auto at = [](int i, int k) { return Vec3{i * 0.02, i * 0.01, k * 0.02}; };
      fine.add_triangle(at(x, z), at(x + 1, z), at(x + 1, z + 1));
      fine.add_triangle(at(x, z), at(x + 1, z + 1), at(x, z + 1));
    }
  }
  World3 world;
  ASSERT_TRUE(world.add(fine.shape()));
  const CharacterId hero = world.add_character({.position = {-0.5, 0, 0}}).value();
  const long warm = heap_calls;
  CharacterMove3 move;
  for (int tick_index = 0; tick_index < 45; ++tick_index)
    move = world.move(hero, {.velocity = {4, 0, 0}}, 1.0 / 60).value();
  EXPECT_EQ(heap_calls, warm);
  EXPECT_LT(distance(move.position, Vec3{2.5, 1.25 + 0.3 * (std::sqrt(1.25) - 1), 0}), 0.002);
}

}  // namespace
}  // namespace surefoot::test
