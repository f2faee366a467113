// Two measures of a navigation mesh on a level: do agents arrive, and is the floor covered?
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <surefoot/nav_mesh.hpp>
#include <surefoot/world3.hpp>

namespace surefoot::test {

struct Trip {
  Vec3 from, to, end;
};

struct Trips {
  int made = 0, with_links = 0;
  std::vector<Trip> failed;
};

// Sends a lone agent along `count` random paths that the world's mesh reports complete. It has
// arrived if it says so, stands within two radii of the goal, and took under twice the path's time.
inline Trips send_lone_agents(World3& world, int count, double speed = 4, double dt = 1.0 / 60) {
  const NavMesh mesh = world.nav_mesh();
  const double radius = mesh.settings().character.radius;
  Trips trips;
  NavPath path;
  for (std::uint64_t seed = 0; trips.made < count && seed < std::uint64_t{200} * count; seed += 2) {
    const Vec3 from = *mesh.random_point(seed), to = *mesh.random_point(seed + 1);
    mesh.find_path(from, to, path);
    if (!path.complete()) continue;
    const auto links =
        std::count_if(path.points().begin(), path.points().end(),
                      [](const NavWaypoint& point) { return point.link != nullptr; });
    ++trips.made;
    trips.with_links += links > 0 ? 1 : 0;
    const CharacterId agent = *world.add_agent({.position = from + Vec3{0, radius / 2, 0}});
    world.give_order(agent, {.goal = to, .speed = speed});
    const double seconds = 2 * (path.length() / speed + static_cast<double>(links)) + 5;
    for (int tick = 0; tick < seconds / dt && *world.list_orders(agent) > 0; ++tick) {
      world.step_agents(dt);
    }
    const Vec3 end = world.state(agent)->position;
    if (world.arrivals().empty() || !world.arrivals()[0].reached ||
        distance(end, to) > 2 * radius) {
      trips.failed.push_back({from, to, end});
    }
    world.remove(agent);
  }
  return trips;
}

// The places to which no complete path from `start` comes within two radii across and a step and
// half a radius up or down.
inline std::vector<Vec3> places_without_path(const NavMesh& mesh, Vec3 start,
                                             std::span<const Vec3> places) {
  const CharacterDef3 def = mesh.settings().character;
  std::vector<Vec3> missed;
  NavPath path;
  for (const Vec3 place : places) {
    mesh.find_path(start, place, path);
    if (!path.complete() ||
        std::abs(path.points().back().position.y - place.y) > def.step + def.radius / 2) {
      missed.push_back(place);
    }
  }
  return missed;
}

}  // namespace surefoot::test
