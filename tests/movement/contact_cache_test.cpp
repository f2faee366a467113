// The contact cache and the fast path that uses it change no move. `predict` uses neither, so it is
// the reference.
#include <cmath>
#include <utility>
#include <vector>

#include <surefoot/surefoot.hpp>

#include "common.hpp"
#include "support/counted_memory.hpp"
#include "support/random.hpp"

namespace surefoot::test {
namespace {

// A square of terraces, ramps and cliffs, with cells of this size.
Shape3 terraces(Random& random, std::uint32_t cells, double size) {
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  const std::uint32_t row = cells + 1;
  for (std::uint32_t i = 0; i < row * row; ++i) {
    const std::uint32_t x = i % row;
    const std::uint32_t z = i / row;
    const double height = random.chance(0.15) ? random.between(-1, 2) * size : 0;
    vertices.push_back({(x - cells / 2.0) * size, height, (z - cells / 2.0) * size});
    if (x == cells || z == cells) continue;
    triangles.push_back({i, i + row, i + 1});
    triangles.push_back({i + 1, i + row, i + row + 1});
  }
  std::vector<std::uint32_t> materials(triangles.size());
  for (std::uint32_t i = 0; i < materials.size(); ++i) materials[i] = (i + cells) % 5;
  return *make_mesh({vertices, triangles, materials, random.chance(0.3)});
}

Shape2 scattered_tiles(Random& random, std::uint32_t cells) {
  std::vector<Tile> tiles(std::size_t{cells} * cells);
  for (Tile& one : tiles) one = random.chance(0.1) ? tile::solid : tile::empty;
  return *make_tile_grid({cells, cells, tiles, {1, 1}, {cells / -2.0, cells / -2.0}});
}

// Characters that wander a level whose bodies are now and then added, removed, moved or changed.
template <int D>
class ChangingLevel {
 public:
  explicit ChangingLevel(int seed) : random_(seed), blocking_(seed % 2 == 1) {
    if (seed % 3 == 2) middle_.x = 3e6;
    if constexpr (D == 3) {
      ground_ = *world_.add(terraces(random_, 12, 2), {.pose = {middle_}});
    } else {
      ground_ = *world_.add(scattered_tiles(random_, 24), {.pose = {middle_}});
    }
    for (int i = 0; i < 4; ++i) props_.push_back(*world_.add(prop(), {.pose = {place(0.1)}}));
    for (int i = 0; i < 20; ++i) {
      CharacterDef<D> def = {.position = place(3)};
      if (!blocking_) def.layers = 0;
      if (i % 5 == 0) def.shape = static_cast<decltype(def.shape)>(1);
      if (D == 3 && i % 5 == 1) def.shape = static_cast<decltype(def.shape)>(2);
      if (i % 3 == 0) def.feel = {.acceleration = 30, .air_control = 0.5, .coyote_time = 0.1};
      if (i % 4 == 0) def.feel.eye_smoothing_time = 0.05;
      characters_.push_back(*world_.add_character(def));
    }
    inputs_.resize(characters_.size());
  }

  void disturb() {
    BodyId& body = props_[random_.below(props_.size())];
    const CharacterId character = characters_[random_.below(characters_.size())];
    CharacterDef<D> def = *world_.settings(character);
    const Vec<D> ahead = def.position + random_.point<D>(0.8);
    switch (random_.below(9)) {
      case 0:
      case 1:
        world_.remove(body);
        body = *world_.add(prop(), {.pose = {ahead}});
        break;
      case 2:
        world_.move_body(body, {ahead}, 0.02);
        break;
      case 3:
        world_.teleport_body(body, {ahead});
        break;
      case 4:
        world_.set_shape(body, prop());
        break;
      case 5:
        world_.set_layers(body, random_.below(3));
        break;
      case 6:
        def.mask ^= 2;
        world_.set_settings(character, def);
        break;
      case 7:
        world_.set_height(character, random_.between(0.6, 3));
        break;
      default:
        world_.add_velocity(character, random_.point<D>(3));
        if constexpr (D == 2) {
          const auto cell = [](double v) { return static_cast<std::int32_t>(v + 12); };
          world_.set_tile(ground_, {cell(ahead.x - middle_.x), cell(ahead.y)}, tile::solid);
        }
    }
  }

