// The queries of meshes that are made of squares, against plain searches of those squares.
#include <cmath>

#include <gtest/gtest.h>
#include <surefoot/log.hpp>

#include "support/random.hpp"
#include "yard.hpp"

namespace surefoot::test {
namespace {

// Squares of 32 cells, over the four tiles around the origin.
constexpr int squares = 12, per_tile = 8;
constexpr double square_size = 3.2, low = -squares / 2.0 * square_size;
constexpr std::uint32_t mud = 7;
constexpr std::uint32_t materials[] = {mud};

struct Board {
  // `missing` is the chance that a square has no floor. The squares of column 6 are mud.
  Board(Random& random, double missing) {
    for (bool& square : floor) square = random.between(0, 1) >= missing;
    // Squares that touch only at a corner would let the plain search through.
    for (int i = 0; i < 4 * squares * squares; ++i) {
      const int x = i % squares, z = i / squares % squares;
      if (x + 1 == squares || z + 1 == squares) continue;
      if (has(x, z) == has(x + 1, z + 1) && has(x + 1, z) == has(x, z + 1) &&
          has(x, z) != has(x + 1, z)) {
        floor[z * squares + x] = floor[z * squares + x + 1] = true;
      }
    }
    for (int z = 0; z <= per_tile; ++z) {
      for (int x = 0; x <= per_tile; ++x) {
        vertices.push_back({static_cast<float>(32 * x), 0, static_cast<float>(32 * z)});
      }
    }
    for (int t = 0; t < 4; ++t) add_tile(t % 2 - 1, t / 2 - 1, polygons[t]);
    mesh = *make_nav_mesh({.materials = materials}, tiles);
  }

  void add_tile(int tile_x, int tile_z, std::vector<NavPolygon>& list) {
    for (std::uint32_t i = 0; i < per_tile * per_tile; ++i) {
      const std::uint32_t x = i % per_tile, z = i / per_tile, v = z * (per_tile + 1) + x;
      const int column = tile_x * per_tile + static_cast<int>(x) + squares / 2;
      if (!has(column, tile_z * per_tile + static_cast<int>(z) + squares / 2)) continue;
      list.push_back({{v, v + 1, v + per_tile + 2, v + per_tile + 1},
                      4,
                      0,
                      column == 6 ? mud : NavPolygon::other_material});
    }
    tiles.push_back({tile_x, tile_z, 0, vertices, list});
  }

  [[nodiscard]] bool has(int x, int z) const {
    return x >= 0 && z >= 0 && x < squares && z < squares && floor[z * squares + x];
  }

  [[nodiscard]] static Box3 box_of(int x, int z) {
    return Box3::from_corner({low + x * square_size, 0, low + z * square_size},
                             {square_size, 0, square_size});
  }

  [[nodiscard]] double gap_to_floor(Vec3 p) const {
    double least = unlimited;
    for (int i = 0; i < squares * squares; ++i) {
      const Box3 box = box_of(i % squares, i / squares);
      const Vec3 on = {std::clamp(p.x, box.min.x, box.max.x), 0,
                       std::clamp(p.z, box.min.z, box.max.z)};
      if (floor[i]) least = std::min(least, distance(p, on));
    }
    return least;
  }

  // The fraction of the way at which a line first enters a missing square, or 1.
  [[nodiscard]] double clear_part(Vec3 a, Vec3 b) const {
    double first = 1;
    for (int i = 0; i < (squares + 2) * (squares + 2); ++i) {
      const int x = i % (squares + 2) - 1, z = i / (squares + 2) - 1;
      if (has(x, z)) continue;
      const Box3 box = box_of(x, z);
      double enter = 0, leave = 1;
      for (const int axis : {0, 2}) {
        const double rate = b[axis] == a[axis] ? 1e-30 : b[axis] - a[axis];
        const double p = (box.min[axis] + 1e-7 - a[axis]) / rate,
                     q = (box.max[axis] - 1e-7 - a[axis]) / rate;
        enter = std::max(enter, std::min(p, q));
        leave = std::min(leave, std::max(p, q));
      }
      if (enter < leave) first = std::min(first, enter);
    }
    return first;
  }

