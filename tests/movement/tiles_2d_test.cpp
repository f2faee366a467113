// The 2D character, on tiles and on polygons, in tile units and in pixels.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <surefoot/surefoot.hpp>

#include "support/random.hpp"

namespace surefoot::test {
namespace {

constexpr double half = 0.4;
constexpr double near = 1e-4;

struct Variant {
  const char* name = "";
  CharacterShape2 shape = CharacterShape2::box;
  double rate = 60;
  double scale = 1;
  Vec2 origin = {};
  bool as_polygons = false;

  friend std::ostream& operator<<(std::ostream& out, const Variant& s) { return out << s.name; }
};

// A map and one character. Arguments and results are in tiles, whatever the variant's scale.
class Map {
 public:
  Map(const Variant& variant, const std::vector<std::string>& rows) : variant_(variant) {
    std::vector<Tile> tiles;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t column = 0; column < rows[row].size(); ++column) {
        tiles.push_back(static_cast<Tile>(std::string_view(".#-/\\").find(rows[row][column])));
        if (variant.as_polygons)
          add_polygon(tiles.back(), {static_cast<double>(column), static_cast<double>(row)});
      }
    }
    if (variant.as_polygons) return;
    const TileGridDef grid = {.columns = static_cast<std::uint32_t>(rows[0].size()),
                              .rows = static_cast<std::uint32_t>(rows.size()),
                              .tiles = tiles,
                              .cell_size = {variant.scale, variant.scale},
                              .origin = variant.origin};
    world.add(make_tile_grid(grid).value()).value();
  }

  Vec2 to_world(Vec2 place) const { return variant_.origin + place * variant_.scale; }
  Vec2 position() const { return (world.state(hero)->position - variant_.origin) / variant_.scale; }

  void spawn(CharacterDef2 def) {
    def.shape = variant_.shape;
    def.position = to_world(def.position);
    hero = world.add_character(def.scaled(variant_.scale)).value();
  }

  struct Run {
    Vec2 end;
    double top = unlimited;      // The least Y.
    double slowest = unlimited;  // The least speed along X on any tick.
    double longest_tick = 0;
    int ticks_in_air = 0;
  };

  // Jumps and drops are asked for on the first tick only.
  Run play(double seconds, CharacterInput2 input = {}) {
    input.velocity = input.velocity * variant_.scale;
    input.jump *= variant_.scale;
    Run run = {position()};
    for (long tick = 0; tick < std::lround(seconds * variant_.rate); ++tick) {
      run.ticks_in_air += world.move(hero, input, 1 / variant_.rate)->grounded ? 0 : 1;
      input = {.velocity = input.velocity};
      const Vec2 moved = position() - std::exchange(run.end, position());
      run.top = std::min(run.top, run.end.y);
      run.slowest = std::min(run.slowest, std::abs(moved.x) * variant_.rate);
      run.longest_tick = std::max(run.longest_tick, length(moved));
    }
    return run;
  }

  World2 world;
  CharacterId hero;

