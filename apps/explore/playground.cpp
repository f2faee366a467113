#include "explore/playground.hpp"

#include <cmath>
#include <initializer_list>
#include <utility>

#include <fmt/core.h>
#include <surefoot/collide.hpp>

#include "common/random.hpp"

namespace surefoot::app::explore {
namespace {

struct Paint {
  const char* material;
  std::uint32_t color;
};

constexpr Paint paving = {"paving", 0xb9bcb8}, concrete = {"concrete", 0xd9d5cc};
constexpr Paint plaster = {"plaster", 0xeadfc6}, brick = {"brick", 0xc9785a};
constexpr Paint wood = {"wood", 0xd0a066}, grass = {"grass", 0x7fae62};
constexpr Paint stone = {"stone", 0x7fa3c8}, steel = {"steel", 0xf0b030};
constexpr Paint glass = {"glass", 0x56b7b0}, rubber = {"rubber", 0xd9584c};
constexpr Paint ice = {"ice", 0xc8ecff}, belting = {"rubber", 0x4a4e58},
                pool_tiles = {"tiles", 0xdfeef0};

class Layout {
 public:
  explicit Layout(Stage& stage) : stage_(stage) {}

  void yard() {
    add("ground", paving, Box3{{-45, -1, -25}, {45, 0, 75}});
    boxes("yard wall", concrete,
          {{{-45, 0, -25}, {45, 4, -24}},
           {{-45, 0, 74}, {45, 4, 75}},
           {{-45, 0, -24}, {-44, 4, 74}},
           {{44, 0, -24}, {45, 4, 74}}});
  }

  void room() {
    boxes("room", plaster,
          {{{-0.5, 0, -0.5}, {0.5, 5, 9.5}},
           {{-0.5, 0, 8.5}, {9.5, 5, 9.5}},
           {{8.5, 0, -0.5}, {9.5, 5, 9.5}}});
    add("pillar", brick, Box3{{4, 0, 4}, {5, 5, 5}});
  }

  void house() {
    wall(0, {{14, 0, 0}, {24, 3.4, 0.3}},
         {{{15, 1}, {16.6, 2.4}}, {{18, 0}, {19.6, 2.4}}, {{21.6, 0.9}, {23.2, 2.9}}});
    wall(0, {{14, 0, 8.7}, {24, 3.4, 9}}, {{{16, 1}, {18, 2.4}}, {{20, 0}, {21.2, 2.2}}});
    // This side's opening is only for crawling.
    wall(2, {{14, 0, 0.3}, {14.3, 3.4, 8.7}}, {{{3.5, 0}, {5.5, 1.2}}});
    wall(2, {{23.7, 0, 0.3}, {24, 3.4, 8.7}}, {{{3, 1}, {6, 2.4}}});
    add("roof", concrete, Box3{{13.7, 3.4, -0.3}, {24.3, 3.6, 9.3}});
    add("door", steel, Box3{{0, 0, -0.06}, {1.6, 2.4, 0.06}}, {18, 0, 0.15},
        SlidingDoor{{1.7, 0, 0}, 3, {{17.3, 0, -3}, {20.3, 2.4, 3.3}}});
  }

  void ramps_and_stairs() {
    add("stairs", stone, StaircaseDef{{{-6.5, 0, -6}, {-3.5, 2, -2}}, Rise::positive_z, 0, 10});
    add("landing", concrete, Box3{{-10.5, 0, -2}, {-3.5, 2, 3}});
    add("ledge", wood, Box3{{-5.7, 2, 0}, {-4.3, 2.7, 1.6}});
    add("post", brick, Box3{{-5.7, 2, 1.6}, {-4.3, 4, 1.9}});
    add("mirrored stairs", stone,
        StaircaseDef{{{-6.5, 0, 3}, {-3.5, 2, 7}}, Rise::negative_z, 0, 10});
    add("ramp", glass, RampDef{{{-10.5, 0, -7}, {-7.5, 2, -2}}, Rise::positive_z});
    add("mirrored ramp", glass, RampDef{{{-10.5, 0, 3}, {-7.5, 2, 8}}, Rise::negative_z});
    add("turned ramp", glass, RampDef{{{-17, 0, -8}, {-14, 2, -3}}, Rise::positive_z, -30});
    add("turned stairs", stone,
        StaircaseDef{{{-23, 0, -6}, {-20, 2, -2}}, Rise::positive_z, -45, 8});
    add("steep ramp", rubber, RampDef{{{-17, 0, 3}, {-14, 3, 4.8}}, Rise::positive_z});
  }

