// Baked levels, with the checksum recomputed. The core opens each one and its shapes are queried,
// and then the loaders read it.
#include <surefoot/surefoot.hpp>

#include "helpers/levels.hpp"
#include "support/stored_bytes.hpp"

namespace surefoot::fuzz {
namespace {

// Raycasts and overlaps on the stored BVH must match those on a freshly built one.
void use_item(const BakedItem3& item) {
  if (item.shape.error()) return;
  World3 opened, built;
  std::vector<Shape3> parts(item.solids.begin(), item.solids.end());
  parts.insert(parts.begin(), *make_mesh(item.mesh));
  const Shape3 twin_shape = item.solids.empty() ? parts[0] : *make_compound(parts);
  expect(opened.add(item.shape) && built.add(twin_shape), "a world rejects a mesh");
  const std::size_t count = item.mesh.triangles.size();
  for (std::size_t i = 0; i < count; i += 1 + count / 16) {
    const auto& [a, b, c] = item.mesh.triangles[i];
    const auto& at = item.mesh.vertices;
    const Vec3 middle = (at[a] + at[b] + at[c]) / 3;
    const Ray3 ray = {middle + Vec3{0.25, 1, 0.5}, {-0.25, -1, -0.5}};
    const Found<Hit3> hit = opened.cast_ray(ray), twin = built.cast_ray(ray);
    expect(bool(hit) == bool(twin) && (!hit || hit->primitive == twin->primitive),
           "a raycast differs between the stored and a built BVH");
    const Sphere ball = {at[a], 0.01};
    const auto near = [&](const World3& world) {
      const Result<std::size_t> found = world.overlap_all(ball, {}, {}, HitsPer::piece);
      return found ? *found : 0;
    };
    expect(near(opened) == near(built), "the stored BVH misses a triangle");
  }
}

void use_item(const BakedItem2& item) {
  World2 world;
  if (item.shape.error()) return;
  expect(bool(world.add(item.shape, {.pose = item.pose})), "a world rejects a shape");
  const Vec2 corner = world.bounds()->min;
  if (const auto hit = world.cast_ray({corner, {1, 1}})) {
    expect(is_finite(hit->point) && is_finite(hit->normal), "a ray's hit is invalid");
  }
  if (const auto character = world.add_character({.position = corner})) {
    world.move(*character, {.velocity = {4, 1}}, 0.1);
    expect(is_finite(world.state(*character)->position), "a character's state is not finite");
  }
}

}  // namespace

Verdict fuzz_baked(std::string_view input) {
  const auto* first = reinterpret_cast<const std::byte*>(input.data());
  test::Bytes bytes(first, first + input.size());
  if (bytes.size() >= 28) bytes = test::resealed(std::move(bytes));
  const bool is_map = baked_dimensions(bytes) == 2;
  const Status status = is_map ? open_baked(bytes, [](const BakedItem2& item) { use_item(item); })
                               : open_baked(bytes, [](const BakedItem3& item) { use_item(item); });
  if (!status) return status.error().message;
  const auto file =
      write_input("level.baked", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  // The loaders may reject what the core accepts. A byte of the checksum picks the load options.
  const auto choice = std::to_integer<std::size_t>(bytes.back());
  is_map ? try_map(file, choice) : try_level(file, choice);
  return {};
}

}  // namespace surefoot::fuzz
