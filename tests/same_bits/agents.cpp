// Agents on a navigation mesh with a ramp, a ledge and links, while doors shut and open. The mesh
// is made by hand, since Recast's may differ between machines.
#include <array>

#include <surefoot/nav_mesh.hpp>

#include "same_bits/scenes.hpp"

namespace surefoot::same_bits {
namespace {

// With this radius a cell is 1/8, so the squares' corners are exact.
constexpr double agent_radius = 0.375, terrace_height = 0.75;
// The floor is 8 by 8 squares of 4 units round the origin, a quarter of them in each of four tiles.
// The rows from 0 on are a ramp in the first two columns, and then a terrace.
constexpr int squares_per_tile = 4, cells_per_square = 32, square_side = 4;
constexpr std::uint32_t mud = 3;
constexpr std::size_t agent_count = 160, follower_count = 130;

struct TileLists {
  std::array<NavVertex, std::size_t{squares_per_tile + 1} * (squares_per_tile + 1)> vertices;
  std::array<NavPolygon, std::size_t{squares_per_tile} * squares_per_tile> polygons;
};

bool has_pillar(int column, int row) { return column % 3 == 0 && (row == -2 || row == 2); }

NavTile lay_tile(World3& world, int x, int z, TileLists& lists) {
  constexpr int side = squares_per_tile + 1,
                margin = nav_tile_cells - squares_per_tile * cells_per_square;
  for (int i = 0; i < side * side; ++i) {
    const bool is_high = z == 0 && i >= side;
    const int across = i % side * cells_per_square - x * margin;
    const int along = i / side * cells_per_square - z * margin;
    lists.vertices[i] = {static_cast<float>(across),
                         is_high ? static_cast<float>(terrace_height) : 0,
                         static_cast<float>(along)};
  }
  std::size_t count = 0;
  for (int i = 0; i < squares_per_tile * squares_per_tile; ++i) {
    const int column = x * squares_per_tile + i % squares_per_tile;
    const int row = z * squares_per_tile + i / squares_per_tile;
    if (has_pillar(column, row)) {
      const Vec3 corner = {column * square_side + 0.5, 0, row * square_side + 0.5};
      world.add(Box3::from_corner(corner, {3, 4, 3})).value();
    } else if (row != 0 || column < -2) {
      const auto v = static_cast<std::uint32_t>(i + i / squares_per_tile);
      lists.polygons[count++] = {
          {v, v + 1, v + side + 1, v + side}, 4, 0, column == 1 ? mud : NavPolygon::other_material};
    }
  }
  return {x, z, 0, lists.vertices, filled(lists.polygons, count)};
}

void lay_out_terrace(World3& world) {
  const Vec3 ramp[] = {{-17, 0, 0},
                       {-8, 0, 0},
                       {-17, 0, 4},
                       {-8, 0, 4},
                       {-17, terrace_height, 4},
                       {-8, terrace_height, 4}};
  world.add(make_hull(ramp).value()).value();
  world.add(Box3{{-17, -1, -17}, {17, 0, 17}}).value();
  world.add(Box3{{-17, 0, 4}, {17, terrace_height, 17}}).value();
  world.add(Box3{{-7, 0, 1.5}, {17, terrace_height, 4}}).value();
  std::array<TileLists, 4> lists;
  std::array<NavTile, 4> tiles;
  for (int i = 0; i < 4; ++i) tiles[i] = lay_tile(world, i % 2 - 1, i / 2 - 1, lists[i]);
  const std::uint32_t materials[] = {mud};
  NavMesh mesh =
      make_nav_mesh({.character = {.radius = agent_radius}, .materials = materials}, tiles).value();
  must(mesh.set_material_cost(mud, 1.5));
  for (int x = -4; x < 16; x += 3) {
    const Vec3 low = {1.0 * x, 0, -0.25}, high = {x + 0.5, terrace_height, 4.25};
    mesh.add_link({low, high, x == 5 ? NavLinkKind::ladder : NavLinkKind::jump}).value();
    mesh.add_link({high, low, NavLinkKind::walk}).value();
  }
  mesh.add_link({{14, 0, -14}, {-14, terrace_height, 14}, NavLinkKind::teleport, 2}).value();
  world.set_nav_mesh(mesh);
}

Vec3 any_floor(const NavMesh& mesh, Dice& dice) {
  return mesh.random_point(dice.below(1 << 20)).value();
}

// Returns how many links the path takes.
int ask_the_way(const NavMesh& mesh, Dice& dice, Record& record) {
  const Vec3 from = any_floor(mesh, dice), to = any_floor(mesh, dice);
  NavPath path;
  must(mesh.find_path(from, to, path));
  record(path.complete(), path.length());
  int links = 0;
  for (const NavWaypoint& point : path.points()) {
    record(point.position);
    links += point.link != nullptr ? 1 : 0;
  }
  const NavField field = mesh.make_field(to).value();
  const NavHeading heading = field.heading(from).value();
  const NavWalk walk = mesh.walk(from, to).value();
  const Found<double> cost = mesh.path_cost(to, from, 100, path);
  const Found<Vec3> start = field.random_point(links);
  record(heading.corner, heading.distance, walk.position, walk.normal, cost ? *cost : -1,
         start ? *start : Vec3{}, mesh.nearest(dice.point<3>(-20, 20)).value());
  return links;
}

}  // namespace

void agents(Director& director) {
  Dice setting(21);
  World3 world;
  lay_out_terrace(world);
  const CharacterId hero = world.add_character({.position = {6, terrace_height, 6}}).value();
  std::array<CharacterId, agent_count> ids;
  for (CharacterId& id : ids) id = world.add_agent({any_floor(world.nav_mesh(), setting)}).value();
  must(world.give_order(std::span(ids).first(follower_count), {.target = hero, .speed = 5}));
  // Ids are given in order, so a later tick can name a door without remembering it.
  const NavId first_door = world.nav_mesh().add_zone({{{-12, 0, -2}, {-8, 2, -1.75}}}).value();

  int links_on_paths = 0, on_links = 0;
  director.play(world, 128, [&](int tick) {
    Dice dice(22, tick);
    NavMesh& mesh = world.nav_mesh();
    if (tick % 16 == 0) {
      must(mesh.remove({first_door.number + static_cast<std::uint32_t>(tick / 16)}));
      const Box3 door = Box3::from_center(any_floor(mesh, dice), {5, 4, 0.25});
      mesh.add_zone({door, dice.between(0, 180), tick % 32 == 0 ? unlimited : 3}).value();
    }
    const CharacterId loner = ids[follower_count + dice.below(agent_count - follower_count)];
    const Order3 order = {.goal = any_floor(mesh, dice), .speed = 6};
    must(tick % 2 == 0 ? world.give_order(loner, order) : world.queue_order(loner, order));
    if (tick % 8 == 0) must(world.add_velocity(ids[tick], dice.point<3>(-6, 6)));
    world.move(hero, {.velocity = {-4, 0, 0}}, 2 * tick_seconds).value();
    must(world.step_agents(2 * tick_seconds, director.executor));

    for (const CharacterId id : ids) {
      const AgentInfo agent = world.agent(id).value();
      director.record(world.state(id), agent.wanted_velocity, agent.distance, agent.on_link);
      on_links += agent.on_link ? 1 : 0;
    }
    for (const Arrival& arrival : world.arrivals()) director.record(arrival.unit, arrival.reached);
    if (tick % 4 == 0) links_on_paths += ask_the_way(mesh, dice, director.record);
  });
  expect(links_on_paths > 0 && on_links > 0, "the agents take no links");
}

}  // namespace surefoot::same_bits