  // Three floors, joined by a ramp, a flight of stairs, a spiral and a lift.
  void tower() {
    for (const double x : {-27.9, -16.6}) {
      for (const double z : {14.1, 23.4})
        add("column", brick, Box3{{x, 0, z}, {x + 0.5, 6.2, z + 0.5}});
    }
    boxes("middle floor", concrete,
          {{{-28, 3, 14}, {-16, 3.2, 24}},
           {{-28, 3, 11.5}, {-25, 3.2, 14}},
           {{-28, 3, 24}, {-25, 3.2, 26.5}}});
    boxes("top floor", concrete,
          {{{-28, 6.2, 14}, {-16, 6.4, 24}},
           {{-19, 6.2, 24}, {-16, 6.4, 26.5}},
           {{-30.6, 6.2, 17.4}, {-28, 6.4, 19}}});
    add("tower ramp", glass, RampDef{{{-25, 0, 11.5}, {-17, 3.2, 14}}, Rise::negative_x});
    add("tower stairs", stone,
        StaircaseDef{{{-25, 3.2, 24}, {-19, 6.4, 26.5}}, Rise::positive_x, 0, 16});
    // The lift reaches all the way down, so that nobody can get under it.
    add("lift", steel, Box3{{-1.5, -6.6, -1.5}, {1.5, 0, 1.5}}, {-14.45, 0.05, 19},
        Shuttle{{0, 6.35, 0}, 2, 11});
    spiral({-30.6, 0, 19});
  }

  void turntable() {
    const Vec3 hub = {6, 0, -8};
    add("turntable", steel, Cylinder{{0, 0.1, 0}, 3.5, 0.2}, hub, Spinner{30});
    add("turntable's block", rubber, Box3{{1.6, 0.2, -0.4}, {3.1, 0.9, 0.4}}, hub, Spinner{30});
  }

  void crates_and_balls() {
    constexpr int crates = 41, balls = 51, columns = 12;
    constexpr std::uint32_t colors[] = {0xd9584c, 0x4f8fd6, 0xf0c040, 0x68b36b};
    Random random(7);
    int crates_left = crates;
    for (int i = 0; i < crates + balls; ++i) {
      const int row = i / columns;
      const Vec3 foot = {4 + 3 * (i % columns) + random.between(-0.4, 0.4), 0,
                         15 + 3 * row + random.between(-0.4, 0.4)};
      const double size = random.between(0.6, 1.4);
      const Vec3 middle = foot + Vec3{0, size / 2, 0};
      if (random.whole(1, crates + balls - i) <= crates_left) {
        --crates_left;
        add(fmt::format("crate {}", crates - crates_left), wood,
            Box3::from_center(middle, {size, size, size}));
      } else {
        add(fmt::format("ball {}", i + 1 - (crates - crates_left)), {"rubber", colors[i % 4]},
            Sphere{middle, size / 2});
      }
    }
  }

