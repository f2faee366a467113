// The classic formulas of game collision, each as a call.
#include <cmath>

#include <surefoot/loaders.hpp>
#include <surefoot/surefoot.hpp>

using namespace surefoot;

bool near(double value, double wanted) { return std::abs(value - wanted) < 1e-4; }

bool without_a_world() {
  const Box3 cube = Box3::from_corner({0, 0, 0}, {1, 1, 1});
  const Answer touch = overlap(cube, Box3::from_corner({1, 0, 0}, {1, 1, 1}));  // True.

  const Relation circles = *relate(Circle{{0, 0}, 2}, Circle{{3, 4}, 3});  // Relation::touching

  const Box3 wall = Box3::from_center({0, 2.5, 5.5}, {10, 5, 1});
  const Ellipsoid egg = {{}, {7.5, 22.5, 7.5}};
  const Relation in_wall = *relate(Vec3{0, 1, 5.5}, wall);  // overlapping
  const Relation in_egg = *relate(Vec3{6, 15, 0}, egg);     // separate

  const double from_above = ground_distance({0, 1, 0}, {1.7, 1.05, 1.8});  // 2.47588
  const double straight = distance(Vec3{0, 1, 0}, Vec3{1.7, 1.05, 1.8});   // 2.47639

  const Vec3 ahead = Vec3{0, 1, 0} + forward(0) * 2.5;  // (0, 1, 2.5); heading 90 goes along +X.
  const double heading = wrap_degrees(-1);              // 359

  const Sphere ball = {{0, 1, 0}, 0.5};
  Vec3 step = {0, 0, 9};
  if (const Found<Hit3> hit = sweep(ball, step, wall)) step = step * hit->fraction;  // (0, 0, 4.5)

  return touch && circles == Relation::touching && in_wall == Relation::overlapping &&
         in_egg == Relation::separate && near(from_above, 2.47588) && near(straight, 2.47639) &&
         near(ahead.z, 2.5) && heading == 359 && near(step.z, 4.5);
}

bool with_a_world() {
  World3 world;
  world.add(Box3{{4, 0, 4}, {5, 5, 5}}, {.user_data = 7});  // A pillar. A room is more boxes.
  Hit3 hits[16];
  const std::size_t count = *world.overlap_all(Sphere{{4, 1, 4}, 0.5}, hits);  // 1: the pillar.

  world.add(load_mesh("levels/building.obj").value());

  world.add(make_ramp({.box = {{91, 0, 20}, {92, 2, 23}}, .rise = Rise::positive_z}).value());
  const double height = *world.floor_height({91.5, 9, 22});  // 1.33333

  world.add(Box3{{99, -1, -9}, {119, 0, 9}});
  const Shape3 crate = Box3::from_center({}, {2, 2, 2});
  Vec3 position = *world.place_on_ground(crate, {.position = {109, 9, 0}});  // Its Y is 1.

  const Vec3 move = {1, -1, 2};
  for (const Vec3 step : {Vec3{move.x, 0, 0}, Vec3{0, 0, move.z}, Vec3{0, move.y, 0}}) {
    const Found<Hit3> hit = world.sweep(crate.placed({position}), step);
    position += hit ? step * hit->fraction : step;
  }
  const bool slid = near(distance(position, {110, 1, 2}), 0);

  const double heading = 90, dt = 0.1;
  const CharacterId hero = world.add_character({.position = {102, 0, 2}}).value();
  position = world.move(hero, {.velocity = forward(heading) * 4}, dt)->position;

  const bool pressed = true;
  const CharacterDef3 leaper = {.position = {105, 0, 0}, .feel = {.sine_jump_time = 0.3}};
  const CharacterId frog = world.add_character(leaper).value();
  const double leap = world.move(frog, {.jump_height = pressed ? 1.0 : 0}, dt)->position.y;  // 0.5

  return count == 1 && hits[0].user_data == 7 && near(height, 1.33333) && slid &&
         near(position.x, 102.4) && std::abs(leap - 0.5) < 0.01;
}

int main() { return without_a_world() && with_a_world() ? 0 : 1; }
