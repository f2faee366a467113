// The time and the memory that a mesh of a million triangles takes.
#include "workloads/mesh_build.hpp"

#include <cmath>

#include "common/random.hpp"

namespace surefoot::bench {
namespace {

constexpr double terrain_cell = 1.2;
constexpr std::uint32_t boxes_per_million = 25'000;

Vec3 on_terrain(double x, double z) {
  return {x, 9 * forward(x * 1.7).x * forward(z * 1.3).z + forward(x * 9 + z * 13).x, z};
}

void add_terrain(LevelMesh& mesh, std::uint32_t terrain_columns, std::uint32_t terrain_rows,
                 app::Random& random) {
  for (std::uint32_t row = 0; row <= terrain_rows; ++row) {
    for (std::uint32_t column = 0; column <= terrain_columns; ++column) {
      const double x = (column + random.between(-0.3, 0.3)) * terrain_cell;
      mesh.vertices.push_back(on_terrain(x, (row + random.between(-0.3, 0.3)) * terrain_cell));
      if (row == 0 || column == 0) continue;
      const std::uint32_t last = row * (terrain_columns + 1) + column;
      const std::uint32_t above = last - terrain_columns - 1;
      mesh.triangles.push_back({above - 1, last - 1, last});
      mesh.triangles.push_back({above - 1, last, above});
    }
  }
}

void add_box(LevelMesh& mesh, std::uint32_t terrain_columns, std::uint32_t terrain_rows,
             app::Random& random) {
  const double x = random.between(0, terrain_columns * terrain_cell);
  const Vec3 middle = on_terrain(x, random.between(0, terrain_rows * terrain_cell));
  const double heading = random.between(0, 360);
  const Vec3 axes[] = {forward(heading + 90) * random.between(0.3, 2),
                       {0, random.between(0.5, 4), 0},
                       forward(heading) * random.between(0.3, 2)};
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (int corner = 0; corner < 8; ++corner) {
    Vec3& at = mesh.vertices.emplace_back(middle);
    for (int axis = 0; axis < 3; ++axis) at += axes[axis] * ((corner >> axis & 1) * 2.0 - 1);
  }
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const std::uint32_t u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3;
    const std::uint32_t far = first + (1U << axis);
    mesh.triangles.insert(mesh.triangles.end(), {{first, first + v, first + u + v},
                                                 {first, first + u + v, first + u},
                                                 {far, far + u, far + u + v},
                                                 {far, far + u + v, far + v}});
  }
}

BuildCost build_with_surefoot(const LevelMesh& mesh) {
  const double heap = heap_bytes();
  const double start = thread_seconds();
  const Shape3 shape = mesh.shape().value();
  return {thread_seconds() - start, heap_bytes() - heap};
}

void compare_building(Bench& bench, const std::string& name, bool measures_memory) {
  if (!bench.wants(name)) return;
  const app::Level level = make_large_level();
  const auto triangles = static_cast<double>(level.mesh.triangles.size());
  const auto with = [&](BuildCost (*build)(const LevelMesh&)) {
    return [&, build]() -> Sample {
      const BuildCost built = build(level.mesh);
      return {measures_memory ? built.bytes / triangles : built.seconds * 1e3,
              {{"triangles", triangles, 0}}};
    };
  };
  Contender jolt = {"Jolt"};
  Contender embree = {"Embree"};
#if SUREFOOT_HAS_JOLT
  jolt.run = with(build_with_jolt);
#endif
#if SUREFOOT_HAS_EMBREE
  embree.run = with(build_with_embree);
#endif
  bench.compare({name,
                 measures_memory ? "bytes a triangle" : "ms",
                 with(build_with_surefoot),
                 {embree, jolt}});
}

const Row meshes("mesh", [](Bench& bench) {
  compare_building(bench, "mesh-build/million", false);
  if (heap_bytes() > 0) compare_building(bench, "mesh-memory/million", true);
});

}  // namespace

LevelMesh make_large_mesh(std::uint32_t millions) {
  app::Random random(4);
  LevelMesh mesh;
  const auto columns = static_cast<std::uint32_t>(700 * std::sqrt(millions));
  const auto rows = static_cast<std::uint32_t>(500 * std::sqrt(millions));
  add_terrain(mesh, columns, rows, random);
  for (std::uint32_t i = 0; i < millions * boxes_per_million; ++i)
    add_box(mesh, columns, rows, random);
  return mesh;
}

app::Level make_large_level() {
  LevelMesh mesh = make_large_mesh(1);
  Shape3 shape = mesh.shape().value();
  const Box3 bounds = app::bounds_of(mesh);
  return {"million", std::move(mesh), std::move(shape), bounds};
}

}  // namespace surefoot::bench