 private:
  void add_polygon(Tile kind, Vec2 corner) {
    const std::vector<std::vector<Vec2>> outlines = {{},
                                                     {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                                                     {{1, 0}, {0, 0}},
                                                     {{0, 1}, {1, 0}, {1, 1}},
                                                     {{0, 0}, {1, 1}, {0, 1}}};
    std::vector<Vec2> points = outlines[kind];
    for (Vec2& point : points) point = to_world(corner + point);
    if (points.empty()) return;
    const auto shape = kind == tile::one_way ? make_chain({.points = points, .one_sided = true})
                                             : make_polygon(points);
    world.add(shape.value()).value();
  }

  Variant variant_;
};

class Tiles2D : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(
    , Tiles2D,
    testing::Values(Variant{"box"}, Variant{"circle", CharacterShape2::circle},
                    Variant{"box_in_pixels", CharacterShape2::box, 240, 16, {-1e6, 1e6}},
                    Variant{"capsule_in_pixels", CharacterShape2::capsule, 30, 24, {0.1, 0.7}},
                    Variant{"box_on_polygons", CharacterShape2::box, 30, 0.7, {0.1, 9}, true},
                    Variant{"circle_on_polygons", CharacterShape2::circle, 144, 1, {}, true}),
    testing::PrintToStringParamName());

const std::string free_row(24, '.');
const std::string wall_row(24, '#');

TEST_P(Tiles2D, AWallOfTilesHasNoSeamsEvenWhenTouchedFromTheStart) {
  for (const double x : {1.5, 2 - half, 2 + half}) {
    Map map(GetParam(), {wall_row, free_row, free_row});
    map.spawn({.position = {x, 1 + half}});
    const Map::Run run = map.play(2, {{6, -3}});
    EXPECT_NEAR(run.slowest, 6, 1e-3) << x;
    EXPECT_NEAR(run.end.y, 1 + half, near);
  }
}

TEST_P(Tiles2D, TilesThatMeetAtACornerAreAWallAtAnySpeed) {
  for (const double speed : {5.0, 5000.0}) {
    Map map(GetParam(), {"..#.", "..#.", "##..", "...."});
    map.spawn({.position = {0.5, 0.6}});
    EXPECT_LT(distance(map.play(1, {{speed, speed}}).end, Vec2{2 - half, 2 - half}), near);
    EXPECT_LT(map.play(0.5, {{speed, speed}}).longest_tick, 1e-5);
  }
}

TEST_P(Tiles2D, AnExactFitIsEnteredFromAboveAndFromTheSide) {
  const std::vector<std::string> rows = {"...#####", "...#####", "........", "########"};
  for (const double gravity : {0.0, 40.0}) {
    Map map(GetParam(), rows);
    map.spawn({.position = {0.5, 1}, .size = {1, 1}, .gravity = gravity});
    map.play(0.5, {{0, 4}});
    EXPECT_NEAR(map.play(1.5, {{4, 0}}).end.x, 6.5, 0.01) << gravity;
  }
  Map sliding_past(GetParam(), {"..####", "..####", "......", "..####", "..####"});
  sliding_past.spawn({.position = {1.5, 0.53}, .size = {1, 1}});
  EXPECT_GT(sliding_past.play(1, {{4, 4}}).end.x, 3);
}

TEST_P(Tiles2D, ACharacterDropsIntoAnExactHoleBesideAWall) {
  Map map(GetParam(), {"....#", "###.#", "###.#", "#####"});
  map.spawn({.position = {0.5, 0.5}, .size = {1, 1}, .gravity = 40});
  EXPECT_LT(distance(map.play(2, {{4, 0}}).end, Vec2{3.5, 2.5}), near);
}

TEST_P(Tiles2D, NudgeTakesACharacterRoundCornersOnANearMiss) {
  for (const double miss : {0.2, 0.35}) {
    Map map(GetParam(), {"..####", "......", "..####"});
    map.spawn({.position = {0.5, 1.5 + miss}, .size = {1, 1}, .nudge = 0.3});
    const Map::Run run = map.play(1, {{4, 0}});
    EXPECT_LE(run.longest_tick, 4 / GetParam().rate + near);
    if (miss < 0.3) {
      EXPECT_NEAR(run.end.x, 4.5 - miss, 0.15);
    } else if (GetParam().shape == CharacterShape2::box) {
      EXPECT_NEAR(run.end.x, 1.5, near);
    }
  }
  Map side(GetParam(), {"....", "..#.", "....", "####"});
  side.spawn({.position = {1.75, 3 - half}, .gravity = 40, .nudge = 0.2});
  EXPECT_NEAR(side.play(1, {.jump = 12}).top, 3 - half - 1.8, 0.01);
}

TEST_P(Tiles2D, AHillIsCrossedAtFullSpeed) {
  for (const double speed : {0.9, 6.0, 45.0}) {
    Map map(GetParam(), {"..........", ".../#\\....", "../###\\...", "##########"});
    map.spawn({.position = {0.5, 3 - half}, .gravity = 40, .step = 0});
    const Map::Run run = map.play(7.5 / speed, {{speed, 0}});
    EXPECT_NEAR(run.slowest, speed, 1e-3 * speed);
    EXPECT_EQ(run.ticks_in_air, 0);
    EXPECT_NEAR(run.end.y, 3 - half, near);
  }
}

TEST_P(Tiles2D, StepsAreClimbedUpToTheLimit) {
  for (const double step : {0.99, 1.0}) {
    Map map(GetParam(), {"........", "...#####", "########"});
    map.spawn({.position = {1, 2 - half}, .gravity = 40, .step = step});
    EXPECT_NEAR(map.play(1, {{4, 0}}).end.y, (step < 1 ? 2 : 1) - half, near);
  }
}

TEST_P(Tiles2D, AOneWayPlatformCatchesOnlyFeetThatClearedIt) {
  for (const double jump : {12.4, 13.0}) {
    Map map(GetParam(), {"...", "---", "...", "###"});
    map.spawn({.position = {1.5, 3 - half}, .gravity = 40});
    const double apex = jump * jump / 80;
    const Map::Run run = map.play(1.5, {.jump = jump});
    EXPECT_NEAR(run.top, 3 - half - apex, 0.01);
    EXPECT_NEAR(run.end.y, (apex > 2 ? 1 : 3) - half, near);
  }
}

TEST_P(Tiles2D, OneTapDropsThroughOnePlatform) {
  Map map(GetParam(), {"...", "---", "---", "###"});
  map.spawn({.position = {1.5, 1 - half}, .gravity = 40});
  for (const double floor : {2, 3, 3}) {
    EXPECT_NEAR(map.play(0.5, {.drop_through = true}).end.y, floor - half, near);
  }
}

TEST_P(Tiles2D, AMovingOneWayPlatformPicksUpCarriesAndDropsARider) {
  Map map(GetParam(), {"...", "###"});
  const Vec2 ends[] = {Vec2{3, 0} * GetParam().scale, Vec2{-3, 0} * GetParam().scale};
  const Shape2 plank = make_chain({.points = ends, .one_sided = true}).value();
  const BodyId lift = map.world.add(plank, {.pose = {map.to_world({1.5, 2})}}).value();
  map.spawn({.position = {1.5, 1 - half}, .gravity = 40});
  const double dt = 1 / GetParam().rate;
  Vec2 at = {1.5, 2};
  const auto run = [&](double seconds, Vec2 velocity, CharacterInput2 input) {
    for (long tick = 0; tick < std::lround(seconds / dt); ++tick) {
      at += velocity * dt;
      ASSERT_TRUE(map.world.move_body(lift, {map.to_world(at)}, dt));
      map.play(dt, std::exchange(input, {}));
    }
  };
  run(0.5, {0, -20}, {});
  run(0.5, {1, 4}, {});
  EXPECT_LT(distance(map.position(), at - Vec2{0, half}), near);
  run(1.5, {0, -1}, {.drop_through = true});
  EXPECT_NEAR(map.position().y, 1 - half, near);
}

TEST_P(Tiles2D, DepenetrationFromTilesTakesTheShortestPath) {
  for (const double sunk : {0.3, 0.7}) {
    Map map(GetParam(), {"......", "######", "######", "######"});
    map.spawn({.position = {3, 1 - half + sunk}, .gravity = 40});
    EXPECT_LT(distance(map.play(0.1).end, Vec2{3, 1 - half}), near) << sunk;
  }
}

TEST_P(Tiles2D, CharactersComeApartAndThenBlockEachOther) {
  for (const double gravity : {0.0, 40.0}) {
    Map map(GetParam(), {wall_row, free_row, wall_row});
    map.spawn({.position = {9, 2 - half}, .gravity = gravity});
    const CharacterId other = map.hero;
    map.spawn({.position = {9, 2 - half}, .gravity = gravity});
    map.play(0.5);
    const double side = map.position().x - 9;
    EXPECT_GT(std::abs(side), 2 * half - near) << gravity;
    EXPECT_NEAR(map.play(0.5, {{-5 * side, 0}}).end.x, 9 + std::copysign(2 * half, side), 0.01);
    EXPECT_TRUE(map.world.state(other)->position == map.to_world({9, 2 - half}));
  }
}

TEST_P(Tiles2D, DepenetrationLeavesAConcavePolygonOrSolidTilesFromAnyDepth) {
  for (const double depth : {0.1, 3.0}) {
    Map map(GetParam(), {"."});
    map.spawn({.position = {5, depth}});
    map.play(0.1);
    std::vector<Vec2> corners = {{0, 0}, {12, 0}, {12, -9}, {20, -9}, {20, 9}, {0, 9}};
    for (Vec2& corner : corners) corner = map.to_world(corner);
    ASSERT_TRUE(map.world.add(make_polygon(corners).value()));
    EXPECT_LT(distance(map.play(0.1).end, Vec2{5, -half}), near) << depth;
  }
  if (GetParam().as_polygons) return;
  Map mass(GetParam(), std::vector<std::string>(14, wall_row));
  mass.spawn({.position = {12, 5}});
  EXPECT_LT(distance(mass.play(0.1).end, Vec2{12, -half}), near);
}

TEST(Character2D, CrouchesWithItsFeetInPlace) {
  Map map({}, {"..##", "....", "####"});
  map.spawn({.position = {0.5, 1.2}, .size = {0.8, 1.6}, .gravity = 40});
  EXPECT_NEAR(map.play(1, {{3, 0}}).end.x, 2 - half, near);
  ASSERT_TRUE(map.world.set_height(map.hero, 0.8));
  EXPECT_NEAR(map.position().y, 2 - half, near);
  EXPECT_EQ(map.play(0.5, {{3, 0}}).ticks_in_air, 0);
  EXPECT_EQ(map.world.set_height(map.hero, 1.6).error().code, ErrorCode::blocked);
}

// Whether a point on the rim of a box or a circle of size 0.8 is in a solid part of a tile.
bool is_in_tile(const std::vector<std::string>& rows, Vec2 middle, bool round) {
  for (int i = 0; i < 64; ++i) {
    Vec2 rim = rotation(i * 360.0 / 64) * Vec2{half - near, 0};
    if (!round) rim = rim * ((half - near) / std::max(std::abs(rim.x), std::abs(rim.y)));
    const Vec2 p = middle + rim;
    const Vec2 within = {p.x - std::floor(p.x), p.y - std::floor(p.y)};
    const char sign = rows.at(static_cast<std::size_t>(p.y)).at(static_cast<std::size_t>(p.x));
    if (sign == '#' || (sign == '/' && within.x + within.y > 1) ||
        (sign == '\\' && within.y > within.x)) {
      return true;
    }
  }
  return false;
}

TEST_P(Tiles2D, RandomMapsAreNeverEntered) {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    std::vector<std::string> rows(12, std::string(12, '#'));
    for (int cell = 0; cell < 100; ++cell)
      rows[1 + cell / 10][1 + cell % 10] = "##-/\\............"[random.below(17)];
    rows[5][5] = '.';
    Map map(GetParam(), rows);
    map.spawn({.position = {5.5, 5.5}, .gravity = seed % 2 * 40.0, .nudge = seed % 3 * 0.1});
    for (int leg = 0; leg < 60; ++leg) {
      const Vec2 velocity = random.direction<2>() * std::pow(10, random.between(0, 2.5));
      map.play(0.1, {.velocity = velocity,
                     .jump = random.between(0, 20),
                     .drop_through = random.chance(0.2)});
      ASSERT_FALSE(is_in_tile(rows, map.position(), GetParam().shape != CharacterShape2::box))
          << "seed " << seed << ", leg " << leg;
    }
  }
}

}  // namespace
}  // namespace surefoot::test
