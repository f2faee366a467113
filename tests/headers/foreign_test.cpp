// Other libraries' vectors and buffers go in and come out with no glue.
#include <gtest/gtest.h>

#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <surefoot/surefoot.hpp>

namespace surefoot {
namespace {

// As raylib and SDL declare theirs.
struct Vector3 {
  float x, y, z;
};
struct FloatPoint {
  float x, y;
};
struct Point {
  int x, y;
};
struct Rect {
  float x, y, width, height;
};
struct alignas(16) Padded {
  float x, y, z;
};

static_assert(std::is_convertible_v<Padded, Vec3> && std::is_convertible_v<Point, Vec2>);
// None of these conversions is allowed, since each would lose data.
static_assert(!std::is_convertible_v<Vec2, Point> && !std::is_convertible_v<Rect, Vec2> &&
              !std::is_convertible_v<Vec3, FloatPoint> && !std::is_convertible_v<Vec3, Vec2> &&
              !std::is_convertible_v<Vec2, Vec3> && !std::is_convertible_v<glm::vec4, Vec3> &&
              !std::is_convertible_v<Rotation3, Vec3> && !std::is_convertible_v<double, Vec3>);

TEST(ForeignVectors, GoThroughAWorld) {
  World3 world;
  world.add(Box3{glm::vec3(-9, -1, -9), Vector3{9, 0, 9}});
  const CharacterId hero = *world.add_character({.position = glm::dvec3(1, 0, 2)});
  const glm::vec3 after = world.move(hero, {.velocity = Vector3{2, 0, -4}}, 0.5)->position;
  EXPECT_NEAR(glm::distance(after, glm::vec3(2, 0, 0)), 0, 1e-3);
  Vector3 own = {};
  own = world.state(hero)->velocity;
  EXPECT_EQ(Vec3(own), Vec3(2, 0, -4));

  const FloatPoint on_screen = Vec2(Point{3, 4}) + glm::vec2(0.5, 0.25);
  EXPECT_EQ(on_screen.x, 3.5F);
  EXPECT_EQ(on_screen.y, 4.25F);
}

TEST(ForeignVectors, AQuaternionKeepsItsMeaningInAnyOrder) {
  const Pose3 pose = {.rotation = glm::angleAxis(glm::radians(90.0F), glm::vec3(0, 1, 0))};
  EXPECT_LT(distance(pose.rotation * Vec3{0, 0, 1}, {1, 0, 0}), 1e-6);
  const glm::quat back = rotation({1, 0, 0}, 90);
  EXPECT_LT(glm::distance(back * glm::vec3(0, 1, 0), glm::vec3(0, 0, 1)), 1e-6);
}

template <class Number>
struct Vertex {
  Number u, v, x, y, z;
  std::uint32_t color;
};

// Two triangles at heights 1 and 2, over the origin and beside it.
template <class Number>
constexpr Vertex<Number> vertices[] = {{7, 7, -1, 1, -1, 9}, {7, 7, 0, 1, 2, 9},
                                       {7, 7, 1, 1, -1, 9},  {7, 7, 9, 2, -1, 9},
                                       {7, 7, 10, 2, 2, 9},  {7, 7, 11, 2, -1, 9}};

template <class Number>
constexpr std::size_t stride = sizeof(Vertex<Number>);

// The height and the material under two points.
std::array<double, 4> floors_of(const Result<Shape3>& mesh) {
  const Hit3 near = *cast_ray({{0, 5, 0}, {0, -1, 0}}, *mesh);
  const Hit3 far = *cast_ray({{10, 5, 0}, {0, -1, 0}}, *mesh);
  return {near.point.y, 1.0 * near.material, far.point.y, 1.0 * far.material};
}

TEST(MeshBuffers, AreReadWithAnyStrideAndKindOfNumber) {
  const std::uint32_t materials[] = {3, 4};
  const auto with = [&]<class Index>(const PositionBuffer& positions, Index /*kind*/) {
    const Index indices[] = {3, 4, 5, 0, 1, 2};
    return floors_of(make_mesh_from_buffers({positions, {indices, 6}, materials}));
  };
  const PositionBuffer floats(&vertices<float>[0].x, 6, stride<float>);
  const PositionBuffer doubles(&vertices<double>[0].x, 6, stride<double>);
  const std::array<double, 4> swapped = {1, 4, 2, 3};
  EXPECT_EQ(with(floats, std::uint8_t{}), swapped);
  EXPECT_EQ(with(floats, std::uint16_t{}), swapped);
  EXPECT_EQ(with(doubles, int{}), swapped);
  EXPECT_EQ(floors_of(make_mesh_from_buffers({.positions = floats, .materials = materials})),
            (std::array<double, 4>{1, 3, 2, 4}));
}

TEST(MeshBuffers, BadOnesAreRejected) {
  const float* x = &vertices<float>[0].x;
  const auto refusal = [](const MeshBuffers& mesh) {
    return std::string(make_mesh_from_buffers(mesh).error().message);
  };
  const int indices[] = {0, 1, 2, 0, 1, -1};
  EXPECT_TRUE(refusal({{x, 6, 6}}).starts_with("a stride is in bytes"));
  EXPECT_TRUE(refusal({{x, 5, stride<float>}}).ends_with("in threes"));
  EXPECT_TRUE(refusal({{x, 6, stride<float>}, {indices, 4}}).ends_with("in threes"));
  EXPECT_TRUE(refusal({{static_cast<const float*>(nullptr), 3}}).ends_with("is null"));
  EXPECT_EQ(make_mesh_from_buffers({{x, 6, stride<float>}, {indices, 6}}).error().index, 1U);
  EXPECT_EQ(make_mesh_from_buffers({{x, 300'000'000}}).error().code, ErrorCode::too_large);
}

}  // namespace
}  // namespace surefoot
