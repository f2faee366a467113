// Stored navigation meshes, and stored snapshots with agents, with their checksums recomputed. What
// loads must answer queries and move agents, and must load again once it is stored.
#include <vector>

#include <surefoot/nav_mesh.hpp>
#include <surefoot/world3.hpp>

#include "harness.hpp"
#include "support/stored_bytes.hpp"

namespace surefoot::fuzz {
namespace {

void query_nav_mesh(NavMesh mesh) {
  test::Bytes again(mesh.store({}));
  mesh.store(again);
  expect(bool(load_nav_mesh(again)), "a stored mesh is rejected");
  NavPath path;
  for (std::uint64_t seed = 0; seed < 6 && mesh.random_point(seed); seed += 2) {
    const Vec3 from = *mesh.random_point(seed), to = *mesh.random_point(seed + 1);
    expect(mesh.find_path(from, to, path) && !path.points().empty(), "there is no path at all");
    for (const NavWaypoint& point : path.points())
      expect(is_finite(point.position), "a waypoint is not finite");
    expect(is_finite(mesh.make_field(to)->heading(from)->corner), "a heading is not finite");
    expect(is_finite(mesh.walk(from, to)->position), "a walk's end is not finite");
    mesh.add_zone({.box = {from, from}, .heading = 30.0 * static_cast<double>(seed)});
  }
}

Verdict try_agents(const test::Bytes& bytes) {
  World3 world, twin;
  world.set_nav_mesh({});
  twin.set_nav_mesh({});
  if (const Status loaded = world.load(bytes); !loaded) return loaded.error().message;
  expect(bool(twin.load(test::stored(world))), "what was stored is rejected");
  for (int tick = 0; tick < 3; ++tick) {
    world.step_agents(1.0 / 60);
    twin.step_agents(1.0 / 60);
  }
  expect(test::stored(world) == test::stored(twin), "a loaded world plays differently");
  return {};
}

}  // namespace

Verdict fuzz_navigation(std::string_view input) {
  constexpr std::size_t envelope_size = 28;
  const auto* first = reinterpret_cast<const std::byte*>(input.data());
  test::Bytes bytes(first, first + input.size());
  if (bytes.size() >= envelope_size) bytes = test::resealed(std::move(bytes));
  if (input.starts_with("SFOOTSNP")) return try_agents(bytes);
  const Result<NavMesh> mesh = load_nav_mesh(bytes);
  if (!mesh) return mesh.error().message;
  query_nav_mesh(*mesh);
  return {};
}

}  // namespace surefoot::fuzz
