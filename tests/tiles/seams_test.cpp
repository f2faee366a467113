// Tiles act as one solid, exactly on the lines and the corners where they meet.
#include "support/random.hpp"
#include "tiles/tile_maps.hpp"

namespace surefoot::test {
namespace {

class TileSeams : public testing::TestWithParam<Setting> {
 protected:
  static Map map(std::string_view text) { return Map(text, GetParam()); }

  // Shapes that touch a level floor, or a slope that rises to the right, at the origin.
  static std::vector<Shape2> resting_shapes(bool on_slope) {
    const Vec2 up = on_slope ? normalized(Vec2{-1, -1}) : Vec2{0, -1};
    return {Circle{{}, 0}, Circle{up * 0.4, 0.4}, Box2{{-0.6, -0.9}, {0, 0}},
            polygon({{0, 0}, {0.1, -0.7}, {-0.5, -0.6}}), Segment2{{0, 0}, {0, -1}}};
  }

  static void expect_hit(const Found<Hit2>& hit, Vec2 way, Vec2 normal) {
    const Setting& at = GetParam();
    ASSERT_TRUE(hit);
    EXPECT_FALSE(hit->started_inside);
    EXPECT_NEAR(hit->distance, length(at.vector(way)), 10 * at.slack());
    EXPECT_TRUE(is_near(hit->normal, at.normal(normal)));
    EXPECT_TRUE(is_near(hit->surface_normal, at.normal(normal)));
  }