  void steer() {
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      if (random_.chance(0.03)) inputs_[i].velocity = random_.point<D>(5);
      if constexpr (D == 3) {
        if (i % 2 == 0) inputs_[i].velocity = rotation({0, 1, 0}, 1.5) * inputs_[i].velocity;
      }
      inputs_[i].jump = random_.chance(0.002) ? 4 : 0;
      inputs_[i].drop_through = random_.chance(0.001);
      if (length(world_.state(characters_[i])->position - middle_) > 15) {
        world_.teleport(characters_[i], place(3));
      }
    }
  }

  // Checks each move against `predict`.
  std::vector<CharacterMove<D>> move_singly(double dt) {
    std::vector<CharacterMove<D>> moves;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const CharacterId id = characters_[i];
      const CharacterMove<D> expected = *world_.predict(id, *world_.state(id), inputs_[i], dt);
      moves.push_back(*world_.move(id, inputs_[i], dt));
      EXPECT_TRUE(fields_of(moves[i]) == fields_of(expected)) << "character " << i;
    }
    return moves;
  }

  std::vector<CharacterMove<D>> move_together(double dt, const Executor& executor) {
    std::vector<CharacterMove<D>> moves(inputs_.size());
    EXPECT_TRUE(world_.move(characters_, inputs_, dt, executor, moves));
    return moves;
  }

 private:
  Shape<D> prop() {
    if constexpr (D == 3) {
      // The finest terraces have more triangles than a character's cache holds.
      if (random_.chance(0.2)) return terraces(random_, 16, 0.12);
      if (random_.chance(0.8)) return terraces(random_, 4, 0.6);
      return Box3{{-0.5, -0.2, -0.5}, {0.5, 0.2, 0.5}};
    } else {
      if (random_.chance(0.5)) return scattered_tiles(random_, 4);
      return Box2{{-0.5, -0.2}, {0.5, 0.2}};
    }
  }

  Vec<D> place(double height) {
    Vec<D> at = random_.point<D>(10);
    if (D == 3) at.y = height;
    return middle_ + at;
  }

  Random random_;
  bool blocking_;
  Vec<D> middle_;
  std::conditional_t<D == 2, World2, World3> world_;
  BodyId ground_;
  std::vector<BodyId> props_;
  std::vector<CharacterId> characters_;
  std::vector<CharacterInput<D>> inputs_;
};

template <int D>
void expect_caches_to_change_nothing(int seed) {
  const ThreadPool pool(2);
  ChangingLevel<D> singly(seed);
  ChangingLevel<D> together(seed);
  int unhindered = 0;
  for (int tick_index = 0; tick_index < 1200 && !testing::Test::HasFailure(); ++tick_index) {
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", tick " << tick_index);
    for (ChangingLevel<D>* level : {&singly, &together}) {
      if (tick_index % 7 == 0) level->disturb();
      level->steer();
    }
    const double dt = tick_index % 100 < 90 ? 1.0 / 60 : 1.0 / (tick_index % 100 - 80);
    const auto expected = singly.move_singly(dt);
    const auto made = together.move_together(dt, tick_index % 2 == 0 ? Executor(pool) : Executor());
    for (std::size_t i = 0; i < made.size(); ++i) {
      EXPECT_TRUE(fields_of(made[i]) == fields_of(expected[i]))
          << "character " << i << " in a batch";
      unhindered += made[i].touch_count == 0 && made[i].grounded == (D == 3) ? 1 : 0;
    }
  }
  EXPECT_GT(unhindered, 8000) << "too few moves could have taken the fast path";
}

TEST(ContactCache, ChangesNoMoveIn3D) {
  for (int seed = 0; seed < 6; ++seed) expect_caches_to_change_nothing<3>(seed);
}

