// How time and memory grow: ten million triangles, a million units and a map of 4096 x 4096 tiles,
// each against the usual size. They run only when a filter asks, and are timed once.
#include <algorithm>
#include <cmath>
#include <utility>

#include <surefoot/flow_field.hpp>

#include "common/errors.hpp"
#include "walking/walk.hpp"
#include "workloads/casts.hpp"
#include "workloads/crowd.hpp"
#include "workloads/mesh_build.hpp"

namespace surefoot::bench {
namespace {

struct Figure {
  std::string name, unit;
  double cost;
};

using Figures = std::vector<Figure>;

// Measures the time and memory of some work, divided by `count`.
class Meter {
 public:
  explicit Meter(std::size_t count) : count_(static_cast<double>(count)) {}

  [[nodiscard]] double ns() const { return (thread_seconds() - start_) * 1e9 / count_; }
  [[nodiscard]] double bytes() const { return (heap_bytes() - heap_) / count_; }

 private:
  double count_;
  double heap_ = heap_bytes();
  double start_ = thread_seconds();
};

Figures measure_mesh(std::uint32_t millions) {
  app::Level level = {"terrain", make_large_mesh(millions), {}, {}};
  level.bounds = app::bounds_of(level.mesh);
  const Meter building(level.mesh.triangles.size());
  level.shape = level.mesh.shape().value();
  Figures figures = {{"build", "ns a triangle", building.ns()},
                     {"memory", "bytes a triangle", building.bytes()}};

  const app::WalkPlan plan(level, {.characters = 4096, .seconds = 2});
  app::SurefootWalkers walkers(level, plan);
  app::Walk walk(plan, walkers, thread_seconds);
  for (std::uint64_t tick = 0; tick < plan.ticks; ++tick) walk.step();
  figures.push_back({"walk", "ns a move", walk.totals().ns_per_move()});

  World3 world;
  static_cast<void>(world.add(level.shape).value());
  app::Random random(1);
  std::vector<Cast> casts(200'000);
  for (std::size_t i = 0; i < casts.size(); ++i) {
    const Vec3 direction = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    casts[i] = {plan.starts[i % plan.starts.size()] + Vec3{0, 1, 0}, normalized(direction), 30};
  }
  const Sample rays = time_casts(casts, [&](const Cast& cast) {
    const auto hit = world.cast_ray({cast.origin, cast.direction, cast.length});
    return hit ? std::optional(hit->distance) : std::nullopt;
  });
  figures.push_back({"ray", "ns a ray", rays.cost});
  return figures;
}

Figures measure_units(std::uint32_t count) {
  const Arena arena(count);
  World2 world;
  static_cast<void>(world.add(*make_tile_grid({arena.side, arena.side, arena.tiles})).value());
  std::vector<UnitId> units(count);
  const Meter adding(count);
  for (std::size_t i = 0; i < count; ++i) {
    units[i] = *world.add_unit({arena.starts[i], crowd_radius, {1, 0}});
  }
  Figures figures = {{"add", "ns a unit", adding.ns()}};
  for (int tick = 0; tick < 4; ++tick) app::require(world.step_crowd(crowd_tick), "the crowd");
  figures.push_back({"memory", "bytes a unit", adding.bytes()});

  constexpr std::size_t queries = 50'000;
  const Meter querying(queries);
  for (std::size_t i = 0; i < queries; ++i) {
    static_cast<void>(world.nearest(Circle{arena.starts[i], 0}).value());
  }
  figures.push_back({"nearest", "ns a query", querying.ns()});
  const Meter removing(count);
  for (const UnitId unit : units) app::require(world.remove(unit), "the crowd");
  figures.push_back({"remove", "ns a unit", removing.ns()});
  return figures;
}

// A map with a twentieth of its area in blocks of 2 x 2, as in the crowds' arena.
std::vector<Tile> scattered_blocks(std::size_t side) {
  std::vector<Tile> tiles(side * side);
  app::Random random(1);
  for (std::size_t block = 0; block < tiles.size() / 80; ++block) {
    const std::size_t column = random.next() % (side - 1);
    const std::size_t first = random.next() % (side - 1) * side + column;
    for (const std::size_t row : {first, first + side}) std::fill_n(&tiles[row], 2, tile::solid);
  }
  return tiles;
}

Figures measure_map(std::uint32_t side) {
  const std::vector<Tile> tiles = scattered_blocks(side);
  World2 world;
  const Meter mapping(tiles.size());
  static_cast<void>(world.add(*make_tile_grid({side, side, tiles})).value());
  Figures figures = {{"build", "ns a tile", mapping.ns()},
                     {"memory", "bytes a tile", mapping.bytes()}};

  const Vec2 corner = {1.0 * side, 1.0 * side};
  const Meter flowing(tiles.size());
  FlowField field = *make_flow_field(world, {{{}, corner}});
  app::require(field.set_goal(corner / 2, 3), "the flow field");
  field.update(world);
  figures.push_back({"field-build", "ns a tile", flowing.ns()});
  figures.push_back({"field-memory", "bytes a tile", flowing.bytes()});

  constexpr std::size_t buildings = 50;
  app::Random random(3);
  const Meter repairing(2 * buildings);
  for (std::size_t i = 0; i < buildings; ++i) {
    const Vec2 place = {std::floor(random.between(0, side - 3)),
                        std::floor(random.between(0, side - 3))};
    const BodyId building = *world.add(Box2::from_corner(place, {3, 3}));
    field.update(world);
    app::require(world.remove(building), "the map");
    field.update(world);
  }
  figures.push_back({"field-repair", "ms", repairing.ns() / 1e6});

  const auto cross_map = [&] {
    const Vec2 from = {0.1 * side, random.between(0, side)};
    const Vec2 to = {0.9 * side, random.between(0, side)};
    if (*field.find_path(world, from, to, {}) == 0)
      throw app::InputError("the map has no way across");
  };
  const Meter preparing(tiles.size());
  cross_map();
  figures.push_back({"path-memory", "bytes a tile", preparing.bytes()});
  constexpr std::size_t paths = 20;
  const Meter finding(paths);
  for (std::size_t i = 0; i < paths; ++i) cross_map();
  figures.push_back({"path", "ms", finding.ns() / 1e6});
  return figures;
}

void compare_sizes(Bench& bench, const std::string& name, Figures (*measure)(std::uint32_t),
                   std::uint32_t large, std::uint32_t usual) {
  if (!bench.is_asked_for(name)) return;
  const Figures of_usual = measure(usual);
  const Figures of_large = measure(large);
  for (std::size_t i = 0; i < of_large.size(); ++i) {
    bench.compare({name + " " + of_large[i].name,
                   of_large[i].unit,
                   [&] { return Sample{of_large[i].cost, {}}; },
                   {{"the usual size", [&] { return Sample{of_usual[i].cost, {}}; }}}});
  }
}

const Row tenfold("tenfold", [](Bench& bench) {
  compare_sizes(bench, "tenfold/mesh", measure_mesh, 10, 1);
  compare_sizes(bench, "tenfold/units", measure_units, 1'000'000, 100'000);
  compare_sizes(bench, "tenfold/map", measure_map, 4096, 512);
});

}  // namespace
}  // namespace surefoot::bench