  // Aims a ray and a point at `target` from `way` before it.
  static void expect_stopped(const Map& map, Vec2 target, Vec2 way, std::optional<Vec2> normal) {
    const Setting& at = GetParam();
    SCOPED_TRACE(testing::Message()
                 << target.x << " " << target.y << " by " << way.x << " " << way.y);
    const Vec2 from = at.point(target - way);
    for (const Found<Hit2>& hit : {cast_ray({from, at.vector(way)}, map.grid),
                                   sweep(Circle{from, 0}, at.vector(way * 3), map.grid)}) {
      ASSERT_TRUE(hit);
      EXPECT_NEAR(hit->distance, length(at.vector(way)), 10 * at.slack());
      if (normal) expect_hit(hit, way, *normal);
    }
  }
};

TEST_P(TileSeams, WhatIsAimedAtASeamMeetsTheOpenFace) {
  const Map floor = map("#ff#####|########|");
  const Map slabs = map("hhhhhhhh|");
  const Map ledges = map("--------|");
  for (double x = 1; x < 8; ++x) {
    for (const Vec2 way : {Vec2{0, 2}, Vec2{1, 1}, Vec2{-1, 1}, Vec2{3, 0.5}, Vec2{-0.3, 4}}) {
      expect_stopped(floor, {x, 0}, way, Vec2{0, -1});
      expect_stopped(floor, {x, 2}, -way, Vec2{0, 1});
      expect_stopped(slabs, {x, 0.5}, way, Vec2{0, -1});
      expect_stopped(ledges, {x, 0}, way, std::nullopt);
    }
  }
}

TEST_P(TileSeams, ARunOfSlopesIsOneFace) {
  for (const char* text : {".../|../#|./##|/###|", ".../|../.|./..|/...|"}) {
    const Map hill = map(text);
    for (double x = 1; x < 4; ++x) {
      for (const Vec2 way : {Vec2{0, 2}, Vec2{1, 1}, Vec2{2, 0}, Vec2{2, -1}, Vec2{-1, 2}}) {
        expect_stopped(hill, {x, 4 - x}, way, Vec2{-1, -1});
      }
    }
  }
}

TEST_P(TileSeams, NothingPassesBetweenCellsThatMeetAtACorner) {
  const Map wall = map("...#|..#.|.#..|#...|");
  Random random(3);
  for (double x = 1; x < 4; ++x) {
    for (int i = 0; i < 20; ++i) {
      const Vec2 way = i == 0 ? Vec2{1, 1} : Vec2{random.between(0.2, 1), random.between(0.2, 1)};
      expect_stopped(wall, {x, 4 - x}, way, std::nullopt);
      expect_stopped(wall, {x, 4 - x}, -way, std::nullopt);
    }
  }
  const Setting& at = GetParam();
  EXPECT_TRUE(sweep(Circle{at.point({1.5, 2}), 0}, at.vector({1, 0}), wall.grid));
}

TEST_P(TileSeams, ShapesSlideAlongFloorsAndSlopes) {
  const Setting& at = GetParam();
  struct Run {
    const char* text;
    Vec2 from, to;
  };
  const Run runs[] = {{"#f##f#--#|#########|", {0.7, 0}, {8.5, 0}},
                      {"hhhhhhhhh|", {0.7, 0.5}, {8.5, 0.5}},
                      {".../|../#|./##|/###|", {0.25, 3.75}, {3.5, 0.5}},
                      {".../|../.|./..|/...|", {0.25, 3.75}, {3.5, 0.5}}};
  for (const Run& run : runs) {
    const Map ground = map(run.text);
    int number = 0;
    for (const Shape2& shape : resting_shapes(run.from.y != run.to.y)) {
      SCOPED_TRACE(testing::Message() << run.text << " shape " << number++);
      const Vec2 way = at.vector(run.to - run.from);
      // Also when it is sunk by less than what counts as touching.
      for (const double sunk : {0.0, number > 1 ? 3e-10 : 0.0}) {
        const Vec2 down = {0, sunk};
        EXPECT_FALSE(sweep(at.shape(shape.placed({run.from + down})), way, ground.grid));
        EXPECT_FALSE(sweep(at.shape(shape.placed({run.to + down})), -way, ground.grid));
      }
    }
  }
}

TEST_P(TileSeams, ShapesLandOnSeamsAndStopAtWalls) {
  const Setting& at = GetParam();
  const Map room = map(".....#|######|");
  for (const Shape2& shape : resting_shapes(false)) {
    for (const Vec2 way : {Vec2{0, 0.5}, Vec2{1, 0.5}, Vec2{-1, 0.5}}) {
      const Shape2 mover = at.shape(shape.placed({Vec2{2, 1} - way}));
      expect_hit(sweep(mover, at.vector(way * 2), room.grid), way, {0, -1});
    }
  }
  const Shape2 box = at.shape(Box2{{0.5, 0.2}, {1, 1}});
  expect_hit(sweep(box, at.vector({9, 0}), room.grid), {4, 0}, {-1, 0});
}

TEST_P(TileSeams, APointInAnInnerCornerLeavesItButEntersNoSeam) {
  const Setting& at = GetParam();
  const Map room = map("###|#..|#./|###|");
  const Shape2 point = Circle{at.point({1, 1}), 0};
  for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
    EXPECT_FALSE(sweep(point, at.vector(way), room.grid));
    const Found<Hit2> hit = sweep(point, at.vector(-way), room.grid);
    ASSERT_TRUE(hit);
    EXPECT_LT(hit->distance, at.slack());
    EXPECT_LT(dot(hit->surface_normal, at.vector(-way)), -0.01);
  }
  EXPECT_EQ(*relate(at.point({1, 1}), map("#/|./|##|").grid), Relation::touching);
  EXPECT_EQ(*relate(at.point({1, 1}), map("##|\\.|").grid), Relation::touching);
  EXPECT_EQ(*relate(at.point({1, 1}), map("##|#\\|").grid), Relation::touching);
}

TEST_P(TileSeams, ASharpTipGivesTheNormalOfWhatMeetsIt) {
  const Setting& at = GetParam();
  const Shape2 wedge = at.shape(polygon({{-3, -1}, {-1, 1.5}, {-3, 1.5}}));
  const Found<Hit2> hit = sweep(wedge, at.vector({3, 0}), map("/|").grid);
  ASSERT_TRUE(hit);
  EXPECT_TRUE(is_near(hit->normal, at.normal({-2.5, 2}), 1e-6));
}

TEST_P(TileSeams, ABoxFitsACorridorOfItsOwnSize) {
  const Setting& at = GetParam();
  const Map corridor = map("..#####|.......|..#####|");
  EXPECT_FALSE(sweep(at.shape(Box2{{0, 1}, {1, 2}}), at.vector({9, 0}), corridor.grid));
  EXPECT_EQ(*relate(at.shape(Box2{{3, 1}, {4, 2}}), corridor.grid), Relation::touching);
}

TEST_P(TileSeams, APointOnASeamIsInside) {
  const Setting& at = GetParam();
  const Map mass = map("/#fL.|####h|#####|");
  for (const Vec2 p : {Vec2{2, 0.5}, Vec2{2, 1}, Vec2{1, 0.5}, Vec2{3, 0.3}, Vec2{3.7, 1},
                       Vec2{4, 1.75}, Vec2{4.5, 2}}) {
    SCOPED_TRACE(testing::Message() << p.x << " " << p.y);
    EXPECT_EQ(*relate(at.point(p), mass.grid), Relation::overlapping);
    for (const Vec2 way : {Vec2{0, 0.1}, Vec2{0.1, 0}}) {
      EXPECT_TRUE(cast_ray({at.point(p), at.vector(way)}, mass.grid)->started_inside);
      EXPECT_TRUE(sweep(Circle{at.point(p), 0}, at.vector(way), mass.grid)->started_inside);
    }
  }
  for (const Vec2 p : {Vec2{2, 0}, Vec2{0, 2}, Vec2{4, 1.25}, Vec2{4, 1.5}, Vec2{0.5, 0.5}}) {
    EXPECT_EQ(*relate(at.point(p), mass.grid), Relation::touching) << p.x << " " << p.y;
  }
  EXPECT_EQ(*relate(at.shape(Segment2{{2, -3}, {2, 0.5}}), mass.grid), Relation::overlapping);
}

TEST_P(TileSeams, DepenetrationFromAFloorIsUp) {
  const Setting& at = GetParam();
  std::string text;
  for (int row = 0; row < 6; ++row) text += "###f#####|";
  const Map ground = map(text);
  for (const Shape2& shape : resting_shapes(false)) {
    for (const double depth : {0.05, 0.35, 0.8, 1.0, 2.2}) {
      for (const double x : {4.0, 4.02, 4.3, 4.58}) {
        const Proximity2 out = *penetration(at.shape(shape.placed({{x, depth}})), ground.grid);
        EXPECT_TRUE(is_near(out.normal, at.normal({0, -1}), 1e-6)) << x << " " << depth;
        EXPECT_NEAR(out.depth, length(at.vector({0, depth})), 10 * at.slack()) << x << " " << depth;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Everywhere, TileSeams, testing::ValuesIn(settings()));

}  // namespace
}  // namespace surefoot::test
