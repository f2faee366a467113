// Plays the worlds of rollback_test.gd in C++, and prints the character's state after each tick.
#include <cstdio>

#include <surefoot/packed_state.hpp>
#include <surefoot/world2.hpp>
#include <surefoot/world3.hpp>

using namespace surefoot;

namespace {

constexpr double dt = 1.0 / 60;
constexpr double slope = 45.5;  // For Godot's default `floor_max_angle`.

template <int D>
void print(const CharacterState<D>& state) {
  const PackedState packed = pack_state(state);
  for (const std::byte byte : packed.bytes()) std::printf("%02x", static_cast<unsigned>(byte));
  std::puts("");
}

template <int D>
BodyId add_box(World<D>& world, Vec<D> center, Vec<D> size) {
  return world.add(Box<D>::from_center({}, size), {.pose = {center}}).value();
}

void play_3d() {
  World3 world;
  add_box<3>(world, {0, -0.5, 0}, {80, 1, 80});
  for (int i = 0; i < 5; ++i) {
    // Godot's positions are floats.
    add_box<3>(world, {static_cast<float>(7 + 0.4 * i), 0.125 + 0.25 * i, 0}, {10, 0.25, 4});
  }
  const BodyId lift = add_box<3>(world, {-3, -0.125, 0}, {4, 0.5, 4});
  const CharacterDef3 def = {
      .position = {-3, 0.125, 0}, .slope = slope, .keep_platform_velocity = false};
  const CharacterId hero = world.add_character(def).value();
  CharacterMove3 last;
  float rise = 0;
  for (int tick = 0; tick < 180; ++tick) {
    world.move_body(lift, {{-3, -0.125 + (tick + 1) / 256.0, 0}}, dt);
    rise = last.grounded ? 0 : rise - 0.25F;
    if (tick == 130) rise = 5;
    const Vec3 velocity = {4, rise, tick % 32 < 16 ? 0.5 : -0.25};
    const CharacterMove3 move =
        world.move(hero, {.velocity = velocity, .mode = MoveMode::slide}, dt).value();
    if (last.grounded && !move.grounded) rise = static_cast<float>(rise + last.frame_velocity.y);
    print(last = move);
  }
}

void play_2d() {
  World2 world;
  add_box<2>(world, {0, 50}, {8000, 100});
  for (int i = 0; i < 5; ++i) add_box<2>(world, {400.0 + 20 * i, -4.0 - 8 * i}, {600, 8});
  CharacterDef2 def = CharacterDef2().scaled(16);
  def.position = {0, -20};
  def.gravity = 980;
  def.step = 8;
  def.slope = slope;
  def.feel.acceleration = 800;
  const CharacterId hero = world.add_character(def).value();
  for (int tick = 0; tick < 180; ++tick) {
    const CharacterInput2 input = {.velocity = {128, 0}, .jump_height = tick == 120 ? 32.0 : 0};
    print(world.move(hero, input, dt).value());
  }
}

}  // namespace

int main() {
  play_3d();
  play_2d();
}