TEST(ContactCache, ChangesNoMoveIn2D) {
  for (int seed = 0; seed < 6; ++seed) expect_caches_to_change_nothing<2>(seed);
}

// Every other deck is scaled, mirrored and placed. The finest overflows the cache.
Shape3 make_deck(Random& random, int seed) {
  Shape3 deck = seed == 5 ? terraces(random, 100, 0.08) : terraces(random, 16, 0.5);
  if (seed % 2 == 0) return deck;
  return deck.scaled({-1.5, 0.5, 1}).placed({{0.3, 0, 0.1}, rotation({0, 1, 0}, 20)});
}

// The deck sails, turns and rocks, and is replaced now and then.
void expect_platform_cache_to_change_nothing(int seed) {
  Random random(seed);
  const Vec3 start = {seed % 4 == 3 ? 3e6 : 0, 0, 0};
  World3 world;
  const BodyId ship = *world.add(make_deck(random, seed), {.pose = {start}});
  std::vector<CharacterId> crew;
  for (int i = 0; i < 3; ++i) {
    const auto shape = static_cast<CharacterShape3>(i);
    crew.push_back(*world.add_character({.position = start, .shape = shape, .layers = 0}));
  }
  CharacterInput3 input;
  int riding = 0;
  for (int i = 1; i <= 600; ++i) {
    const Pose3 pose = {start + Vec3{0.05, 0.01, 0} * i,
                        rotation({0.05, 1, 0}, seed % 3 == 0 ? 0 : 0.5 * i)};
    if (i % 150 == 0) world.set_shape(ship, make_deck(random, seed));
    world.move_body(ship, pose, tick);
    if (i % 25 == 1) input.velocity = random.point<3>(4);
    input.jump = i % 90 == 0 ? 3 : 0;
    for (const CharacterId id : crew) {
      if (i % 150 == 1 || length(world.state(id)->position - pose.position) > 3.5)
        world.teleport(id, pose.position + Vec3{0, 1.1, 0});
      const CharacterMove3 expected = *world.predict(id, *world.state(id), input, tick);
      const CharacterMove3 move = *world.move(id, input, tick);
      ASSERT_TRUE(fields_of(move) == fields_of(expected)) << "seed " << seed << ", tick " << i;
      riding += move.grounded ? 1 : 0;
    }
  }
  EXPECT_GT(riding, 600) << "seed " << seed;
}

TEST(ContactCache, ChangesNoMoveOnAMovingMesh) {
  for (int seed = 0; seed < 8; ++seed) expect_platform_cache_to_change_nothing(seed);
}

// A box, a hull or a ball.
template <int D>
Shape<D> convex_prop(Random& random) {
  const Vec<D> corner = random.point<D>(0.5);
  Vec<D> half;
  for (int axis = 0; axis < D; ++axis) half[axis] = 0.1 + std::abs(corner[axis]);
  if (random.chance(0.5)) return Box<D>{-half, half};
  if (random.chance(0.2)) return Ball<D>{{}, half.x};
  std::vector<Vec<D>> points(12);
  for (Vec<D>& point : points) point = random.point<D>(0.7);
  return *make_hull(points);
}

// A box as the ground, and convex props on it. It turns and sways for a while, as do some of them.
template <int D>
class ConvexLevel {
 public:
  explicit ConvexLevel(int seed) : random_(seed) {
    middle_.x = seed % 4 == 3 ? 3e6 : 0;
    Box<D> slab;
    for (int axis = 0; axis < D; ++axis) slab.max[axis] = 6;
    slab.min = -slab.max;
    slab.min.y = -1, slab.max.y = 0;
    bodies_.push_back(*world.add(slab, {.pose = {middle_}}));
    homes_.push_back(middle_);
    for (int i = 0; i < (D == 3 ? 30 : 5); ++i) {
      homes_.push_back(place(0.1));
      bodies_.push_back(
          *world.add(convex_prop<D>(random_), {.pose = {homes_.back(), turn(40 * i)}}));
    }
  }

  Vec<D> place(double height) {
    Vec<D> at = random_.point<D>(5);
    at.y = height;
    return middle_ + at;
  }

