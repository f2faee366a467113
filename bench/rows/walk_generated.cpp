// A character's move in generated worlds: among props, on moving platforms, and on dense meshes.
#include <cmath>

#include "common/random.hpp"
#include "workloads/walk.hpp"

namespace surefoot::bench {
namespace {

// A square mesh from the origin, with `cells` pairs of triangles along each side.
app::Level square_level(double side, std::uint32_t cells, double (*height)(double x, double z)) {
  app::Level level;
  level.name = "a generated level";
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const double x = side * column / cells, z = side * row / cells;
      level.mesh.vertices.emplace_back(x, height(x, z), z);
      if (row == 0 || column == 0) continue;
      const std::uint32_t last = row * (cells + 1) + column, above = last - cells - 1;
      level.mesh.triangles.push_back({above - 1, last - 1, last});
      level.mesh.triangles.push_back({above - 1, last, above});
    }
  }
  app::finish_level(level);
  return level;
}

// The points of a rock that fits in a box: two rings of eight, the upper one narrower.
std::vector<Vec3> rock_in(Vec3 half_size, app::Random& random) {
  std::vector<Vec3> points;
  for (int i = 0; i < 16; ++i) {
    const bool is_upper = i % 2 != 0;
    const Vec3 out = forward(22.5 * i) * random.between(0.9, 1) * (is_upper ? 0.8 : 1);
    const double height = is_upper ? random.between(0.8, 1) : -1;
    points.emplace_back(out.x * half_size.x, height * half_size.y, out.z * half_size.z);
  }
  return points;
}

void compare_props(Bench& bench, const std::string& name, bool has_hulls) {
  if (!bench.wants(name)) return;
  constexpr double side = 120;
  const app::Level floor = square_level(side, 1, [](double, double) { return 0.0; });
  app::Random random(1);
  World3 placed;
  std::vector<Prop> props(2000);
  for (std::size_t i = 0; i < props.size(); ++i) {
    Prop& prop = props[i];
    prop.half_size = {random.between(0.25, 0.75), random.between(0.1, 0.75),
                      random.between(0.25, 0.75)};
    prop.pose = {{random.between(0, side), prop.half_size.y, random.between(0, side)},
                 rotation({0, 1, 0}, random.between(0, 360))};
    if (has_hulls && i % 2 != 0) prop.hull = rock_in(prop.half_size, random);
    app::require(placed.add(prop.shape(), {.pose = prop.pose}), "a prop");
  }
  app::WalkPlan plan(floor, {.seconds = 5});
  const Vec3 clearance = {0.4, 2, 0.4};
  for (Vec3& start : plan.starts) {
    while (placed.overlap_any(Box3{start - clearance, start + clearance}))
      start = {random.between(1, side - 1), start.y, random.between(1, side - 1)};
  }
  compare_walk(bench, name, floor, plan, props);
}

// 25 boxes of 40 by 40 metres sway along all three axes, and every other one turns. The walkers
// start near their middles, just above their highest places.
void compare_platforms(Bench& bench, const std::string& name) {
  if (!bench.wants(name)) return;
  const app::Level pit = square_level(400, 1, [](double, double) { return -50.0; });
  app::Random random(1);
  std::vector<Prop> platforms;
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 5; ++column) {
      platforms.push_back({.pose = {{40 + 80.0 * column, -0.5, 40 + 80.0 * row}},
                           .half_size = {20, 0.5, 20},
                           .sway = {random.between(-2, 2), 0.2, random.between(-2, 2)},
                           .spin = (row + column) % 2 * 5.0});
    }
  }
  app::WalkPlan plan(pit, {.seconds = 5});
  plan.lowest_height = -3;
  for (std::size_t i = 0; i < plan.starts.size(); ++i) {
    plan.starts[i] = platforms[i % platforms.size()].pose.position +
                     Vec3{random.between(-10, 10), 0.71, random.between(-10, 10)};
  }
  compare_walk(bench, name, pit, plan, platforms);
}

// Hills about 12 metres apart, with slopes of up to 27 degrees.
void compare_hills(Bench& bench, const std::string& name, double cell,
                   const app::WalkSettings& settings) {
  if (!bench.wants(name)) return;
  constexpr std::uint32_t cells = 500;
  const app::Level hills = square_level(cell * cells, cells, [](double x, double z) {
    return forward(29 * x).x * forward(23 * z).x;
  });
  compare_walk(bench, name, hills, app::WalkPlan(hills, settings));
}

void compare_generated_walks(Bench& bench) {
  compare_props(bench, "walk-props/boxes", false);
  compare_props(bench, "walk-props/hulls", true);
  compare_platforms(bench, "walk-platforms/boxes");
  compare_hills(bench, "walk-hills/5cm", 0.05, {.characters = 250, .seconds = 1});
  compare_hills(bench, "walk-hills/25cm", 0.25, {.seconds = 1.5});
}

const Row generated_walks("walk-generated", compare_generated_walks);

}  // namespace
}  // namespace surefoot::bench
