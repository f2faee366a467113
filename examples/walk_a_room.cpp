// A first 3D character, with the core alone.
#include <cstdio>

#include <surefoot/surefoot.hpp>

using namespace surefoot;

int main() {
  World3 world;
  world.add(Box3{{-10, -1, -10}, {10, 0, 10}});                                     // A floor,
  world.add(make_staircase({.box = {{-2, 0, 2}, {2, 2, 6}}, .steps = 8}).value());  // stairs,
  world.add(Box3{{-10, 0, 6}, {10, 9, 7}});                                         // and a wall.
  const CharacterId hero = world.add_character({.position = {0, 0, 0}}).value();

  Vec3 eye;
  for (int frame = 0; frame < 180; ++frame) {
    const double heading = 0, dt = 1.0 / 60;  // These come from your mouse and your clock,
    const bool jumps = frame == 120;          // and this from the key that has just gone down.
    const CharacterInput3 input = {.velocity = forward(heading) * 4,
                                   .jump_height = jumps ? 1.0 : 0};
    const CharacterMove3 move = world.move(hero, input, dt).value();
    eye = move.position + Vec3{0, 1.65, 0};
    if (move.landed) std::printf("It landed at %.1f m/s.\n", move.landing_speed);
  }

  const Found<Hit3> aim = world.cast_ray({eye, forward(0)}, {.ignore = hero});
  if (aim) std::printf("The eye is %.2f m up, and %.2f m from the wall.\n", eye.y, aim->distance);
  return aim && aim->distance < 0.31 && eye.y > 3.6 ? 0 : 1;
}