  void animate(int now) {
    for (std::size_t i = 0; i < bodies_.size(); i += 4) {
      if ((now / 100 + i / 4) % 2 == 0) continue;
      Pose<D> pose = {homes_[i], turn(i == 0 && D == 2 ? 0 : 0.2 * (now % 100))};
      pose.position.x += forward(3.6 * now).x;
      pose.position.y += 0.2 * forward(3.6 * now).x;
      world.move_body(bodies_[i], pose, tick);
    }
  }

  std::conditional_t<D == 2, World2, World3> world;

 private:
  static Rotation<D> turn(double degrees) {
    if constexpr (D == 3) {
      return rotation({0.02, 1, 0}, degrees);
    } else {
      return rotation(degrees);
    }
  }

  Random random_;
  Vec<D> middle_;
  std::vector<BodyId> bodies_;
  std::vector<Vec<D>> homes_;
};

template <int D>
void expect_convex_bodies_to_be_cached_exactly(int seed) {
  ConvexLevel<D> level(seed);
  auto& world = level.world;
  Random random(seed);
  std::vector<CharacterId> characters;
  for (int i = 0; i < 8; ++i) {
    CharacterDef<D> def = {.position = level.place(2), .gravity = 20};
    def.up = {}, def.up.y = 1;
    def.shape = static_cast<decltype(def.shape)>(i < 3 ? i : 0);
    def.layers = 0;
    characters.push_back(*world.add_character(def));
  }
  std::vector<CharacterInput<D>> inputs(characters.size());
  int grounded = 0, blocked = 0;
  for (int now = 0; now < 400; ++now) {
    level.animate(now);
    for (std::size_t i = 0; i < characters.size(); ++i) {
      const CharacterId id = characters[i];
      inputs[i].velocity =
          now % 50 == 0 ? random.point<D>(4) : inputs[i].velocity + random.point<D>(0.1);
      if (world.state(id)->position.y < -2) world.teleport(id, level.place(2));
      const CharacterMove<D> expected = *world.predict(id, *world.state(id), inputs[i], tick);
      const CharacterMove<D> move = *world.move(id, inputs[i], tick);
      ASSERT_TRUE(fields_of(move) == fields_of(expected))
          << "seed " << seed << ", tick " << now << ", character " << i;
      grounded += move.grounded ? 1 : 0;
      blocked += move.touch_count != 0 ? 1 : 0;
    }
  }
  EXPECT_GT(grounded, 1500) << "seed " << seed;
  EXPECT_GT(blocked, 100) << "seed " << seed;
}

TEST(ContactCache, ChangesNoMoveAmongConvexBodiesThatMove) {
  for (int seed = 0; seed < 8; ++seed) {
    expect_convex_bodies_to_be_cached_exactly<3>(seed);
    expect_convex_bodies_to_be_cached_exactly<2>(seed);
  }
}

// The same rough ground twice, with the same numbers for its triangles.
std::pair<Shape3, Shape3> dense_mesh_and_height_field(Random& random, double size) {
  constexpr std::uint32_t row = 81;
  std::vector<double> heights;
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  for (std::uint32_t i = 0; i < row * row; ++i) {
    const std::uint32_t x = i % row, z = i / row;
    const double step = x % 20 < 10 ? 0 : 0.2;
    heights.push_back(step + 0.4 * forward(60 * size * z).x + random.between(0, size / 8));
    vertices.push_back({x * size, heights.back(), z * size});
    if (x == row - 1 || z == row - 1) continue;
    triangles.push_back({i, i + row, i + row + 1});
    triangles.push_back({i, i + row + 1, i + 1});
  }
  return {*make_mesh({vertices, triangles}),
          *make_height_field({.heights = heights, .columns = row, .spacing = {size, size}})};
}

