#include <algorithm>

#include <surefoot/surefoot.hpp>

using namespace surefoot;

int main() {
  World3 world;
  world.add(Box3{{-50, -1, -50}, {50, 0, 50}});

  const Feel forgiving = {.acceleration = 40,
                          .air_control = 0.6,
                          .jump_cut = 0.4,
                          .coyote_time = 0.1,
                          .jump_buffer_time = 0.1,
                          .eye_smoothing_time = 0.08};
  const CharacterId hero = world.add_character({.gravity = 25, .feel = forgiving}).value();

  const auto jump_held_for = [&](int frames) {
    double top = 0;
    for (int frame = 0; frame < 90; ++frame) {
      const bool pressed = frame == 0, down = frame < frames;
      const CharacterInput3 input = {.jump_height = pressed ? 1.2 : 0, .jump_held = down};
      const CharacterMove3 move = world.move(hero, input, 1.0 / 60).value();
      top = std::max(top, move.position.y);
    }
    return top;
  };
  if (jump_held_for(3) > 0.7 || jump_held_for(60) < 1.19) return 1;

  CharacterDef3 gliding = world.settings(hero).value();
  gliding.max_fall_speed = 2;
  world.set_settings(hero, gliding);
  world.teleport(hero, {0, 9, 0});
  return world.move(hero, {}, 1)->position.y > 7 ? 0 : 1;
}
