// Opening a baked level from memory, with all its checks, against building its mesh.
#include <surefoot/baked.hpp>

#include "common/errors.hpp"
#include "workloads/mesh_build.hpp"

namespace surefoot::bench {
namespace {

// A small level is timed over many rounds, since a single round is too short for the clock.
Sample time_rounds(const app::Level& level, const std::function<Shape3()>& make) {
  const std::size_t rounds = 1 + 200'000 / level.mesh.triangles.size();
  Shape3 shape;
  const double start = thread_seconds();
  for (std::size_t round = 0; round < rounds; ++round) {
    shape = {};  // Each round starts with the same free memory.
    shape = make();
  }
  const double seconds = thread_seconds() - start;
  const double width = shape.bounds().max.x - shape.bounds().min.x;
  return {seconds * 1e3 / static_cast<double>(rounds), {{"metres wide", width, 0}}};
}

void compare_opening(Bench& bench, const std::string& name, const app::Level& level) {
  const BakedItem3 item = {
      .mesh = {level.mesh.vertices, level.mesh.triangles, level.mesh.materials}};
  std::vector<std::byte> bytes;
  const auto keep = [&](std::span<const std::byte> all) { bytes.assign(all.begin(), all.end()); };
  app::require(bake({&item, 1}, keep), name);
  const auto open = [&] {
    Shape3 shape;
    app::require(open_baked(bytes, [&](const BakedItem3& solid) { shape = solid.shape; }), name);
    return shape;
  };
  const auto build = [&] { return make_mesh(item.mesh).value(); };
  const auto opening = [&] { return time_rounds(level, open); };
  const auto building = [&] { return time_rounds(level, build); };
  bench.compare({name, "ms", opening, {{"ours building", building}}});
}

const Row baked_levels("baked", [](Bench& bench) {
  bench.for_each_level("baked", [&](const std::string& name, const app::Level& level) {
    compare_opening(bench, name, level);
  });
  if (bench.wants("baked/million")) compare_opening(bench, "baked/million", make_large_level());
});

}  // namespace
}  // namespace surefoot::bench
