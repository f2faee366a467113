// Root motion, flight, water, ladders, air and wall jumps, ice, conveyors, crates and ledges. Each
// recipe is followed by a small level that checks what it does.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <source_location>

#include <surefoot/surefoot.hpp>

using namespace surefoot;

constexpr double dt = 1.0 / 60;
int failures = 0;

void check(bool holds, std::source_location place = std::source_location::current()) {
  if (holds) return;
  std::printf("The check in line %u fails.\n", static_cast<unsigned>(place.line()));
  ++failures;
}

bool near(double value, double wanted, double margin = 0.01) {
  return std::abs(value - wanted) <= margin;
}

World3 level_with_a_floor() {
  World3 world;
  world.add(Box3{{-50, -1, -50}, {50, 0, 50}});
  return world;
}

// Holds one input, and returns the last move.
CharacterMove3 hold(World3& world, CharacterId hero, const CharacterInput3& input, int ticks) {
  for (int tick = 1; tick < ticks; ++tick) world.move(hero, input, dt);
  return world.move(hero, input, dt).value();
}

void root_motion() {
  World3 world = level_with_a_floor();
  world.add(make_staircase({.box = {{1, 0, -1}, {3, 1, 1}}, .rise = Rise::positive_x, .steps = 5})
                .value());
  world.add(Box3{{3, 0, -1}, {9, 1, 1}});
  const CharacterId hero = world.add_character({}).value();
  const double heading = 90;
  for (int tick = 0; tick < 120; ++tick) {
    const Vec3 root_delta = {0, 0, tick % 2 == 0 ? 0.02 : 0.06};  // From the animation.
    const Vec3 displacement = rotation({0, 1, 0}, heading) * root_delta;
    const CharacterMove3 move = world.move_and_slide(hero, displacement, dt).value();
    check(move.grounded);
  }
  check(near(distance(world.state(hero)->position, {4.8, 1, 0}), 0));
}

CharacterMove3 move_as_in_godot(World3& world, CharacterId hero, Vec3& velocity, Vec3 stick,
                                bool pressed) {
  velocity = {stick.x * 4, velocity.y - 20 * dt, stick.z * 4};
  if (pressed && world.state(hero)->grounded) velocity.y = 6;
  const CharacterMove3 move = world.move_and_slide(hero, velocity * dt, dt).value();
  if (move.grounded || move.bumped_head) velocity.y = 0;
  return move;
}

void own_velocity() {
  World3 world = level_with_a_floor();
  world.add(Box3{{2, 0, -9}, {3, 5, 9}});
  const CharacterId hero = world.add_character({}).value();
  CharacterMove3 move;
  Vec3 velocity;
  double top = 0;
  for (int tick = 0; tick < 90; ++tick) {
    move = move_as_in_godot(world, hero, velocity, {0.8, 0, 0.6}, tick == 0);
    top = std::max(top, move.position.y);
  }
  check(near(top, 0.95) && move.grounded);
  check(near(move.position.x, 1.7) && near(move.position.z, 3.6));  // It slid along the wall.
  check(near(distance(move.velocity, {0, 0, 2.4}), 0));
}

void flying() {
  World3 world = level_with_a_floor();
  world.add(Box3{{-50, 4, -50}, {50, 5, 50}});
  const CharacterId hero = world.add_character({}).value();
  const Vec3 look = {0.8, 0.6, 0};
  for (int tick = 0; tick < 120; ++tick) {
    world.move(hero, {.velocity = look * 5, .mode = MoveMode::fly}, dt);
  }
  // It has slid along the ceiling, and hovers there until it is told to walk.
  check(near(distance(hold(world, hero, {.mode = MoveMode::fly}, 60).position, {8, 2.2, 0}), 0));
  check(hold(world, hero, {}, 60).grounded);
}

CharacterInput3 swim(const CharacterState3& state, double water_level, Vec3 wish, bool pressed) {
  const double depth = water_level - (state.position.y + 1.3);  // Of its chest.
  if (depth < -0.1) return {.velocity = wish, .jump_height = pressed ? 1.0 : 0};
  wish.y = std::min(wish.y, depth * 5);       // It swims no higher than the surface,
  const bool leaps = pressed && depth < 0.1;  // from where it can jump out.
  return {.velocity = wish, .jump_height = leaps ? 1.6 : 0, .mode = MoveMode::fly};
}

void swimming() {
  World3 world = level_with_a_floor();
  world.add(Box3{{3, 0, -9}, {19, 4.2, 9}});  // The bank.
  const CharacterId hero = world.add_character({.feel = {.acceleration = 20}}).value();
  const auto swim_for = [&](int ticks, Vec3 wish, bool jumps) {
    for (int tick = 0; tick < ticks; ++tick) {
      world.move(hero, swim(*world.state(hero), 4, wish, jumps && tick == 0), dt);
    }
    return world.state(hero).value();
  };
  check(near(swim_for(180, {2, 2, 0}, false).position.y, 2.7));
  const CharacterState3 ashore = swim_for(90, {2, 0, 0}, true);
  check(ashore.grounded && near(ashore.position.y, 4.2));
}

