#include "helpers/twins.hpp"

namespace surefoot::fuzz {
namespace {

template <int D>
CharacterDef<D> any_character(Choices& choices) {
  CharacterDef<D> def;
  def.position = choices.vec<D>();
  def.shape = static_cast<decltype(def.shape)>(choices.below(3));
  def.gravity = choices.rarely() ? 0 : choices.amount(20);
  if (!choices.flag()) return def;
  if constexpr (D == 2) {
    def.size = choices.sizes<2>(0.8);
    def.nudge = choices.amount(0.2);
  } else {
    def.radius = choices.amount(0.3);
    def.height = choices.amount(1.8);
  }
  def.step = choices.amount(0.3);
  def.slope = choices.amount(22);
  def.max_fall_speed = choices.amount(50);
  def.ground_friction = choices.amount(30);
  def.layers = choices.layers();
  def.mask = choices.layers();
  if (choices.rarely()) def.up = choices.vec<D>();
  if (choices.rarely()) {
    def.feel = {choices.amount(40),  choices.amount(0.25), choices.amount(0.25),
                choices.amount(0.3), choices.amount(0.1),  choices.amount(0.1),
                choices.amount(0.1)};
  }
  return choices.rarely() ? def.scaled(choices.amount(2)) : def;
}

template <int D>
CharacterInput<D> any_input(Choices& choices) {
  CharacterInput<D> input = {choices.vec<D>()};
  if (choices.rarely()) input.jump = choices.amount(5);
  if (choices.rarely()) input.jump_height = choices.amount(1);
  input.jump_held = !choices.rarely();
  input.drop_through = choices.rarely();
  return input;
}

template <int D>
void move_one(Twins<D>& twins, CharacterId id, Choices& choices) {
  const CharacterInput<D> input = any_input<D>(choices);
  const double dt = choices.amount(0.05);
  for (std::uint32_t left = 1 + choices.below(4); left > 0; --left) {
    const Result<CharacterState<D>> before = twins.first.state(id);
    const Result<CharacterMove<D>> predicted =
        twins.first.predict(id, before ? *before : CharacterState<D>(), input, dt);
    twins.change([&](World<D>& world) {
      const Result<CharacterMove<D>> moved = world.move(id, input, dt);
      if (!moved) return moved;
      expect(is_finite(moved->position) && is_finite(moved->velocity), "a move is not finite");
      expect(predicted && predicted->position == moved->position, "predict differs from move");
      return moved;
    });
  }
}

template <int D>
void move_many(Twins<D>& twins, Choices& choices) {
  std::vector<CharacterId> ids(choices.below(4));
  std::vector<CharacterInput<D>> inputs;
  for (CharacterId& id : ids) {
    id = {twins.handle(choices)};
    inputs.push_back(any_input<D>(choices));
  }
  if (choices.rarely()) inputs.emplace_back();
  const double dt = choices.amount(0.05);
  twins.change([&](World<D>& world) { return world.move(ids, inputs, dt); });
}

// A state may come over a network, so it may hold anything.
template <int D>
void forge_state(Twins<D>& twins, CharacterId id, Choices& choices) {
  Result<CharacterState<D>> state = twins.first.state({twins.handle(choices)});
  if (!state) return;
  auto& memory = state->memory;
  Vec<D>* const vectors[] = {
      &state->position,     &state->velocity,      &state->frame_velocity,
      &state->ground.point, &state->ground.normal, &memory.knockback,
      &memory.takeoff,      &memory.anchor,        &memory.anchored_position};
  double* const numbers[] = {&state->eye_offset,    &memory.frame_lead,
                             &memory.buffered_jump, &memory.buffered_jump_height,
                             &memory.sine_height,   &memory.sine_time};
  float* const floats[] = {&memory.slope[0],    &memory.slope[1],    &memory.foothold,
                           &memory.coyote_left, &memory.buffer_left, &memory.drop_left};
  if (Vec<D>* vector = vectors[choices.below(std::size(vectors))]; choices.flag()) {
    *vector = choices.vec<D>();
  }
  if (double* number = numbers[choices.below(std::size(numbers))]; choices.flag()) {
    *number = choices.number();
  }
  if (float* number = floats[choices.below(std::size(floats))]; choices.flag()) {
    *number = static_cast<float>(choices.number());
  }
  if (choices.rarely()) state->grounded = true, state->ground.body = twins.handle(choices);
  if (choices.rarely()) state->ground.part = state->ground.primitive = choices.below(256);
  if (choices.rarely()) memory.riding = true, memory.reference = twins.handle(choices);
  twins.change([&](World<D>& world) { return world.set_state(id, *state); });
}

}  // namespace

template <int D>
void change_character(Twins<D>& twins, Choices& choices) {
  const std::uint32_t kind = choices.below(12);
  if (kind < 2) {
    const CharacterDef<D> def = any_character<D>(choices);
    return twins.change([&](World<D>& world) { return world.add_character(def); });
  }
  if (kind == 2) return move_many(twins, choices);
  const CharacterId id = {twins.handle(choices)};
  if (kind == 3) {
    const CharacterDef<D> def = any_character<D>(choices);
    twins.change([&](World<D>& world) { return world.set_settings(id, def); });
  } else if (kind == 4) {
    const double height = choices.amount(1);
    twins.change([&](World<D>& world) { return world.set_height(id, height); });
  } else if (kind == 5) {
    const auto call = std::array{&World<D>::teleport, &World<D>::set_velocity,
                                 &World<D>::add_velocity}[choices.below(3)];
    const Vec<D> vector = choices.vec<D>();
    twins.change([&](World<D>& world) { return (world.*call)(id, vector); });
  } else if (kind == 6) {
    forge_state(twins, id, choices);
  } else {
    move_one(twins, id, choices);
  }
}

template void change_character(Twins<2>&, Choices&);
template void change_character(Twins<3>&, Choices&);

}  // namespace surefoot::fuzz
