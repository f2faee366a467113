// How much stack a move takes, which matters on a job system's fibers.
#include "course.hpp"

// Sanitizers and unoptimised builds make every frame larger.
#if defined(__linux__) && defined(NDEBUG) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#include <pthread.h>

#include <algorithm>
#include <functional>

#include "support/random.hpp"

namespace surefoot::test {
namespace {

constexpr std::size_t documented_limit = std::size_t{32} * 1024;

// Runs `work` on a stack that is filled with a pattern, and returns how deep that was overwritten.
std::size_t stack_used_by(const std::function<void()>& work) {
  constexpr unsigned char pattern = 0xa5;
  std::vector<unsigned char> stack(std::size_t{1} << 20, pattern);
  struct Call {
    const std::function<void()>& work;
    const unsigned char* top;
  } call = {work, nullptr};
  const auto run = [](void* argument) -> void* {
    auto* own = static_cast<Call*>(argument);
    own->top = static_cast<const unsigned char*>(__builtin_frame_address(0));
    own->work();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_t thread = {};
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack.data(), stack.size());
  EXPECT_EQ(pthread_create(&thread, &attributes, run, &call), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  const auto deepest =
      std::find_if(stack.begin(), stack.end(), [](auto b) { return b != pattern; });
  return static_cast<std::size_t>(call.top - &*deepest);
}

void expect_to_fit(const std::function<void()>& work) {
  const std::size_t used = stack_used_by(work);
  EXPECT_GT(used, 1024U);
  EXPECT_LE(used, documented_limit);
}

TEST(StackUse, ALongRowOfCratesFits) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    typename C::Def def = C::crate(0.5);
    def.pushable = true;
    CharacterId last;
    for (int i = 0; i < 30; ++i) last = course.spawn({0.6 + 0.501 * i, 0}, def);
    const CharacterId hero = course.spawn({0, 0});
    const double start = course.feet(last).x;
    expect_to_fit([&] { course.play(hero, 60, C::walking(2)); });
    EXPECT_GT(course.feet(last).x, start);
  });
}

TEST(StackUse, ATallStackOfRidersFits) {
  for_each_shape([]<class C>(C& course) {
    if (!course.is_box()) return;
    course.add_floor();
    std::vector<CharacterId> stack(30);
    for (std::size_t i = 0; i < stack.size(); ++i)
      stack[i] = course.spawn({0, 0.502 * static_cast<double>(i)}, C::crate(0.5));
    for (const CharacterId id : stack) course.play(id, 10);
    expect_to_fit([&] { course.play(stack[0], 30, C::walking(2)); });
    EXPECT_NEAR(course.feet(stack.back()).x, 1, 0.01);
  });
}

TEST(StackUse, ALongRowThatABodyPushesAndCrushesFits) {
  for_each_shape([]<class C>(C& course) {
    course.add_floor();
    course.add({18.8, 0}, {20, 9});
    const BodyId press = course.add({-2, 0}, {-0.31, 9});
    std::vector<CharacterId> row(30);
    for (std::size_t i = 0; i < row.size(); ++i)
      row[i] = course.spawn({0.602 * static_cast<double>(i), 0});
    double furthest = 0;
    expect_to_fit([&] {
      for (int i = 1; i <= 20; ++i) {
        course.move_body(press, {0.1 * i, 0});
        for (const CharacterId id : row) course.move(id);
        furthest = std::max(furthest, course.feet(row.back()).x);
      }
    });
    EXPECT_GT(furthest, 18);
  });
}

// Rough ground overflows the buffers, and deep overlaps with round rocks take the longest way
// through the narrow phase.
TEST(StackUse, ClimbingResizingAndDepenetrationAmongDenseTrianglesAndRocksFit) {
  for (int shape = 0; shape < 3; ++shape) {
    Random random(shape);
    Course<3> course(shape);
    std::vector<double> heights(std::size_t{60} * 60);
    for (double& height : heights) height = random.between(0, 0.15);
    course.add(make_height_field({heights, 60, {0.1, 0.1}, {-3, 0, -3}}).value());
    std::vector<Shape3> rocks;
    for (int i = 0; i < 60; ++i) {
      const Vec3 at = random.point<3>(2);
      rocks.emplace_back(Ellipsoid{{at.x, 0, at.z}, {0.3, 0.35, 0.2}});
    }
    const BodyId rubble = course.add(make_compound(rocks).value());
    const CharacterId hero = course.spawn({0, 0});
    int grounded = 0;
    expect_to_fit([&] {
      for (int i = 0; i < 60; ++i) {
        if (i % 20 == 0) course.world.teleport(hero, {});
        if (i % 5 == 0) course.move_body(rubble, {0.002 * i, 0});
        course.world.set_height(hero, i % 2 == 0 ? 1.2 : 1.8);
        const CharacterInput3 input = {forward(i * 7.0) * 4};
        EXPECT_TRUE(course.world.predict(hero, course.state(hero), input, tick));
        grounded += course.move(hero, input).grounded ? 1 : 0;
      }
    });
    EXPECT_GT(grounded, 10);
  }
}

// Rough ground of 6 by 6 metres with round rocks, as one compound. Its BVH and its mesh's are
// traversed within the world's.
Shape3 rocky_ground(Random& random) {
  constexpr std::uint32_t row = 61;
  std::vector<Vec3> vertices;
  std::vector<TriangleIndices> triangles;
  for (std::uint32_t i = 0; i < row * row; ++i) {
    const std::uint32_t x = i % row, z = i / row;
    vertices.emplace_back(0.1 * x - 3, random.between(0, 0.1), 0.1 * z - 3);
    if (x == row - 1 || z == row - 1) continue;
    triangles.push_back({i, i + row, i + row + 1});
    triangles.push_back({i, i + row + 1, i + 1});
  }
  std::vector<Shape3> parts = {make_mesh({vertices, triangles}).value()};
  for (int i = 0; i < 40; ++i) {
    const Vec3 at = random.point<3>(3);
    parts.emplace_back(Ellipsoid{{at.x, 0, at.z}, {0.3, 0.4, 0.2}});
  }
  return make_compound(parts).value();
}

// They start inside each other and the rocks, jump and climb, while a press drives them together.
TEST(StackUse, ACrowdThatIsPressedTogetherOnACompoundOfMeshAndRocksFits) {
  for (int shape = 0; shape < 3; ++shape) {
    Random random(shape);
    Course<3> course(shape);
    course.add(rocky_ground(random));
    course.add({2, 0}, {3, 3});
    const BodyId press = course.add({-4, 0}, {-2.5, 3});
    std::vector<CharacterId> crowd(12);
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      CharacterDef3 def = course.person();
      def.ledge_catch = 0.3;
      def.pushable = i % 4 == 0;
      crowd[i] = course.spawn({random.between(-2, 1.5), 0.1}, def);
    }
    std::vector<CharacterInput3> inputs(crowd.size());
    int crushed = 0;
    expect_to_fit([&] {
      for (int now = 1; now <= 45; ++now) {
        course.move_body(press, {0.1 * now, 0});
        for (CharacterInput3& input : inputs)
          input = {.velocity = Vec3{4, 0, 0} + random.point<3>(1),
                   .jump = random.chance(0.1) ? 2.0 : 0.0};
        EXPECT_TRUE(course.world.predict(crowd[1], course.state(crowd[1]), inputs[1], tick));
        EXPECT_TRUE(course.world.move(crowd, inputs, tick));
        crushed += course.move(crowd[2], inputs[2]).crushed ? 1 : 0;
      }
    });
    EXPECT_GT(crushed, 0);
  }
}

}  // namespace
}  // namespace surefoot::test
#endif