constexpr std::uint64_t ladder = 1;  // The user data of a body that can be climbed.

CharacterInput3 climb(const World3& world, CharacterId hero, Vec3 wish, bool pressed) {
  CharacterInput3 input = {.velocity = wish, .jump_height = pressed ? 1.0 : 0};
  const Found<Touch3> wall = world.wall_beside(hero, 0.05);
  if (!wall || *world.user_data(wall->body) != ladder) return input;
  const double toward = -dot(wish, wall->normal);
  if (toward <= 0 && world.state(hero)->grounded) return input;  // It walks away from the foot.
  input.velocity = Vec3{0, toward, 0} - wall->normal;            // Forward is up, and back is down.
  input.mode = MoveMode::climb;
  return input;
}

void ladders() {
  World3 world = level_with_a_floor();
  world.add(Box3{{1, 0, -5}, {19, 4, 5}});
  world.add(Box3{{0.9, 0, -0.4}, {1, 4, 0.4}}, {.user_data = ladder});
  const CharacterId hero = world.add_character({.feel = {.wall_jump_speed = 3}}).value();
  const auto climb_for = [&](int ticks, Vec3 wish, bool jumps) {
    for (int tick = 0; tick < ticks; ++tick) {
      world.move(hero, climb(world, hero, wish, jumps && tick == 0), dt);
    }
    return world.state(hero).value();
  };
  const double reached = climb_for(78, {2, 0, 0}, false).position.y;
  check(near(reached, 2, 0.1) && near(climb_for(60, {}, false).position.y, reached));  // It hangs.
  const CharacterState3 off = climb_for(90, {}, true);
  check(off.grounded && off.position.x < -1);
  const CharacterState3 on_top = climb_for(300, {2, 0, 0}, false);
  check(on_top.grounded && near(on_top.position.y, 4) && on_top.position.x > 1.5);
}

void air_jumps() {
  World3 world = level_with_a_floor();
  const CharacterId hero = world.add_character({.feel = {.jump_cut = 0.5, .air_jumps = 1}}).value();
  const auto top_with_button_held_for = [&](int ticks) {
    double top = 0;
    int jumps = 0;
    for (int tick = 0; tick < 120; ++tick) {
      const bool pressed = tick == 0 || tick == 19 || tick == 38, down = tick < 19 + ticks;
      const CharacterInput3 input = {.jump_height = pressed ? 1.0 : 0, .jump_held = down};
      const CharacterMove3 move = world.move(hero, input, dt).value();
      top = std::max(top, move.position.y);
      jumps += move.jumped ? 1 : 0;
    }
    check(jumps == 2);  // The third press does nothing.
    return top;
  };
  check(near(top_with_button_held_for(60), 2) && near(top_with_button_held_for(2), 1.4));
}

void wall_jumps() {
  World3 world = level_with_a_floor();
  world.add(Box3{{-2, 0, -5}, {-1, 20, 5}});
  world.add(Box3{{1, 0, -5}, {2, 20, 5}});
  const CharacterId hero = world.add_character({.feel = {.wall_jump_speed = 5}}).value();
  world.move(hero, {.jump_height = 1}, dt);
  hold(world, hero, {.velocity = {3, 0, 0}}, 15);
  // With the stick let go, it jumps from wall to wall up the shaft.
  for (int tick = 0; tick < 120; ++tick) {
    world.move(hero, {.jump_height = world.wall_beside(hero, 0.01) ? 1.0 : 0}, dt);
  }
  check(world.state(hero)->position.y > 7);
}

void wall_slides() {
  World3 world = level_with_a_floor();
  world.add(Box3{{0.35, 5, -5}, {2, 20, 5}});
  const CharacterId hero = world.add_character({.position = {0, 9, 0}}).value();
  const auto fall_for = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      CharacterDef3 def = world.settings(hero).value();
      def.max_fall_speed = world.wall_beside(hero, 0.1) ? 2 : unlimited;
      world.set_settings(hero, def);
      world.move(hero, {}, dt);
    }
    return -world.state(hero)->velocity.y;
  };
  check(near(fall_for(60), 2) && fall_for(135) > 4);  // Below the wall it falls freely.
}