  void terrain() {
    constexpr std::uint32_t samples = 41;
    FieldSolid field = {.columns = samples, .spacing = 0.8, .origin = {-38, -0.05, 34}};
    const auto sine = [](double degrees) { return forward(degrees).x; };
    for (std::uint32_t row = 0; row < samples; ++row) {
      for (std::uint32_t column = 0; column < samples; ++column) {
        const double u = 180.0 * column / (samples - 1), v = 180.0 * row / (samples - 1);
        const double dome = sine(u) * sine(v);
        const double bumps = 1.7 * sine(5 * u + 40) * sine(4 * v) + 0.5 * sine(7 * v + 3 * u);
        field.heights.push_back(dome * (3 + 2 * dome + bumps));
      }
    }
    add("terrain", grass, std::move(field));
  }

  // Each cube flies toward the ellipsoid's centre. One sweep finds where it must stop.
  void ellipsoid() {
    constexpr int cubes = 174;
    constexpr double golden_angle = 137.50776405;
    const Ellipsoid egg = {{12, 28, 56}, {7.5, 22.5, 7.5}};
    const Box3 cube = Box3::from_center({}, {1, 1, 1});
    add("ellipsoid", glass, egg);
    for (int i = 0; i < cubes; ++i) {
      const double up = 1 - (2 * i + 1.0) / cubes;
      const Vec3 out = forward(golden_angle * i) * (16 * std::sqrt(1 - up * up)) +
                       Vec3{0, up * (up > 0 ? 31 : 25), 0};
      const Vec3 start = egg.center + out;
      const Hit3 hit = sweep(Shape3(cube).placed({start}), -out, egg).value();
      add(fmt::format("cube {}", i + 1), steel, cube, start, Shuttle{-out * hit.fraction, 3, 14});
    }
  }

  void rink() {
    add("ice", ice, Box3{{-1, 0, -21}, {9, 0.05, -14}}).surface = {.friction = 3};
    sign({4, 1, -17.5}, "Ice");
  }

  // A crate that is pushed onto the belt rides to its end, and falls.
  void dock() {
    add("dock stairs", stone, StaircaseDef{{{11, 0, -18}, {13, 1, -15}}, Rise::positive_x, 0, 5});
    add("dock", concrete, Box3{{13, 0, -19}, {18, 1, -14}});
    add("conveyor", belting, Box3{{18, 0, -17.5}, {25, 1, -15.5}}).surface = {
        .velocity = {2, 0, 0}};
    for (const Vec3 place : {Vec3{16, 1, -16.5}, {15, 1, -18.2}, {15, 0, -21}, {17, 0, -21}}) {
      stage_.crates.push_back({.position = place,
                               .radius = 0.5,
                               .height = 1,
                               .step = 0,
                               .shape = CharacterShape3::box,
                               .pushable = true,
                               .max_push_speed = 2});
    }
    sign({15.5, 2.8, -17}, "Crates: push them");
    sign({22, 2, -16.5}, "Conveyor");
  }

  void pool() {
    boxes("pool", pool_tiles,
          {{{29, 0, -17}, {39, 3, -16}},
           {{29, 0, -8}, {39, 3, -7}},
           {{29, 0, -16}, {30, 3, -8}},
           {{38, 0, -16}, {39, 3, -8}}});
    add("pool stairs", stone, StaircaseDef{{{23, 0, -10}, {29, 3, -7}}, Rise::positive_x, 0, 15});
    ladder({32, 0, -17}, 3);
    stage_.pools.push_back({{30, 0, -16}, {38, 2.8, -8}});
    sign({34, 4, -12}, "Water: Space rises, and jumps out");
  }

  // Three ways up: a ladder, a shaft between the towers, and blocks that are each a double jump
  // high.
  void towers() {
    boxes("climbing tower", plaster,
          {{{-31, 0, -15}, {-27, 6.8, -11}}, {{-37, 0, -15}, {-33.4, 6.8, -11}}});
    ladder({-29, 0, -15}, 6.8);
    for (int i = 1; i <= 3; ++i) {
      const double z = -22.5 + 2.5 * i;
      add(fmt::format("high block {}", i), wood, Box3{{-40, 0, z}, {-37, 1.7 * i, z + 2.5}});
    }
    sign({-29, 1.5, -15.6}, "Ladder: walk into it");
    sign({-32.2, 4, -15.1}, "Wall jump: Space at each wall");
    sign({-38.5, 2.6, -20}, "Double jump: Space twice, clear of the wall");
  }

