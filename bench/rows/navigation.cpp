// Navigation in 3D: building a mesh, finding paths, and moving agents.
#include "workloads/navigation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <surefoot/nav_builder.hpp>

#include "common/errors.hpp"
#include "common/random.hpp"
#include "walking/agent_spawns.hpp"

namespace surefoot::bench {
namespace {

constexpr std::size_t trip_count = 1000;
constexpr int path_rounds = 10;

World3 navigable(const Shape3& shape) {
  World3 world;
  world.add(shape);
  world.set_nav_mesh(app::require(build_nav_mesh(world), "the navigation mesh"));
  return world;
}

double floor_area(const NavMesh& mesh) {
  const Vec3 far = {max_coordinate, max_coordinate, max_coordinate};
  double area = 0;
  mesh.visit_polygons({-far, far}, [&](const NavFace& face) {
    for (std::size_t i = 2; i < face.corners.size(); ++i) {
      area +=
          std::abs(
              cross(face.corners[i - 1] - face.corners[0], face.corners[i] - face.corners[0]).y) /
          2;
    }
  });
  return area;
}

// A place in the part of the level that has the most polygons. The part with the most area may be a
// bare plane under the level, where every path is trivial.
Vec3 in_most_intricate_part(const NavMesh& mesh, DetourLevel& detour) {
  constexpr std::size_t goals = 16, starts = 256;
  const Vec3 far = {max_coordinate, max_coordinate, max_coordinate};
  std::vector<Vec3> middles;
  mesh.visit_polygons({-far, far}, [&](const NavFace& face) {
    const Vec3 sum = std::accumulate(face.corners.begin(), face.corners.end(), Vec3{});
    middles.push_back(*mesh.nearest(sum / static_cast<double>(face.corners.size())));
  });
  if (middles.empty()) throw app::InputError("the level has no floor for a navigation mesh");
  Vec3 best;
  int most = -1;
  for (std::size_t i = 0; i < goals; ++i) {
    const Vec3 goal = middles[i * middles.size() / goals];
    int count = 0;
    for (std::size_t j = 0; j < starts; ++j) {
      count += detour.path_length({middles[j * middles.size() / starts], goal}) >= 0 ? 1 : 0;
    }
    if (count > most) best = goal;
    most = std::max(most, count);
  }
  return best;
}

// From starts that are apart to random goals, where both meshes have a complete path.
std::vector<Trip> common_trips(const World3& world, DetourLevel& detour) {
  const NavMesh& mesh = world.nav_mesh();
  std::vector<Trip> trips;
  NavPath path;
  std::uint64_t seed = 0;
  for (const Vec3 from :
       app::find_agent_spawns(world, in_most_intricate_part(mesh, detour), 3 * trip_count, 1)) {
    for (int tries = 0; tries < 8 && trips.size() < trip_count; ++tries) {
      const Trip trip = {from, *mesh.random_point(seed++)};
      if (detour.path_length(trip) < 0 || !mesh.find_path(trip.from, trip.to, path) ||
          !path.complete())
        continue;
      trips.push_back(trip);
      break;
    }
  }
  if (trips.empty()) throw app::InputError("the two navigation meshes have no path in common");
  return trips;
}

template <class Length>
Sample time_paths(std::span<const Trip> trips, Length length_of) {
  double length = 0;
  const double start = thread_seconds();
  for (int round = 0; round < path_rounds; ++round) {
    for (const Trip& trip : trips) length += length_of(trip);
  }
  const double count = path_rounds * static_cast<double>(trips.size());
  // Our links make some ways much shorter.
  return {(thread_seconds() - start) * 1e6 / count, {{"metres each", length / count, 0.25}}};
}

Sample agent_sample(double seconds, std::span<const Trip> trips, std::span<const Vec3> ends) {
  const auto count = static_cast<double>(trips.size());
  double moved = 0;
  for (std::size_t i = 0; i < trips.size(); ++i) moved += ground_distance(trips[i].from, ends[i]);
  // In a throng the two ways of avoiding differ widely.
  return {seconds * 1e9 / (agent_ticks * count), {{"metres from the start", moved / count, 0.4}}};
}

Sample play_our_agents(const Shape3& shape, const NavMesh& mesh, std::span<const Trip> trips) {
  World3 world;
  world.add(shape);
  world.set_nav_mesh(mesh);
  std::vector<CharacterId> agents;
  for (const Trip& trip : trips) {
    agents.push_back(*world.add_agent({trip.from}));
    world.give_order(agents.back(), {.goal = trip.to, .speed = agent_speed});
  }
  const double start = thread_seconds();
  for (int tick = 0; tick < agent_ticks; ++tick) world.step_agents(agent_tick);
  const double seconds = thread_seconds() - start;
  std::vector<Vec3> ends(agents.size());
  for (std::size_t i = 0; i < agents.size(); ++i) ends[i] = world.state(agents[i])->position;
  return agent_sample(seconds, trips, ends);
}

void compare_nav_builds(Bench& bench) {
  bench.for_each_level("nav-build", [&](const std::string& name, const app::Level& level) {
    const auto ours = [&] {
      const double start = thread_seconds();
      const World3 world = navigable(level.shape);
      const double seconds = thread_seconds() - start;
      return bake_sample(seconds, floor_area(world.nav_mesh()));
    };
    bench.compare(
        {name, "ms", ours, {{"Recast", [&] { return bake_with_recast(level, {})->bake_cost(); }}}});
  });
}

void compare_nav_paths(Bench& bench) {
  bench.for_each_level("nav-path", [&](const std::string& name, const app::Level& level) {
    const World3 world = navigable(level.shape);
    const std::unique_ptr<DetourLevel> detour = bake_with_recast(level, {});
    const std::vector<Trip> trips = common_trips(world, *detour);
    const NavMesh& mesh = world.nav_mesh();
    NavPath path;
    const auto ours = [&] {
      return time_paths(trips, [&](const Trip& trip) {
        mesh.find_path(trip.from, trip.to, path);
        return path.length();
      });
    };
    const auto theirs = [&] {
      return time_paths(trips, [&](const Trip& trip) { return detour->path_length(trip); });
    };
    bench.compare({name, "us a path", ours, {{"Detour", theirs}}});
  });
}

void compare_agents(Bench& bench) {
  bench.for_each_level("nav-agents", [&](const std::string& name, const app::Level& level) {
    const World3 world = navigable(level.shape);
    const std::unique_ptr<DetourLevel> detour = bake_with_recast(level, {});
    const std::vector<Trip> trips = common_trips(world, *detour);
    const auto ours = [&] { return play_our_agents(level.shape, world.nav_mesh(), trips); };
    const auto theirs = [&] {
      std::vector<Vec3> ends;
      const double seconds = detour->play_agents(trips, ends);
      return agent_sample(seconds, trips, ends);
    };
    bench.compare({name, "ns an agent", ours, {{"DetourCrowd", theirs}}});
  });
}

// A row of squares with scattered pillars. In each, a thousand agents with 3 m² apiece head for the
// middle, so that an agent has the same work however many squares there are.
struct Plaza {
  explicit Plaza(int squares) {
    constexpr double side = 55;
    constexpr int pillars = 33;
    app::Random random(2);
    std::vector<Shape3> parts = {Box3{{0, -1, 0}, {side * squares, 0, side}}};
    for (int i = 0; i < pillars * squares; ++i) {
      parts.emplace_back(Box3::from_corner(
          {random.between(0, side * squares), 0, random.between(0, side)}, {1.5, 3, 1.5}));
    }
    // As one mesh, like a level from a file.
    World3 boxes;
    for (const Shape3& part : parts) boxes.add(part);
    LevelMesh triangles;
    boxes.draw({.triangle = [&](Vec3 a, Vec3 b, Vec3 c, const DrawStyle&) {
      const auto first = static_cast<std::uint32_t>(triangles.vertices.size());
      triangles.vertices.insert(triangles.vertices.end(), {a, b, c});
      triangles.triangles.push_back({first, first + 1, first + 2});
    }});
    shape = *triangles.shape();
    const World3 world = navigable(shape);
    mesh = world.nav_mesh();
    const auto goal_for = [&](double x) {
      return *mesh.nearest(
          {(std::min(std::floor(x / side), squares - 1.0) + 0.5) * side, 0, side / 2});
    };
    const std::size_t agents = trip_count * squares;
    for (const Vec3 from : app::find_agent_spawns(world, goal_for(0), agents, 1))
      trips.push_back({from, goal_for(from.x)});
    if (trips.size() != agents) throw app::InputError("the horde does not fit in its squares");
  }

  [[nodiscard]] Sample play() const { return play_our_agents(shape, mesh, trips); }

  Shape3 shape;
  NavMesh mesh;
  std::vector<Trip> trips;
};

void compare_horde_sizes(Bench& bench) {
  if (!bench.wants("nav-size/10000")) return;
  const Plaza large(10), small(1);
  bench.compare({"nav-size/10000",
                 "ns an agent",
                 [&] { return large.play(); },
                 {{"ours with 1,000", [&] { return small.play(); }}}});
}

const Row nav_builds("nav-build", compare_nav_builds);
const Row nav_paths("nav-path", compare_nav_paths);
const Row nav_agents("nav-agents", compare_agents);
const Row nav_sizes("nav-size", compare_horde_sizes);

}  // namespace
}  // namespace surefoot::bench
