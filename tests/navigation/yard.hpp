// Small levels of boxes, with a navigation mesh and agents.
#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <vector>

#include <surefoot/nav_builder.hpp>

namespace surefoot::test {

inline constexpr double tick = 1.0 / 60;

// It lies within one tile, which keeps builds quick.
inline constexpr Box3 yard_floor = {{1, -1, 1}, {24, 0, 24}};

inline std::vector<std::byte> bytes_of(const auto& thing) {
  std::vector<std::byte> bytes(thing.store({}));
  thing.store(bytes);
  return bytes;
}

inline bool has_path(const NavMesh& mesh, Vec3 from, Vec3 to) {
  NavPath path;
  return mesh.find_path(from, to, path) && path.complete();
}

struct Yard {
  Yard(std::initializer_list<Box3> boxes, const NavSettings& settings = {}) {
    for (const Box3& box : boxes) world.add(box);
    world.set_nav_mesh(*build_nav_mesh(world, settings));
  }

  // In rows along X, `spacing` apart.
  std::vector<CharacterId> add_agents(int count, Vec3 corner, int per_row, double spacing = 0.7) {
    std::vector<CharacterId> added;
    for (int i = 0; i < count; ++i) {
      const int row = i / per_row;
      const Vec3 offset = Vec3{1.0 * (i % per_row), 0, 1.0 * row} * spacing;
      added.push_back(*world.add_agent({.position = corner + offset}));
    }
    return added;
  }

  void run(double seconds, const Executor& executor = {}, double dt = tick) {
    for (int i = 0; i < std::lround(seconds / dt); ++i) {
      world.step_agents(dt, executor);
      arrivals.insert(arrivals.end(), world.arrivals().begin(), world.arrivals().end());
    }
  }

  [[nodiscard]] Vec3 at(CharacterId agent) const { return world.state(agent)->position; }

  [[nodiscard]] std::vector<Vec3> positions() const {
    std::vector<CharacterId> agents(world.list_agents());
    world.list_agents(agents);
    std::vector<Vec3> all(agents.size());
    std::transform(agents.begin(), agents.end(), all.begin(), [&](auto id) { return at(id); });
    return all;
  }

  [[nodiscard]] std::ptrdiff_t reached() const {
    return std::count_if(arrivals.begin(), arrivals.end(),
                         [](const Arrival& a) { return a.reached; });
  }

  World3 world;
  std::vector<Arrival> arrivals;
};

}  // namespace surefoot::test
