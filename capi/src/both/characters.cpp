#include "character_defs.hpp"
#include "dimensions.hpp"

using CDef = SFT(character_def);
using CInput = SFT(input);
using CState = SFT(state);
using COutcome = SFT(outcome);

namespace {

static_assert(sizeof(CharacterState<dims>::memory) <= sizeof(CState::memory) &&
              SFT_MAX_TOUCHES == CharacterMove<dims>::max_touches &&
              SFT_CHARACTER_LAYER == character_layer);

CharacterInput<dims> input_of(const CInput& input) {
  return {input.velocity, input.jump, input.jump_height, !input.jump_released, input.drop_through};
}

SFT(touch) c_touch(const Touch<dims>& touch) {
  return {id_of(touch.body), touch.part,  touch.primitive,
          touch.material,    touch.point, touch.normal};
}

CState c_state(const CharacterState<dims>& from) {
  CState state = {from.position, from.velocity,        from.grounded,   from.stuck,
                  from.crushed,  c_touch(from.ground), from.eye_offset, {}};
  std::memcpy(state.memory, &from.memory, sizeof from.memory);
  return state;
}

CharacterState<dims> state_of(const CState& from) {
  const auto& [body, part, primitive, material, point, normal] = from.ground;
  CharacterState<dims> state = {
      from.position,  from.velocity, from.grounded,
      from.stuck,     from.crushed,  {named(body), part, primitive, material, point, normal},
      from.eye_offset};
  std::memcpy(static_cast<void*>(&state.memory), from.memory, sizeof state.memory);
  return state;
}

COutcome c_outcome(const CharacterMove<dims>& move) {
  COutcome outcome = {c_state(move),    move.jumped,        move.landed, move.bumped_head,
                      move.touch_count, move.landing_speed, {}};
  std::transform(move.touches().begin(), move.touches().end(), outcome.touches, c_touch);
  return outcome;
}

sft_status give_outcome(const Result<CharacterMove<dims>>& move, COutcome* outcome) {
  if (move && outcome != nullptr) *outcome = c_outcome(*move);
  return status_of(move);
}

}  // namespace

CDef SFT(default_character)() { return to_c(CharacterDef<dims>{}); }

sft_status SFT(add_character)(CWorld* world, const CDef* def, sft_id* character) {
  if (!given(world, def, character)) return null_argument();
  const auto settings = from_c(*def);
  return give_id(settings ? world->add_character(*settings) : settings.error(), character);
}

sft_status SFT(move)(CWorld* world, sft_id character, const CInput* input, double dt,
                     COutcome* outcome) {
  if (!given(world, input)) return null_argument();
  return give_outcome(world->move(named(character), input_of(*input), dt), outcome);
}

sft_status SFT(move_all)(CWorld* world, const sft_id* characters, const CInput* inputs,
                         size_t count, double dt, sft_pool* pool, COutcome* outcomes) {
  if (!given(world) || !list_given(characters, count) || !list_given(inputs, count))
    return null_argument();
  std::vector<CharacterInput<dims>> wishes(count);
  std::transform(inputs, inputs + count, wishes.begin(), input_of);
  std::vector<CharacterMove<dims>> moves(outcomes != nullptr ? count : 0);
  const Status done = world->move(as_list<const CharacterId>(characters, count), wishes, dt,
                                  executor_of(pool), moves);
  if (done && outcomes != nullptr) std::transform(moves.begin(), moves.end(), outcomes, c_outcome);
  return status_of(done);
}

sft_status SFT(predict)(const CWorld* world, sft_id character, const CState* state,
                        const CInput* input, double dt, COutcome* outcome) {
  if (!given(world, state, input, outcome)) return null_argument();
  return give_outcome(world->predict(named(character), state_of(*state), input_of(*input), dt),
                      outcome);
}

sft_status SFT(get_state)(const CWorld* world, sft_id character, CState* state) {
  if (!given(world, state)) return null_argument();
  const auto found = world->state(named(character));
  if (found) *state = c_state(*found);
  return status_of(found);
}

sft_status SFT(set_state)(CWorld* world, sft_id character, const CState* state) {
  if (!given(world, state)) return null_argument();
  return status_of(world->set_state(named(character), state_of(*state)));
}

sft_status SFT(character_positions)(const CWorld* world, const sft_id* characters, size_t count,
                                    CVec* positions) {
  if (!given(world) || !list_given(characters, count) || !list_given(positions, count))
    return null_argument();
  for (size_t i = 0; i < count; ++i) {
    const auto state = world->state(named(characters[i]));
    if (!state)
      return refuse({state.error().code, state.error().message, static_cast<std::uint32_t>(i)});
    positions[i] = state->position;
  }
  return SFT_OK;
}

sft_status SFT(get_settings)(const CWorld* world, sft_id character, CDef* def) {
  if (!given(world, def)) return null_argument();
  const auto settings = world->settings(named(character));
  if (settings) *def = to_c(*settings);
  return status_of(settings);
}

sft_status SFT(set_settings)(CWorld* world, sft_id character, const CDef* def) {
  if (!given(world, def)) return null_argument();
  const auto settings = from_c(*def);
  return status_of(settings ? world->set_settings(named(character), *settings) : settings.error());
}

sft_status SFT(set_height)(CWorld* world, sft_id character, double height) {
  if (!given(world)) return null_argument();
  return status_of(world->set_height(named(character), height));
}

sft_status SFT(teleport)(CWorld* world, sft_id character, CVec position) {
  if (!given(world)) return null_argument();
  return status_of(world->teleport(named(character), position));
}

sft_status SFT(set_velocity)(CWorld* world, sft_id character, CVec velocity) {
  if (!given(world)) return null_argument();
  return status_of(world->set_velocity(named(character), velocity));
}

sft_status SFT(add_velocity)(CWorld* world, sft_id character, CVec velocity) {
  if (!given(world)) return null_argument();
  return status_of(world->add_velocity(named(character), velocity));
}