// Where a mesh overflows the cache, a move walks its BVH by distance, as does `predict`. A height
// field has no such shortcut, so it is the reference.
void expect_dense_mesh_to_match_height_field(int seed) {
  Random random(seed);
  const double size = seed % 2 == 0 ? 0.05 : 0.12;
  const Vec3 scale = seed % 3 == 1 ? Vec3{-1.25, 0.5, 1} : Vec3{1, 1, 1};
  const Pose3 pose = {{seed % 4 == 3 ? 3e6 : 0, 0, 0}, rotation({0.1, 1, 0}, seed % 3 * 20)};
  const Vec3 start = pose.position + pose.rotation * Vec3{40 * size * scale.x, 1, 40 * size};
  const auto [mesh, field] = dense_mesh_and_height_field(random, size);
  World3 worlds[2];
  CharacterId id;
  for (int i = 0; i < 2; ++i) {
    const Shape3 ground = (i == 0 ? mesh : field).scaled(scale);
    const Shape3 parts[] = {Ball<3>{{0, -9, 0}, 1}, ground};
    worlds[i].add(seed % 4 == 2 ? *make_compound(parts) : ground, {.pose = pose});
    id = *worlds[i].add_character({.position = start});
  }
  CharacterInput3 input;
  int grounded = 0;
  for (int now = 0; now < 300; ++now) {
    if (now % 20 == 0) input.velocity = random.point<3>(4);
    input.jump = now % 100 == 99 ? 3 : 0;
    const CharacterMove3 move = *worlds[0].move(id, input, tick);
    ASSERT_TRUE(fields_of(move) == fields_of(*worlds[1].move(id, input, tick)))
        << "seed " << seed << ", tick " << now;
    grounded += move.grounded ? 1 : 0;
    if (ground_distance(move.position, start) < 35 * size) continue;
    for (World3& world : worlds) world.teleport(id, start);
  }
  EXPECT_GT(grounded, 60) << "seed " << seed;
}

TEST(ContactCache, ChangesNoMoveOnADenseMesh) {
  for (int seed = 0; seed < 12; ++seed) expect_dense_mesh_to_match_height_field(seed);
}

// A refill can overflow in the middle of a move, when a dense mesh comes within its reach. The rest
// of the move must still see the floor and the wall.
TEST(ContactCache, ChangesNoMoveWhenItOverflowsBetweenSubsteps) {
  Random random(1);
  World3 world;
  world.add(Box3{{-5, -1, -5}, {5, 0, 5}});
  for (int side = 0; side < 4; ++side)
    world.add(Box3{{-5, 0, 4}, {5, 3, 5}}, {.pose = {{}, rotation({0, 1, 0}, 90 * side)}});
  // Just over the character's head.
  const Shape3 lamp = terraces(random, 8, 0.01);
  for (int i = 0; i < 12; ++i) {
    const Vec3 at = random.point<3>(4);
    world.add(lamp, {.pose = {{at.x, 1.85, at.z}}});
  }
  const CharacterId id = *world.add_character({});
  CharacterInput3 input;
  int blocked = 0;
  for (int now = 0; now < 4000; ++now) {
    if (now % 6 == 0) input.velocity = forward(random.between(0, 360)) * 10;
    const CharacterMove3 expected = *world.predict(id, *world.state(id), input, 2 * tick);
    ASSERT_TRUE(fields_of(*world.move(id, input, 2 * tick)) == fields_of(expected))
        << "tick " << now;
    blocked += expected.touch_count != 0 ? 1 : 0;
  }
  EXPECT_GT(blocked, 400);
}

template <class World>
void expect_memory_in_step_with_characters(std::size_t most_bytes_each) {
  const CountedMemory memory;
  World world;
  for (std::size_t count = 1; count <= 300; ++count) {
    ASSERT_TRUE(world.add_character({}));
    // The world's own arrays take a few kB, however few the characters are.
    ASSERT_LE(memory.bytes_held, 10'000 + count * most_bytes_each) << count << " characters";
  }
}

TEST(ContactCache, TakesMemoryInStepWithTheCharacters) {
  expect_memory_in_step_with_characters<World3>(36'000);
  expect_memory_in_step_with_characters<World2>(14'000);
}

}  // namespace
}  // namespace surefoot::test