  // By Dijkstra's algorithm among the corners, moved a little off their missing squares.
  [[nodiscard]] double shortest(Vec3 from, Vec3 to) const {
    std::vector<Vec3> points = {to, from};
    for (int i = 0; i < 4 * squares * squares; ++i) {
      const int x = i / 4 % squares, z = i / 4 / squares, dx = i % 2 * 2 - 1,
                dz = i / 2 % 2 * 2 - 1;
      if (has(x, z) || !has(x + dx, z) || !has(x, z + dz) || !has(x + dx, z + dz)) continue;
      const Box3 box = box_of(x, z);
      points.push_back((box.min + box.max) / 2 +
                       Vec3{1.0 * dx, 0, 1.0 * dz} * (square_size / 2 + 1e-5));
    }
    std::vector<double> cost(points.size(), unlimited);
    cost[1] = 0;
    for (;;) {
      const std::ptrdiff_t next = std::min_element(cost.begin(), cost.end()) - cost.begin();
      if (next == 0) return cost[0];
      const Vec3 here = points[next];
      const double so_far = cost[next];
      points.erase(points.begin() + next);
      cost.erase(cost.begin() + next);
      for (std::size_t i = 0; i < points.size(); ++i) {
        const double total = so_far + distance(here, points[i]);
        if (total < cost[i] && is_strictly_clear(here, points[i])) cost[i] = total;
      }
    }
  }

  [[nodiscard]] bool is_strictly_clear(Vec3 a, Vec3 b) const {
    return clear_part(a + Vec3{1e-6, 0, 1e-6}, b + Vec3{1e-6, 0, 1e-6}) == 1;
  }

  std::array<bool, std::size_t{squares} * squares> floor = {};
  std::vector<NavVertex> vertices;
  std::array<std::vector<NavPolygon>, 4> polygons;
  std::vector<NavTile> tiles;
  NavMesh mesh;
};

Vec3 anywhere(Random& random) {
  return {random.between(1.5 * low, -1.5 * low), random.between(-3, 3),
          random.between(1.5 * low, -1.5 * low)};
}

double length_of(const NavMesh& mesh, Vec3 from, Vec3 to) {
  NavPath path;
  mesh.find_path(from, to, path);
  return path.complete() ? path.length() : unlimited;
}

TEST(NavQueries, PathsStayOnTheFloorAndAreNearlyTheShortest) {
  Random random(1);
  double found = 0, best = 0;
  int cut_off = 0;
  NavPath path;
  for (int round = 0; round < 12; ++round) {
    const Board board(random, 0.25 + 0.03 * round);
    for (std::uint64_t seed = 0; seed < 20; seed += 2) {
      const Vec3 from = *board.mesh.random_point(seed), to = *board.mesh.random_point(seed + 1);
      ASSERT_TRUE(board.mesh.find_path(from, to, path));
      const double shortest = board.shortest(from, to);
      ASSERT_EQ(path.complete(), shortest != unlimited);
      for (std::size_t i = 1; i < path.points().size(); ++i) {
        EXPECT_EQ(board.clear_part(path.points()[i - 1].position, path.points()[i].position), 1);
      }
      cut_off += path.complete() ? 0 : 1;
      if (!path.complete()) continue;
      EXPECT_EQ(path.points().back().position, to);
      EXPECT_LE(path.length(), 1.1 * shortest);
      found += path.length();
      best += shortest;
    }
  }
  EXPECT_GT(cut_off, 0);
  EXPECT_NEAR(found / best, 1, 0.005);
}

TEST(NavQueries, AFieldLeadsWhereAPathDoes) {
  Random random(2);
  NavPath path;
  double by_field = 0, by_path = 0;
  for (int round = 0; round < 20; ++round) {
    const Board board(random, 0.5);
    const Vec3 goal = round % 2 == 0 ? *board.mesh.random_point(99) : anywhere(random);
    const NavField field = *board.mesh.make_field(goal);
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      Vec3 at = *board.mesh.random_point(seed);
      board.mesh.find_path(at, goal, path);
      EXPECT_EQ(field.heading(at)->complete, path.complete());
      double walked = 0;
      for (int i = 0; i < 2000 && distance(field.heading(at)->corner, at) > 1e-9; ++i) {
        const Vec3 way = field.heading(at)->corner - at, step = way / std::max(length(way), 1.0);
        ASSERT_EQ(board.clear_part(at, at + step), 1);
        at += step;
        walked += length(step);
      }
      EXPECT_NEAR(distance(at, goal), distance(path.points().back().position, goal), 1e-6);
      EXPECT_LE(walked, 1.25 * path.length() + 1e-6);
      by_field += walked;
      by_path += path.length();
      if (round % 2 == 0) {
        EXPECT_TRUE(has_path(board.mesh, *field.random_point(seed), goal));
      }
    }
  }
  EXPECT_NEAR(by_field / by_path, 1, 0.02);
}

TEST(NavQueries, NearestPointsAndWalksAreExact) {
  Random random(3);
  const Board board(random, 0.4);
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    const Vec3 point = anywhere(random);
    const double gap = board.gap_to_floor(point);
    EXPECT_NEAR(distance(*board.mesh.nearest(point), point), gap, 1e-9);
    EXPECT_FALSE(board.mesh.nearest(point, 0.99 * gap));
    const Vec3 from = *board.mesh.random_point(seed), to = {point.x, 0, point.z};
    const double part = board.clear_part(from, to);
    const NavWalk walk = *board.mesh.walk(from, point);
    EXPECT_EQ(walk.blocked, part < 1);
    EXPECT_LT(distance(walk.position, from + (to - from) * part), 1e-3);
    EXPECT_LE(dot(walk.normal, to - from), 0);
  }
}

