#include "cli/horde_level.hpp"

#include <chrono>
#include <iterator>

#include <fmt/format.h>

#include "cli/navigation.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/json_writer.hpp"
#include "common/progress.hpp"
#include "common/state_hash.hpp"
#include "common/text.hpp"
#include "picture/nav_picture.hpp"
#include "walking/agent_spawns.hpp"

namespace surefoot::app {
namespace {

Vec3 checked_goal(const LevelHorde& options, const NavMesh& mesh) {
  if (!options.goal) return busiest_goal(mesh);
  if (mesh.make_field(*options.goal)->random_point(0)) return *options.goal;
  throw InputError(fmt::format("{}: the goal {} is not on a floor with room; the nearest is at {}",
                               options.file.string(), point_text(*options.goal),
                               point_text(*mesh.nearest(*options.goal))));
}

std::vector<Vec3> starts_of(const LevelHorde& options, const World3& world, Vec3 goal) {
  std::vector<Vec3> starts = find_agent_spawns(
      world, goal, options.units.value_or(2 * options.default_units), options.seed);
  if (starts.empty() || starts.size() < options.units.value_or(0)) {
    throw InputError(
        fmt::format("{}: only {} units fit on the ground from which the goal {} can be reached",
                    options.file.string(), starts.size(), point_text(goal)));
  }
  if (!options.units) starts.resize((starts.size() + 1) / 2);
  return starts;
}

double mean_distance(const NavField& field, std::span<const Vec3> positions) {
  double sum = 0;
  for (const Vec3 position : positions)
    sum += require<NavHeading>(field.heading(position), "the horde").distance;
  return sum / static_cast<double>(positions.size());
}

std::string csv_of(std::span<const Vec3> positions) {
  std::string text = "unit,x,y,z\n";
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const auto [x, y, z] = positions[i];
    fmt::format_to(std::back_inserter(text), "{},{},{},{}\n", i, x, y, z);
  }
  return text;
}

// Returns the milliseconds that a tick took.
double march(World3& world, std::uint64_t ticks, const Executor& executor) {
  Progress progress("marching", ticks);
  const auto start = std::chrono::steady_clock::now();
  for (std::uint64_t tick = 1; tick <= ticks; ++tick) {
    require(world.step_agents(1.0 / 60, executor), "the horde");
    progress.update(tick);
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  return ticks == 0 ? 0 : time.count() / static_cast<double>(ticks);
}

}  // namespace

void run_level_horde(const LevelHorde& options) {
  const Level level = open_level(options.file, options.level_options);
  const ThreadPool pool(static_cast<unsigned>(options.threads));
  World3 world = navigable_world(level, {}, pool);
  const NavMesh mesh = world.nav_mesh();
  const Vec3 goal = checked_goal(options, mesh);
  const NavField field = *mesh.make_field(goal);
  std::vector<Vec3> positions = starts_of(options, world, goal);
  const double distance_before = mean_distance(field, positions);
  std::vector<CharacterId> agents;
  agents.reserve(positions.size());
  for (const Vec3 start : positions)
    agents.push_back(require(world.add_agent({start}), "the horde"));
  if (options.speed > 0)
    require(world.give_order(agents, {.goal = goal, .speed = options.speed}), "the horde");

  const double ms_per_tick = march(world, options.ticks, pool);
  StateHash hash;
  for (std::size_t i = 0; i < agents.size(); ++i) {
    positions[i] = world.state(agents[i])->position;
    hash.add(positions[i]);
  }
  const double distance = mean_distance(field, positions);
  if (options.json) {
    print(report_text({{"map", level.name},
                       {"units", agents.size()},
                       {"ticks", options.ticks},
                       {"goal_x", goal.x},
                       {"goal_y", goal.y},
                       {"goal_z", goal.z},
                       {"mean_distance", distance},
                       {"ms_per_tick", ms_per_tick},
                       {"threads", pool.threads()},
                       {"simd", simd_name(simd())},
                       {"hash", hash.text()}}));
  } else {
    print(
        table_row("level", level.name) + table_row("mesh", nav_mesh_text(mesh)) +
        table_row("horde", fmt::format("{} for {} toward {}", counted(agents.size(), "unit"),
                                       counted(options.ticks, "tick"), point_text(goal))) +
        table_row("way to go", fmt::format("{:.1f} each, from {:.1f}", distance, distance_before)) +
        table_row("one tick",
                  fmt::format("{:.3f} ms on {}", ms_per_tick, counted(pool.threads(), "thread"))) +
        table_row("simd", simd_name(simd())) + table_row("hash", hash.text()));
  }
  if (!options.positions.empty()) write_file(options.positions, csv_of(positions));
  if (!options.picture.empty()) draw_agents(level, mesh, positions, goal).save_png(options.picture);
}

}  // namespace surefoot::app