void ice() {
  constexpr std::uint32_t frozen = 7;
  const Vec3 corners[] = {{-50, 0, -50}, {-50, 0, 50}, {50, 0, 50}, {50, 0, -50}};
  const TriangleIndices triangles[] = {{0, 1, 2}, {0, 2, 3}};
  const std::uint32_t materials[] = {frozen, frozen};
  World3 world;
  world.add(
      make_mesh({.vertices = corners, .triangles = triangles, .materials = materials}).value());
  world.set_material_surface(frozen, {.friction = 2});

  const CharacterId hero = world.add_character({}).value();
  check(near(hold(world, hero, {.velocity = {4, 0, 0}}, 60).velocity.x, 2));
  const double let_go_at = hold(world, hero, {.velocity = {4, 0, 0}}, 60).position.x;
  check(near(hold(world, hero, {}, 180).position.x - let_go_at, 4));
}

void icy_tiles() {
  const Shape2 shapes[] = {Box2{{0, 0}, {1, 1}}};
  const Tile icy = tile::first_custom, tiles[] = {icy, icy, icy, icy, icy, icy};
  World2 world;
  world.add(make_tile_grid({.columns = 6, .rows = 1, .tiles = tiles, .shapes = shapes}).value());
  world.set_material_surface(icy, {.friction = 3});

  const CharacterId hero = world.add_character({.position = {0.5, -0.4}, .gravity = 40}).value();
  for (int tick = 0; tick < 60; ++tick) world.move(hero, {.velocity = {6, 0}}, dt);
  check(near(world.state(hero)->velocity.x, 3));
}

void conveyors() {
  World3 world = level_with_a_floor();
  const BodyId belt = world.add(Box3{{-1, 0, -1}, {9, 0.2, 1}}).value();
  world.set_surface(belt, {.velocity = {2, 0, 0}});

  const CharacterId hero = world.add_character({.position = {0, 0.2, 0}}).value();
  const CharacterMove3 carried = hold(world, hero, {}, 60);
  check(near(carried.position.x, 2) && carried.velocity == Vec3{} &&
        near(carried.frame_velocity.x, 2));
  check(near(hold(world, hero, {.velocity = {-2, 0, 0}}, 60).position.x, 2));  // A treadmill.
}

void constant_speed() {
  World3 world;
  world.add(make_ramp({.box = {{-4, -3, -5}, {16, 12, 5}}, .rise = Rise::positive_x}).value());
  const CharacterId hiker = world.add_character({.constant_speed = true}).value();
  const CharacterId hero = world.add_character({.position = {0, 0, 2}}).value();
  const auto way_in_a_second = [&](CharacterId walker) {
    const Vec3 start = hold(world, walker, {}, 30).position;
    return distance(hold(world, walker, {.velocity = {4, 0, 0}}, 60).position, start);
  };
  check(near(way_in_a_second(hiker), 4) && near(way_in_a_second(hero), 5));
}

void crates() {
  World3 world = level_with_a_floor();
  world.add(Box3{{-5, 0, -5}, {5, 2, 5}});
  world.add(Box3{{9, 0, -5}, {10, 5, 5}});
  const CharacterId hero = world.add_character({.position = {0, 2, 0}}).value();
  const CharacterDef3 box = {.position = {0.8, 2, 0},
                             .radius = 0.5,
                             .height = 1,
                             .step = 0,
                             .shape = CharacterShape3::box,
                             .pushable = true,
                             .max_push_speed = 1.5};
  const CharacterId crate = world.add_character(box).value();
  const auto push_for = [&](int ticks, const CharacterInput3& input) {
    for (int tick = 0; tick < ticks; ++tick) {
      world.move(hero, input, dt);
      world.move(crate, {}, dt);  // It falls, and rides platforms and conveyors.
    }
    return world.state(crate)->position;
  };
  check(near(push_for(60, {.velocity = {4, 0, 0}}).x, 2.3));
  push_for(128, {.velocity = {4, 0, 0}});
  check(near(push_for(60, {}).y, 0));  // It has gone over the edge.
  world.teleport(hero, world.state(crate)->position + Vec3{0, 0, -1});
  world.add(Box3{{5, 0, 3}, {9, 5, 4}});
  check(near(push_for(300, {.velocity = {0, 0, 4}}).z, 2.5));  // It stops at the wall.
}

void ledges() {
  World3 world = level_with_a_floor();
  world.add(Box3{{1, 0, -5}, {19, 1.3, 5}});
  const CharacterId climber = world.add_character({.ledge_catch = 0.4}).value();
  const CharacterId hero = world.add_character({.position = {0, 0, 2}}).value();
  const auto height_after_a_jump = [&](CharacterId jumper) {
    world.move(jumper, {.velocity = {3, 0, 0}, .jump_height = 1}, dt);
    return hold(world, jumper, {.velocity = {3, 0, 0}}, 90).position.y;
  };
  check(near(height_after_a_jump(climber), 1.3) && near(height_after_a_jump(hero), 0));
}

int main() {
  for (const auto recipe :
       {root_motion, own_velocity, flying, swimming, ladders, air_jumps, wall_jumps, wall_slides,
        ice, icy_tiles, conveyors, constant_speed, crates, ledges}) {
    recipe();
  }
  return failures == 0 ? 0 : 1;
}