TEST(NavQueries, RandomPointsAreSpreadEvenly) {
  Random random(4);
  Board board(random, 0);
  board.mesh.add_zone({{{low, -1, low}, {-0.3, 1, -0.3}}});
  int in_strip = 0;
  for (std::uint64_t seed = 0; seed < 6000; ++seed) {
    const Vec3 point = *board.mesh.random_point(seed);
    ASSERT_TRUE(point.x >= 0 || point.z >= 0);
    in_strip += point.x > -low - 1 ? 1 : 0;
  }
  EXPECT_NEAR(in_strip, 6000 / (0.75 * -2 * low), 50);
}

TEST(NavQueries, ZonesCloseExactlyTheirOwnFloorAndOpenItAgain) {
  Random random(5);
  for (int round = 0; round < 10; ++round) {
    Board board(random, 0);
    const NavMesh before = board.mesh;
    std::vector<NavZone> zones;
    std::vector<NavId> ids;
    for (int i = 0; i < 8; ++i) {
      const Vec3 at = *before.random_point(100 * round + i);
      zones.push_back({Box3::from_center(at, {random.between(0, 9), 2, random.between(0, 3)}),
                       i % 2 == 0 ? 0 : random.between(0, 360)});
      ids.push_back(*board.mesh.add_zone(zones.back()));
    }
    const auto depth = [&](Vec3 point) {
      double deepest = -unlimited;
      for (const NavZone& zone : zones) {
        const Vec3 half = (zone.box.max - zone.box.min) / 2;
        const Vec3 local = rotation({0, 1, 0}, -zone.heading) * (point - zone.box.min - half);
        deepest = std::max(deepest,
                           0.3 + std::min(half.x - std::abs(local.x), half.z - std::abs(local.z)));
      }
      return deepest;
    };
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      const Vec3 from = *before.random_point(seed), to = *before.random_point(~seed);
      ASSERT_EQ(board.mesh.nearest(from, 1e-9).operator bool(), depth(from) < 0);
      if (depth(from) >= 0) continue;
      const NavWalk walk = *board.mesh.walk(from, to);
      for (int i = 0; i <= 50; ++i)
        ASSERT_LT(depth(from + (walk.position - from) * (i / 50.0)), 1e-5);
      ASSERT_NEAR(walk.blocked ? depth(walk.position) : distance(walk.position, to), 0, 1e-5);
    }
    for (const NavId id : ids) ASSERT_TRUE(board.mesh.remove(id));
    EXPECT_NEAR(length_of(board.mesh, {-19, 0, -17}, {18, 0, 19}), std::hypot(37, 36), 1e-9);
  }
}