 private:
  Prop& add(std::string name, const Paint& paint, Solid solid, Vec3 place = {},
            const Drive& drive = {}) {
    stage_.props.push_back(
        {std::move(name), paint.material, paint.color, std::move(solid), place, drive});
    return stage_.props.back();
  }

  void sign(Vec3 position, const char* text) { stage_.signs.push_back({position, text}); }

  // Two rails and their rungs, on a wall that faces -Z. `foot` is on that wall.
  void ladder(Vec3 foot, double height) {
    const auto bar = [&](Vec3 min, Vec3 max) {
      add("ladder", steel, Box3{foot + min, foot + max}).is_ladder = true;
    };
    for (const double x : {-0.5, 0.44}) bar({x, 0, -0.1}, {x + 0.06, height, 0});
    const int rungs = static_cast<int>(height / 0.3);
    for (int i = 1; i <= rungs; ++i) {
      const double y = height * i / rungs;
      bar({-0.44, y - 0.06, -0.1}, {0.44, y, 0});
    }
  }

  void boxes(const char* name, const Paint& paint, std::initializer_list<Box3> list) {
    for (const Box3& box : list) add(name, paint, box);
  }

  // A wall that runs along `axis`. The openings are sorted, and their X is that axis.
  void wall(int axis, const Box3& whole, std::initializer_list<Box2> openings) {
    const auto piece = [&](double from, double to, double low, double high) {
      Box3 box = whole;
      box.min[axis] = from;
      box.max[axis] = to;
      box.min.y = low;
      box.max.y = high;
      if (low < high) add("house", brick, box);
    };
    double reached = whole.min[axis];
    for (const Box2& opening : openings) {
      piece(reached, opening.min.x, whole.min.y, whole.max.y);
      piece(opening.min.x, opening.max.x, whole.min.y, opening.min.y);
      piece(opening.min.x, opening.max.x, opening.max.y, whole.max.y);
      reached = opening.max.x;
    }
    piece(reached, whole.max[axis], whole.min.y, whole.max.y);
  }

  // A turn and a half, which ends facing the top floor.
  void spiral(Vec3 foot) {
    constexpr int steps = 32;
    constexpr double rise = 0.2, turn = 540.0 / steps;
    add("spiral's column", brick, Cylinder{foot + Vec3{0, 3.7, 0}, 0.5, 7.4});
    for (int i = 0; i < steps; ++i) {
      HullSolid step;
      for (const double y : {rise * i, rise * (i + 1)}) {
        for (const double heading : {turn * i - 90, turn * (i + 1) - 90}) {
          for (const double radius : {0.4, 2.55}) {
            step.points.push_back(foot + forward(heading) * radius + Vec3{0, y, 0});
          }
        }
      }
      add("spiral stairs", stone, std::move(step));
    }
  }

  Stage& stage_;
};

}  // namespace

void lay_out_playground(Stage& stage) {
  Layout layout(stage);
  layout.yard();
  layout.room();
  layout.house();
  layout.ramps_and_stairs();
  layout.tower();
  layout.turntable();
  layout.crates_and_balls();
  layout.terrain();
  layout.ellipsoid();
  layout.rink();
  layout.dock();
  layout.pool();
  layout.towers();
  stage.wanderers = {{3, 0, 2},    {12, 0, -5}, {-17, 0, 8}, {-6, 0, 16},
                     {-22, 0, 19}, {20, 0, 12}, {-6, 0, 40}, {-22, 0, -10}};
  stage.start = Vec3{-5, 0, -17};
}

}  // namespace surefoot::app::explore
