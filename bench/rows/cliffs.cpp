// Ordinary things that a game does, each against the same work without it. None may make the cost
// jump. The one fast unit in a crowd is a row of crowd.cpp.
#include <cmath>

#include <surefoot/world3.hpp>

#include "common/errors.hpp"
#include "harness/bench.hpp"

namespace surefoot::bench {
namespace {

constexpr double cliff_tick = 1.0 / 60;

template <class Step>
double mean_seconds(int repeats, const Step& step) {
  const double start = thread_seconds();
  for (int i = 0; i < repeats; ++i) step();
  return (thread_seconds() - start) / repeats;
}

// Places just above level floors, with room for a character of any shape.
std::vector<Vec3> roomy_floors(const app::Level& level, std::size_t count) {
  World3 world;
  static_cast<void>(world.add(level.shape).value());
  const Vec3 size = level.bounds.max - level.bounds.min;
  std::vector<Vec3> found;
  for (std::size_t tries = 1; found.size() < count; ++tries) {
    if (tries > 1000 * count) throw app::InputError(level.name + ": no floor has room to stand");
    const auto spread = [&](double step) {
      return std::fmod(static_cast<double>(tries) * step, 1);
    };
    const Vec3 offset = {size.x * spread(0.7549), size.y * spread(0.31), size.z * spread(0.5698)};
    const Found<Hit3> floor = world.floor_under(level.bounds.min + offset);
    if (!floor || floor->surface_normal.y < 0.9) continue;
    const Vec3 soles = floor->point + Vec3{0, 0.2, 0};
    const Box3 room = {soles - Vec3{0.35, 0, 0.35}, soles + Vec3{0.35, 1.9, 0.35}};
    if (!world.overlap_any(room)) found.push_back(soles);
  }
  return found;
}

// Seen from above.
double metres_from(std::span<const Vec3> starts, const World3& world,
                   std::span<const CharacterId> ids) {
  double metres = 0;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Vec3 way = world.state(ids[i])->position - starts[i];
    metres += std::hypot(way.x, way.z);
  }
  return metres;
}

Sample time_straight_walks(const app::Level& level, CharacterShape3 shape, bool teleported) {
  World3 world;
  const BodyId body = *world.add(level.shape, {.pose = {{teleported ? 5.0 : 0, 0, 0}}});
  if (teleported) app::require(world.teleport_body(body, {}), "the level");
  const std::vector<Vec3> starts = roomy_floors(level, 300);
  std::vector<CharacterId> ids;
  std::vector<CharacterInput3> inputs;
  for (const Vec3 at : starts) {
    ids.push_back(*world.add_character({.position = at, .shape = shape, .layers = 0}));
    inputs.push_back({.velocity = forward(37.0 * static_cast<double>(ids.size())) * 4});
  }
  const double seconds =
      mean_seconds(120, [&] { app::require(world.move(ids, inputs, cliff_tick), "a move"); });
  return {seconds * 1e9 / static_cast<double>(ids.size()),
          {{"metres", metres_from(starts, world, ids), 0.15}}};
}

Sample time_level_rays(const app::Level& level, bool with_character) {
  World3 world;
  static_cast<void>(world.add(level.shape).value());
  if (with_character) {
    static_cast<void>(*world.add_character({.position = level.bounds.max + Vec3{900, 0, 0}}));
  }
  const std::vector<Vec3> floors = roomy_floors(level, 2000);
  std::vector<Ray3> rays(100'000);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const double turn = 0.7 * static_cast<double>(i);
    rays[i] = {floors[i % floors.size()] + Vec3{0, 1, 0},
               normalized(Vec3{std::cos(turn), std::sin(3 * turn), std::sin(turn)}), 30};
  }
  double hits = 0;
  const double seconds = mean_seconds(2, [&] {
    for (const Ray3& ray : rays) hits += world.cast_ray(ray) ? 1 : 0;
  });
  return {seconds * 1e9 / static_cast<double>(rays.size()), {{"hits", hits, 0}}};
}

// Four rough floors that are too close to stand between. The character is among them, or on top.
Sample time_between_storeys(CharacterShape3 shape, bool stuck) {
  World3 world;
  std::vector<double> heights(169);
  for (int i = 0; i < 169; ++i) heights[i] = 0.01 * (i * 7 % 10);
  const Shape3 sheet = make_height_field({heights, 13, {1, 1}, {-6, 0, -6}}).value();
  for (const double y : {-1.5, 0.0, 1.5, 3.0}) static_cast<void>(*world.add(sheet, {{{0, y, 0}}}));
  const CharacterId hero =
      *world.add_character({.position = {0, stuck ? 0.1 : 3.2, 0}, .shape = shape});
  int tick = 0;
  const double seconds = mean_seconds(stuck ? 30 : 3000, [&] {
    static_cast<void>(*world.move(hero, {forward(6.0 * ++tick) * 4}, cliff_tick));
  });
  return {seconds * 1e9, {}};
}

Sample time_spawned_thousand(bool on_one_point) {
  World3 world;
  static_cast<void>(*world.add(Box3{{-99, -1, -99}, {99, 0, 99}}));
  std::vector<CharacterId> ids(1000);
  for (int i = 0; i < 1000; ++i) {
    const int column = i % 32, row = i / 32;
    const Vec3 in_rows = {column * 1.0, 0, row * 1.0};
    ids[i] = *world.add_character({.position = on_one_point ? Vec3{} : in_rows});
  }
  const std::vector<CharacterInput3> inputs(ids.size(), {.velocity = {1, 0, 0}});
  const double seconds =
      mean_seconds(4, [&] { app::require(world.move(ids, inputs, cliff_tick), "a move"); });
  return {seconds * 1e9 / static_cast<double>(ids.size()), {}};
}

Sample time_rollback_among(int still_triggers) {
  World3 world;
  static_cast<void>(*world.add(Box3{{-999, -1, -999}, {999, 0, 999}}));
  for (int i = 0; i < still_triggers; ++i) {
    const int column = i % 316, row = i / 316;
    static_cast<void>(*world.add(Sphere{{column * 3.0, 5, row * 3.0}, 0.5}, {.trigger = true}));
  }
  std::vector<Vec3> starts(100);
  std::vector<CharacterId> ids(100);
  for (int i = 0; i < 100; ++i) {
    starts[i] = {i * 2.0, 0, 0};
    ids[i] = *world.add_character({.position = starts[i]});
  }
  const std::vector<CharacterInput3> inputs(ids.size(), {.velocity = {0, 0, 4}});
  const auto move = [&] { app::require(world.move(ids, inputs, cliff_tick), "a move"); };
  Snapshot3 snapshot;
  world.collect_events();
  world.save(snapshot);
  const double seconds = mean_seconds(200, [&] {
    world.save(snapshot);
    move();
    app::require(world.restore(snapshot), "the rollback");
  });
  move();
  return {seconds * 1e6, {{"metres", metres_from(starts, world, ids), 0}}};
}

// `time(true)` has the cause, and `time(false)` does not.
void compare_cliff(Bench& bench, const std::string& name, const char* unit,
                   const std::function<Sample(bool)>& time) {
  if (!bench.wants(name)) return;
  bench.compare(
      {name, unit, [&] { return time(true); }, {{"ours without it", [&] { return time(false); }}}});
}

void compare_cliffs(Bench& bench) {
  using enum CharacterShape3;
  const auto on_levels = [&](std::string_view row, const char* unit,
                             Sample (*time)(const app::Level&, bool)) {
    bench.for_each_level(row, [&](const std::string& name, const app::Level& level) {
      compare_cliff(bench, name, unit, [&](bool on) { return time(level, on); });
    });
  };
  on_levels("cliff-box", "ns a move", [](const app::Level& level, bool on) {
    return time_straight_walks(level, on ? box : capsule, false);
  });
  on_levels("cliff-ellipsoid", "ns a move", [](const app::Level& level, bool on) {
    return time_straight_walks(level, on ? ellipsoid : capsule, false);
  });
  on_levels("cliff-teleported", "ns a move", [](const app::Level& level, bool on) {
    return time_straight_walks(level, capsule, on);
  });
  on_levels("cliff-far-character", "ns a ray", time_level_rays);
  compare_cliff(bench, "cliff-stuck/capsule", "ns a move",
                [](bool on) { return time_between_storeys(capsule, on); });
  compare_cliff(bench, "cliff-stuck/ellipsoid", "ns a move",
                [](bool on) { return time_between_storeys(ellipsoid, on); });
  compare_cliff(bench, "cliff-one-point/1000 characters", "ns a move", time_spawned_thousand);
  compare_cliff(bench, "cliff-rollback/100000 triggers", "us a tick",
                [](bool on) { return time_rollback_among(on ? 100'000 : 1); });
}

const Row cliffs("cliff", compare_cliffs);

}  // namespace
}  // namespace surefoot::bench
