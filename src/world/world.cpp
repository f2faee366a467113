#include <surefoot/world.hpp>

#include <utility>

#include "base/errors.hpp"
#include "base/float_mode.hpp"
#include "movement/intent.hpp"
#include "world/characters.hpp"

namespace surefoot {
namespace {

namespace movement = detail::movement;
using detail::Character;
using detail::stale_character;

constexpr Error bad_velocity = {ErrorCode::invalid_argument,
                                "velocity must be finite and within 1e12"};

double& height_in(CharacterDef2& def) { return def.size.y; }
double& height_in(CharacterDef3& def) { return def.height; }

// `characters` is null until the first is added.
template <int D>
Character<D>* find(detail::Characters<D>* characters, const detail::Bodies<D>& bodies, BodyId id) {
  return characters != nullptr ? characters->find(bodies, id) : nullptr;
}

}  // namespace

template <int D>
World<D>::~World() {
  detail::destroy(characters_);
}

template <int D>
World<D>::World(World<D>&& other) noexcept {
  *this = std::move(other);
}

template <int D>
World<D>& World<D>::operator=(World<D>&& other) noexcept {
  if (this == &other) return *this;
  detail::destroy(std::exchange(characters_, std::exchange(other.characters_, nullptr)));
  Scene<D>::operator=(std::move(other));
  return *this;
}

template <int D>
Result<CharacterId> World<D>::add_character(const CharacterDef<D>& def) {
  const detail::PlainFloats plain;
  if (characters_ == nullptr) characters_ = detail::create<detail::Characters<D>>();
  return characters_->add(bodies(), def);
}

template <int D>
Result<CharacterMove<D>> World<D>::move(CharacterId character, const CharacterInput<D>& input,
                                        double dt) {
  const detail::PlainFloats plain;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (const Error error = detail::check_move(input, dt)) return error;
  CharacterMove<D> move = detail::move_from(found->state);
  characters_->move_one(bodies(), *found, input, dt, move);
  return move;
}

template <int D>
Status World<D>::move(std::span<const CharacterId> characters,
                      std::span<const CharacterInput<D>> inputs, double dt,
                      const Executor& executor, std::span<CharacterMove<D>> moves) {
  const detail::PlainFloats plain;
  if (inputs.size() != characters.size() || (!moves.empty() && moves.size() != inputs.size())) {
    return detail::invalid("a batch needs as many inputs, and moves if any, as characters");
  }
  if (characters.empty()) return detail::check_move<D>({}, dt);
  if (characters_ == nullptr) return detail::at_index(stale_character, 0);
  return characters_->move_all(bodies(), characters, inputs, dt, executor, moves);
}

template <int D>
Result<CharacterMove<D>> World<D>::predict(CharacterId character, const CharacterState<D>& state,
                                           const CharacterInput<D>& input, double dt) const {
  const detail::PlainFloats plain;
  const Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (const Error error = detail::check_move(input, dt)) return error;
  if (const Error error = detail::check_state(state, found->profile)) return error;
  CharacterMove<D> move = detail::move_from(state);
  movement::Traces<D> traces;
  characters_->predict(bodies(), *found, input, dt, move, traces);
  return move;
}

template <int D>
Result<CharacterState<D>> World<D>::state(CharacterId character) const {
  const Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  return found->state;
}

template <int D>
Status World<D>::set_state(CharacterId character, const CharacterState<D>& state) {
  const detail::PlainFloats plain;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (const Error error = detail::check_state(state, found->profile)) return error;
  found->rest.reset();
  found->state = state;
  bodies().teleport_driven(character, state.position);
  return {};
}

template <int D>
Result<CharacterDef<D>> World<D>::settings(CharacterId character) const {
  const Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  CharacterDef<D> def = found->profile.def();
  def.position = found->state.position;
  return def;
}

template <int D>
Status World<D>::set_settings(CharacterId character, const CharacterDef<D>& def) {
  const detail::PlainFloats plain;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  const Result<movement::Profile<D>> profile = movement::Profile<D>::from(def);
  if (!profile) return profile.error();
  CharacterState<D>& state = found->state;
  // A 2D position is the middle, which moves so that the soles stay where they are.
  const bool keeps_soles = profile->up() == found->profile.up();
  const Vec<D> shift = keeps_soles ? found->profile.soles() - profile->soles() : Vec<D>{};
  if (!movement::has_room<D>({bodies(), *profile, character}, found->profile, state.position,
                             shift)) {
    return Error{ErrorCode::blocked, "there is no room for the character to change its shape"};
  }
  movement::turn_upright(found->profile, *profile, state);
  found->rest.reset();
  found->profile = *profile;
  bodies().change_driven(character, profile->shape(), def.layers, def.user_data);
  if (shift != Vec<D>{}) {
    state.position += shift;
    state.memory.foothold -= shift;
    bodies().drive(character, {&state.position, 1});
  }
  return {};
}

template <int D>
Status World<D>::set_height(CharacterId character, double height) {
  const detail::PlainFloats plain;
  Result<CharacterDef<D>> def = settings(character);
  if (!def) return def.error();
  if (std::exchange(height_in(*def), height) == height) return {};
  return set_settings(character, *def);
}

template <int D>
Status World<D>::teleport(CharacterId character, Vec<D> position) {
  const detail::PlainFloats plain;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (!detail::in_range(position)) {
    return detail::invalid("position must be finite and within 1e12");
  }
  found->rest.reset();
  found->state = movement::placed<D>({bodies(), found->profile, character}, position);
  bodies().teleport_driven(character, position);
  return {};
}

template <int D>
Status World<D>::set_velocity(CharacterId character, Vec<D> velocity) {
  const detail::PlainFloats plain;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (!detail::in_range(velocity)) return bad_velocity;
  found->rest.reset();
  movement::set_velocity(found->profile, found->state, velocity);
  return {};
}

template <int D>
Status World<D>::add_velocity(CharacterId character, Vec<D> velocity) {
  const detail::PlainFloats plain;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (!detail::in_range(velocity + found->state.velocity)) return bad_velocity;
  found->rest.reset();
  movement::add_velocity(found->profile, found->state, velocity);
  return {};
}

template class World<2>;
template class World<3>;

}  // namespace surefoot