TEST(NavQueries, CostsAndLinksChangeTheWay) {
  Random random(6);
  Board board(random, 0);
  NavMesh& mesh = board.mesh;
  const Vec3 from = {-10, 0, 1}, to = {12, 0, 1};
  NavPath path;
  const NavId cheap = *mesh.add_zone({.box = {{-8, -1, -2}, {-4, 1, 4}}, .cost = 1.01});
  EXPECT_NEAR(length_of(mesh, from, to), 22, 1e-6);
  mesh.add_zone({.box = {{-8, -1, -2}, {-4, 1, 4}}, .cost = 20});
  EXPECT_NEAR(length_of(mesh, from, to), std::hypot(2, 3) + 4 + std::hypot(16, 3), 0.3);
  EXPECT_TRUE(mesh.remove(cheap));

  ASSERT_TRUE(mesh.set_material_cost(mud, 5));
  EXPECT_NEAR(*mesh.path_cost({-1, 0, 1}, to, 100, path), 13 + 4 * square_size, 1e-6);
  EXPECT_FALSE(mesh.path_cost({-1, 0, 1}, to, 25, path));
  mesh.set_material_cost(mud, unlimited);
  EXPECT_FALSE(has_path(mesh, from, to));
  mesh.set_material_cost(mud, 1);

  // It starts behind the walker, where a search for the goal would not look.
  const NavId link = *mesh.add_link({{-14, 0, 1}, {15, 0, 1}, NavLinkKind::teleport, 1, 42});
  mesh.find_path(from, to, path);
  ASSERT_EQ(path.points().size(), 4U);
  EXPECT_EQ(path.points()[1].link->user_data, 42U);
  EXPECT_EQ(mesh.make_field(to)->heading(from)->link->user_data, 42U);
  EXPECT_LT(length_of(mesh, to, from), 25);
  mesh.remove(link);
  EXPECT_LT(length_of(mesh, from, to), 25);
}

TEST(NavQueries, BadInputIsRefusedAndChangesNothing) {
  const MutedLog muted;
  Random random(7);
  Board board(random, 0);
  NavMesh& mesh = board.mesh;
  const auto before = bytes_of(mesh);
  const Vec3 bad = {NAN, 0, 0};
  NavPath path;
  for (const Error error :
       {mesh.find_path(bad, {}, path).error(), mesh.nearest(bad).error(),
        mesh.walk({}, bad).error(), mesh.make_field(bad).error(),
        mesh.add_zone({{bad, {}}}).error(), mesh.add_zone({.cost = 0.5}).error(),
        mesh.add_link({{}, {99, 0, 0}}).error(), mesh.set_material_cost(mud + 1, 2).error(),
        make_nav_mesh({.speed = 0}, {}).error(),
        make_nav_mesh({.character = {.up = {0, 0, 1}}}, {}).error(),
        NavMesh().add_zone({}).error()}) {
    EXPECT_EQ(error.code, ErrorCode::invalid_argument) << error.message;
  }
  EXPECT_EQ(mesh.remove({5}).error().code, ErrorCode::stale_handle);
  const NavPolygon good = board.polygons[3][0];
  for (const NavPolygon& polygon :
       {NavPolygon{{0, 9, 10, 1}, 4}, NavPolygon{{0, 1, 999}, 3}, NavPolygon{{0, 1}, 2},
        NavPolygon{{0, 2, 10, 20, 18}, 5}, NavPolygon{good.corners, 4, 1}}) {
    board.polygons[3][0] = polygon;
    EXPECT_EQ(mesh.replace_tiles(board.tiles).error().index, 3U);
  }
  EXPECT_EQ(bytes_of(mesh), before);
  EXPECT_TRUE(NavMesh().find_path({}, {}, path) && path.points().empty() && !path.complete());
}

}  // namespace
}  // namespace surefoot::test
