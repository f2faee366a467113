// Rays in a world with a level mesh, singly and in batches, against casting at each body in turn.
#include <cmath>

#include "scene/random_world.hpp"
#include "support/each_simd.hpp"

namespace surefoot::test {
namespace {

// Rough ground whose triangles share their corners, and loose triangles of some `size` above it.
Shape3 rough_level(Random& random, double size, bool one_sided, std::vector<Vec3>& vertices) {
  constexpr std::uint32_t side = 20;
  std::vector<TriangleIndices> triangles;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const std::uint32_t column = i % side, row = i / side;
    vertices.push_back({column - 10.0, random.below(3) * 0.25 - 5, row - 10.0});
    if (column == 0 || row == 0) continue;
    triangles.insert(triangles.end(), {{i - side - 1, i - 1, i}, {i - side - 1, i, i - side}});
  }
  for (int left = size > 5 ? 30'000 : 500; left > 0; --left) {
    const Vec3 at = random.point<3>(size > 5 ? 1 : 8);
    const Vec3 along = random.direction<3>() * size;
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(),
                    {at - along, at + along, at + random.point<3>(size > 5 ? 1e-3 : size)});
    triangles.push_back({first, first + 1, first + 2});
  }
  std::vector<std::uint32_t> materials(triangles.size());
  for (std::uint32_t& material : materials) material = random.below(9);
  return make_mesh({vertices, triangles, materials, one_sided}).value();
}

// At corners, along axes, of any length, and a few that have no direction or are invalid.
std::vector<Ray3> awkward_rays(Random& random, std::span<const Vec3> corners, Vec3 place,
                               std::size_t count) {
  std::vector<Ray3> rays(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 corner = corners[random.below(corners.size())] + place;
    Ray3& ray = rays[i] = {place + random.point<3>(9), random.direction<3>()};
    if (random.chance(0.5)) ray.max_distance = random.between(0, 12);
    if (random.chance(0.2)) ray.direction = normalized(corner - ray.origin);
    if (random.chance(0.1)) ray = {corner + Vec3{0, 2, 0}, {0, -1, 0}, 2};
    if (i < count / 2) continue;
    if (random.chance(0.2)) ray.direction = ray.direction * 3;
    if (random.chance(0.03)) ray = {corner, {}};
    if (random.chance(0.03)) ray.origin.y = NAN;
  }
  return rays;
}

Found<Hit3> first_of_each_body(const RandomWorld<3>& scene, const Ray3& ray, const Filter& filter) {
  Found<Hit3> first;
  for (const Listed<3>& body : scene.listed) {
    if (!RandomWorld<3>::sees(filter, body)) continue;
    Found<Hit3> hit = cast_ray(ray, body.placed());
    if (!hit || (first && std::pair(first->distance, first->body.index) <
                              std::pair(hit->distance, body.id.index))) {
      continue;
    }
    hit->body = body.id;
    first = hit;
  }
  return first;
}

// Returns how many hit.
int check_rays(const RandomWorld<3>& scene, std::span<const Ray3> rays, const Filter& filter) {
  std::vector<Found<Hit3>> found(rays.size());
  std::vector<Answer> answers(rays.size(), false);
  EXPECT_TRUE(scene.world.cast_ray(rays, found, filter));
  EXPECT_TRUE(scene.world.cast_ray_any(rays, answers, filter));
  int hits = 0;
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Found<Hit3> single = scene.world.cast_ray(rays[i], filter);
    const Found<Hit3> expected = first_of_each_body(scene, rays[i], filter);
    EXPECT_TRUE(same(found[i], single)) << i;
    EXPECT_EQ(!answers[i], !expected) << i;
    EXPECT_EQ(!scene.world.cast_ray_any(rays[i], filter), !expected) << i;
    EXPECT_EQ(static_cast<bool>(answers[i].error()), std::isnan(rays[i].origin.y)) << i;
    EXPECT_EQ(!single, !expected) << i;
    if (!single || !expected) continue;
    ++hits;
    EXPECT_EQ(
        std::tie(single->body, single->primitive, single->material, single->distance),
        std::tie(expected->body, expected->primitive, expected->material, expected->distance));
  }
  return hits;
}

void remove_all_but(RandomWorld<3>& scene, std::size_t count) {
  for (; scene.listed.size() > count; scene.listed.pop_back()) {
    scene.world.remove(scene.listed.back().id);
  }
}

std::vector<Ray3> add_level(RandomWorld<3>& scene, double size, bool one_sided,
                            std::size_t ray_count) {
  std::vector<Vec3> corners;
  Listed<3> level;
  level.shape = rough_level(scene.random, size, one_sided, corners);
  level.pose.position = scene.place;
  level.id = *scene.world.add(level.shape, level);
  scene.listed.push_back(level);
  return awkward_rays(scene.random, corners, scene.place, ray_count);
}

TEST(LevelRays, HitWhatCastingAtEachBodyHits) {
  for_each_simd([] {
    for (const std::size_t others : {0, 3, 120}) {
      RandomWorld<3> scene(others, 1, others == 3 ? Vec3{3e5, 7, -1e4} : Vec3{});
      remove_all_but(scene, others);
      const std::vector<Ray3> rays = add_level(scene, 1, others == 3, 395);
      EXPECT_GT(check_rays(scene, rays, {}), 100);
      check_rays(scene, rays, scene.filter());
      check_rays(scene, rays, {.ignore = scene.listed.back().id, .triggers = true});
      remove_all_but(scene, others);
      check_rays(scene, rays, {});
    }
  });
}

// Needles through one point make a ray meet every child of every node, so its stack gets deep.
TEST(LevelRays, FindTheirHitsInABundleOfNeedles) {
  RandomWorld<3> scene(1, 1);
  remove_all_but(scene, 0);
  std::vector<Ray3> rays = add_level(scene, 9, false, 24);
  for (std::size_t i = 0; i < rays.size() / 2; ++i) rays[i] = {rays[i].origin, -rays[i].origin};
  for_each_simd([&] { EXPECT_GT(check_rays(scene, rays, {}), 10); });
}

}  // namespace
}  // namespace surefoot::test
