// How moving bodies push and crush units, and how walls that appear put them aside.
#include <cmath>

#include "crowd/field.hpp"

namespace surefoot::test {
namespace {

constexpr double radius = 0.4;

enum class Room : std::uint8_t { chain, one_way_chain, segments, boxes, tiles };
constexpr Room rooms[] = {Room::chain, Room::one_way_chain, Room::segments, Room::boxes,
                          Room::tiles};

// From 1 to 13 along both axes.
void build(Field& field, Room room) {
  const Vec2 corners[] = {{1, 1}, {13, 1}, {13, 13}, {1, 13}};
  if (room == Room::tiles) return field.lay_tiles(14, 14, [](int, int) { return false; });
  if (room == Room::chain || room == Room::one_way_chain) {
    field.world.add(*make_chain({corners, true, room == Room::one_way_chain}));
    return;
  }
  for (int i = 0; i < 4; ++i) {
    const Vec2 a = corners[i], b = corners[(i + 1) % 4];
    const Vec2 outer = b + Vec2{b.y - a.y, a.x - b.x} * 0.01;
    const Box2 box = {{std::min(a.x, outer.x), std::min(a.y, outer.y)},
                      {std::max(a.x, outer.x), std::max(a.y, outer.y)}};
    field.world.add(room == Room::boxes ? Shape2(box) : Shape2(Segment2{a, b}));
  }
}

bool is_in_room(Vec2 at, double margin = radius) {
  return std::max(std::abs(at.x - 7), std::abs(at.y - 7)) <= 6 - margin * 0.9999;
}

// Each has its front face along x = 0, from y = -8 to 8.
std::vector<Shape2> presses() {
  const Vec2 line[] = {{0, 8}, {0, 0}, {0, -8}};
  const Vec2 notched[] = {{0, -8}, {0, 8}, {-9, 8}, {-5, 0}, {-9, -8}};
  const std::vector<Tile> tiles(32, tile::solid);
  return {Segment2{{0, -8}, {0, 8}},
          Box2{{-0.05, -8}, {0, 8}},
          Box2{{-20, -8}, {0, 8}},
          *make_chain({line}),
          *make_chain({line, false, true}),
          *make_polygon(notched),
          *make_tile_grid({2, 16, tiles, {1, 1}, {-2, -8}})};
}

std::size_t count_crushed(const Field& field) {
  std::vector<UnitId> listed(field.units.size()), flagged;
  listed.resize(field.world.crushed_units(listed));
  for (const UnitId unit : field.units) {
    if (field.world.contains(unit) && field.world.unit(unit)->crushed) flagged.push_back(unit);
  }
  EXPECT_EQ(listed, flagged);
  return listed.size();
}

TEST(MovingWalls, PushAtAnySpeed) {
  for (const Shape2& shape : presses()) {
    for (const double stride : {0.01, 0.39, 3.0, 700.0, 1e7}) {
      Field field;
      const BodyId press = *field.world.add(shape);
      field.add({.position = {radius, 3}});
      field.add({.position = {radius + stride / 2, -2}, .holding = true});
      field.add({.position = {radius, 8.401}});
      field.add({.position = {radius, 5}, .blocked_by = 2});
      for (int i = 1; i <= 3; ++i) {
        field.world.move_body(press, {{stride * i, 0}}, tick);
        field.stand(1);
        ASSERT_LT(distance(field.at[0], {stride * i + radius, 3}), 1e-4) << stride;
        ASSERT_LT(distance(field.at[1], {stride * i + radius, -2}), 1e-4) << stride;
        EXPECT_NEAR(field.world.unit(field.units[0])->velocity.x * tick / stride, 1, 1e-3);
        EXPECT_EQ(count_crushed(field), 0U);
      }
      EXPECT_EQ(field.at[2], (Vec2{radius, 8.401}));
      EXPECT_EQ(field.at[3], (Vec2{radius, 5}));
    }
  }
}

TEST(MovingWalls, ASlantedFaceSlidesAUnitAlikeAtAnySpeed) {
  for (const int steps : {1, 7, 400}) {
    Field field;
    const BodyId plough = *field.world.add(Segment2{{-4, 4}, {4, -4}});
    field.add({{5, -3}});
    for (int i = 1; i <= steps; ++i) {
      field.world.move_body(plough, {{10.0 * i / steps, 0}}, tick);
      field.stand(1);
    }
    const double along = (10 + radius * std::sqrt(2.0) - 2) / 2;
    EXPECT_LT(distance(field.at[0], {5 + along, -3 + along}), 1e-4) << steps;
  }
}

void crush_and_release(Room room, const Shape2& shape, double stride) {
  Field field;
  build(field, room);
  const BodyId press = *field.world.add(shape, {{{6, 7}}});
  for (const double y : {1.4, 4.5, 7.0, 12.0}) field.add({{y / 3 + 7, y}});
  const auto press_to = [&](double x) {
    field.world.move_body(press, {{x, 7}}, tick);
    field.stand(1);
  };
  for (double x = 6; x < 12.19;) {
    press_to(x = std::min(x + stride, 12.19));
    ASSERT_EQ(count_crushed(field), 0U) << x;
  }
  // It is given the same pose again, and then none.
  for (int i = 0; i < 6; ++i) {
    i < 3 ? press_to(12.3) : field.stand(1);
    if (i == 0 || shape.is_convex()) {
      ASSERT_EQ(count_crushed(field), 4U) << i;
    }
    for (const Vec2 at : field.at) ASSERT_NEAR(at.x, 12.6, 0.011);
  }
  for (double x = 12.3; x < 14;) {
    press_to(x = std::min(x + stride, 14.0));
    ASSERT_EQ(field.count([](Vec2 at) { return is_in_room(at); }), 4U);
  }
  field.world.teleport_body(press, {{-5, 7}});
  field.stand(1);
  EXPECT_EQ(count_crushed(field), 0U);
}

TEST(MovingWalls, APressCrushesOnlyWhenThereIsNoRoomAndThenReleases) {
  for (const Room room : rooms) {
    for (const Shape2& shape : presses()) {
      for (const double stride : {0.13, 30.0}) {
        crush_and_release(room, shape, stride);
      }
    }
  }
}

TEST(MovingWalls, ACrushedUnitStaysThroughChangesOfItsSettings) {
  Field field;
  build(field, Room::chain);
  const BodyId press = *field.world.add(Box2{{-20, -8}, {0, 8}}, {{{6, 7}}});
  const UnitId unit = field.add({{9, 7}});
  field.world.move_body(press, {{13, 7}}, tick);
  field.stand(1);
  const Vec2 crushed_at = field.at[0];
  UnitDef def = *field.world.unit(unit);
  def.priority = 3;
  field.world.set_unit(unit, def);
  field.world.set_layers(unit, 4);
  field.run(5, [](std::size_t) { return Vec2{-40, 0}; });
  EXPECT_EQ(field.at[0], crushed_at);
  EXPECT_EQ(count_crushed(field), 1U);
  field.world.remove(unit);
  field.units[0] = *field.world.add_unit({{30, 30}});
  EXPECT_EQ(count_crushed(field), 0U);
}

TEST(MovingWalls, EveryMoveBetweenTwoStepsPushes) {
  Field field;
  const BodyId box = *field.world.add(Box2{{-1, -1}, {1, 1}});
  field.add({{3, 0}});
  field.add({{6, 4}});
  field.add({{3, 3}});
  field.world.move_body(box, {{6, 0}}, tick);
  field.world.move_body(box, {{6, 6}}, tick);
  field.world.move_body(box, {{6, 6}}, tick);
  field.world.move_body(box, {{-6, 6}}, tick);
  field.add({{0, 6}});  // Behind it.
  field.stand(1);
  const Vec2 expected[] = {{7.4, 0}, {6, 7.4}, {3, 3}, {0, 6}};
  for (int i = 0; i < 4; ++i) EXPECT_LT(distance(field.at[i], expected[i]), 1e-5) << i;
  EXPECT_EQ(field.world.nearest(Circle{{7.4, 0}, 0})->body, field.units[0]);
}

TEST(MovingWalls, BodiesThatMoveTogetherCarryAUnitBetweenThem) {
  Field field;
  const BodyId back = *field.world.add(Segment2{{0, -1}, {0, 1}});
  const BodyId front = *field.world.add(Segment2{{1, -1}, {1, 1}});
  field.add({{0.5, 0}});
  for (int i = 1; i <= 4; ++i) {
    for (const BodyId body : {back, front}) field.world.move_body(body, {{9.0 * i, 0}}, tick);
    if (i % 2 == 0) field.stand(1);
    ASSERT_EQ(count_crushed(field), 0U);
  }
  EXPECT_NEAR(field.at[0].x, 36.4, 1e-5);
}

// The blade reaches past the walls, so a unit can get behind it only by being crushed.
TEST(MovingWalls, ARotorPassesNoUnitThatItHasNotCrushed) {
  Random random(3);
  for (int round = 0; round < 30; ++round) {
    Field field;
    build(field, rooms[round % 5]);
    const double degrees = std::array{1.0, 11.0, 80.0}[round % 3];
    const BodyId rotor = *field.world.add(Segment2{{-9, 0}, {9, 0}}, {{{7, 7}}});
    for (int i = 0; i < 6; ++i) field.add({Vec2{7, 10} + random.point<2>(2.5)});
    std::vector<bool> was_crushed(field.units.size());
    for (int i = 1; i <= 30; ++i) {
      field.world.move_body(rotor, {{7, 7}, rotation(degrees * i)}, tick);
      field.run(1, [&](std::size_t) { return random.point<2>(round % 2 == 0 ? 3 : 30); });
      for (std::size_t u = 0; u < field.units.size(); ++u) {
        was_crushed[u] = was_crushed[u] || field.world.unit(field.units[u])->crushed;
        const double side = cross(rotation(degrees * i) * Vec2{1, 0}, field.at[u] - Vec2{7, 7});
        ASSERT_TRUE(is_in_room(field.at[u])) << round;
        ASSERT_TRUE(was_crushed[u] || side > radius * 0.9999) << round;
      }
    }
    // Its angle with a wall is never below 45 degrees, which leaves room to slide.
    EXPECT_EQ(std::count(was_crushed.begin(), was_crushed.end(), true), 0) << round;
  }
}

TEST(MovingWalls, NoUnitLeavesARoomOrOverlapsABodyUnlessCrushed) {
  Random random(11);
  const Vec2 ell[] = {{-2, -2}, {2, -2}, {2, 2}, {1, 2}, {1, -1}, {-2, -1}};
  const Shape2 shapes[] = {Circle{{}, 1.5}, Box2{{-3, -1}, {3, 1}}, Segment2{{0, 0}, {6, 0}},
                           Capsule2{{-2, 0}, {2, 0}, 0.3}, *make_polygon(ell)};
  std::size_t crushes = 0;
  for (int round = 0; round < 40; ++round) {
    Field field;
    build(field, rooms[round % 5]);
    std::vector<BodyId> bodies(3);
    std::vector<Pose2> poses(3, {{-9, -9}});
    for (BodyId& body : bodies) body = *field.world.add(shapes[random.below(5)], {poses[0], 2});
    for (int i = 0; i < 40; ++i) {
      field.add({.position = Vec2{7, 7} + random.point<2>(5),
                 .radius = random.between(0.2, 0.6),
                 .layers = 4});
    }
    const double pace = std::array{0.05, 0.3, 1.0}[round % 3];
    for (int now = 0; now < 25; ++now) {
      for (std::uint32_t moves = random.below(5); moves > 0; --moves) {
        const std::uint32_t i = random.below(3);
        poses[i].position += (Vec2{7, 7} + random.point<2>(8) - poses[i].position) * pace;
        if (random.chance(0.5))
          poses[i].rotation = poses[i].rotation * rotation(random.between(-90, 90) * pace);
        round % 4 == 3 ? field.world.teleport_body(bodies[i], poses[i])
                       : field.world.move_body(bodies[i], poses[i], tick);
      }
      field.run(1, [&](std::size_t) { return random.point<2>(round % 2 == 0 ? 3 : 15); });
      crushes += count_crushed(field);
      for (std::size_t u = 0; u < field.units.size(); ++u) {
        ASSERT_TRUE(is_in_room(field.at[u], field.radii[u])) << round << " " << now;
        ASSERT_TRUE(field.world.unit(field.units[u])->crushed ||
                    !field.world.overlap_any(Circle{field.at[u], field.radii[u] * 0.9999}, {2}))
            << round << " " << now;
      }
    }
  }
  EXPECT_GT(crushes, 100U);
}

TEST(MovingWalls, APackedCrowdIsCrushedInItsRoom) {
  ThreadPool pool(3);
  std::vector<Vec2> alone;
  for (const Executor& executor : {Executor{}, Executor(pool)}) {
    Field field;
    Random random(5);
    build(field, Room::tiles);
    field.fill({1, 1}, {12, 12}, random);
    const BodyId press = *field.world.add(Box2{{-20, -8}, {0, 8}}, {{{1, 7}}});
    for (int i = 1; i <= 70; ++i) {
      field.world.move_body(press, {{std::min(1 + i * 0.2, 13.0), 7}}, tick);
      field.run(1, [](std::size_t) { return Vec2{}; }, executor);
      ASSERT_EQ(field.count([](Vec2 at) { return is_in_room(at); }), 144U);
    }
    EXPECT_EQ(count_crushed(field), 144U);
    if (alone.empty()) alone = field.at;
    EXPECT_EQ(field.at, alone);
  }
}

TEST(MovingWalls, AWallThatFillsARoomCrushes) {
  for (const bool of_tiles : {false, true}) {
    Field field;
    field.lay_tiles(12, 5, [](int x, int) { return x == 4; });
    field.add({{3.5, 2.5}});
    field.stand(1);
    if (!of_tiles) field.world.add(Box2{{1, 1}, {4, 4}});
    for (int i = 0; of_tiles && i < 9; ++i) {
      field.world.set_tile(field.grid, {1 + i % 3, 1 + i / 3}, tile::solid);
    }
    field.stand(2);
    EXPECT_EQ(field.at[0], (Vec2{3.5, 2.5}));
    EXPECT_EQ(count_crushed(field), 1U);
  }
}

TEST(MovingWalls, ABuildingPutsEachUnitBesideItsNearestWall) {
  const std::vector<Vec2> ell = {{0, 0}, {20, 0}, {20, 8}, {8, 8}, {8, 20}, {0, 20}};
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    Field field;
    const Vec2 along = {random.between(0.1, 19.9), random.between(0.1, 7.9)};
    const Vec2 start = round % 2 == 0 ? along : Vec2{along.y, along.x};
    field.add({start});
    field.world.add(*make_polygon(ell));
    field.stand(1);
    double depth = 99;
    for (std::size_t i = 0; i < 6; ++i)
      depth = std::min(depth, distance_to({ell[i], ell[(i + 1) % 6]}, start));
    EXPECT_LT(distance(field.at[0], start), depth + radius * 1.8);
    EXPECT_FALSE(field.world.overlap_any(Circle{field.at[0], 0.3999}, {.ignore = field.units[0]}));
  }
}

}  // namespace
}  // namespace surefoot::test
