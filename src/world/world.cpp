#include <surefoot/world.hpp>

#include <utility>

#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "movement/external_velocity.hpp"
#include "movement/resize.hpp"
#include "movement/state_checks.hpp"
#include "movement/wall_beside.hpp"
#include "navigation/any_agents.hpp"
#include "navigation/orders.hpp"
#include "world/characters.hpp"

namespace surefoot {
namespace {

namespace movement = detail::movement;
using detail::stale_character;
using movement::Character;

constexpr Error bad_velocity = {ErrorCode::invalid_argument,
                                "velocity must be finite and within 1e12"};

double& height_in(CharacterDef2& def) { return def.size.y; }
double& height_in(CharacterDef3& def) { return def.height; }

// `characters` is null until the first is added.
template <int D>
Character<D>* find(detail::Characters<D>* characters, const detail::Bodies<D>& bodies, BodyId id) {
  return characters != nullptr ? characters->find(bodies, id) : nullptr;
}

template <int D>
detail::Characters<D>& made(detail::Characters<D>*& characters) {
  if (characters == nullptr) characters = detail::create<detail::Characters<D>>();
  return *characters;
}

}  // namespace

template <int D>
World<D>::~World() {
  detail::destroy(characters_);
  detail::destroy(orders_);
  detail::AnyAgents::Deleter()(agents_);
}

template <int D>
World<D>::World(World<D>&& other) noexcept {
  *this = std::move(other);
}

template <int D>
World<D>& World<D>::operator=(World<D>&& other) noexcept {
  if (this == &other) return *this;
  detail::destroy(std::exchange(characters_, std::exchange(other.characters_, nullptr)));
  detail::destroy(std::exchange(orders_, std::exchange(other.orders_, nullptr)));
  detail::AnyAgents::Deleter()(std::exchange(agents_, std::exchange(other.agents_, nullptr)));
  Scene<D>::operator=(std::move(other));
  return *this;
}

template <int D>
Result<CharacterId> World<D>::add_character(const CharacterDef<D>& def) {
  const detail::DefaultFloatEnv float_env;
  return made(characters_).add(bodies(), def);
}

template <int D>
Result<CharacterMove<D>> World<D>::move(CharacterId character, const CharacterInput<D>& input,
                                        double dt) {
  const detail::DefaultFloatEnv float_env;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (const Error error = detail::check_move(input, dt)) return error;
  return characters_->move_one(bodies(), *found, input, dt);
}

template <int D>
Result<CharacterMove<D>> World<D>::move_and_slide(CharacterId character, Vec<D> displacement,
                                                  double dt) {
  const detail::DefaultFloatEnv float_env;
  if (!(dt > 0)) return detail::invalid("dt must be above 0 to move by a displacement");
  if (!detail::in_range(displacement / dt)) {
    return detail::invalid("displacement / dt must be finite and within 1e12");
  }
  return move(character, {.velocity = displacement / dt, .mode = MoveMode::slide}, dt);
}

template <int D>
Found<Touch<D>> World<D>::wall_beside(CharacterId character, double reach) const {
  const detail::DefaultFloatEnv float_env;
  const Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (!(reach >= 0 && detail::in_range(reach)))
    return detail::invalid("reach must be from 0 to 1e12");
  const auto wall =
      movement::touch_beside(characters_->actor(bodies(), *found), found->state, reach);
  return wall ? Found<Touch<D>>(*wall) : Found<Touch<D>>();
}

template <int D>
Status World<D>::move(std::span<const CharacterId> characters,
                      std::span<const CharacterInput<D>> inputs, double dt,
                      const Executor& executor, std::span<CharacterMove<D>> moves) {
  const detail::DefaultFloatEnv float_env;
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
  const detail::DefaultFloatEnv float_env;
  const Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (const Error error = detail::check_move(input, dt)) return error;
  if (const Error error = movement::check_state(state, found->profile.up())) return error;
  return characters_->predict(bodies(), *found, state, input, dt);
}

template <int D>
Result<CharacterState<D>> World<D>::state(CharacterId character) const {
  const Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  // Games and agents mostly read their characters in the order in which they added them.
  if (const std::size_t ahead = std::size_t{character.index} + 4; ahead < bodies().slots().size()) {
    const Character<D>* later =
        find(characters_, bodies(), CharacterId{bodies().slots()[ahead].id});
    if (later != nullptr) detail::prefetch(&later->state, sizeof later->state);
  }
  return found->state;
}

template <int D>
Status World<D>::set_state(CharacterId character, const CharacterState<D>& state) {
  const detail::DefaultFloatEnv float_env;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (const Error error = movement::check_state(state, found->profile.up())) return error;
  characters_->set_state(bodies(), *found, state);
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
  const detail::DefaultFloatEnv float_env;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  const Result<movement::Profile<D>> profile = movement::Profile<D>::from(def);
  if (!profile) return profile.error();
  const auto state =
      movement::resized(characters_->actor(bodies(), *found), *profile, found->state);
  if (!state)
    return Error{ErrorCode::blocked, "there is no room for the character to change its shape"};
  characters_->set_profile(bodies(), *found, *profile, *state);
  return {};
}

template <int D>
Status World<D>::set_height(CharacterId character, double height) {
  const detail::DefaultFloatEnv float_env;
  Result<CharacterDef<D>> def = settings(character);
  if (!def) return def.error();
  if (std::exchange(height_in(*def), height) == height) return {};
  return set_settings(character, *def);
}

template <int D>
Status World<D>::teleport(CharacterId character, Vec<D> position) {
  const detail::DefaultFloatEnv float_env;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (!detail::in_range(position)) {
    return detail::invalid("position must be finite and within 1e12");
  }
  characters_->teleport(bodies(), *found, position);
  return {};
}

template <int D>
Status World<D>::set_velocity(CharacterId character, Vec<D> velocity) {
  const detail::DefaultFloatEnv float_env;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (!detail::in_range(velocity)) return bad_velocity;
  found->sleep.wake();
  movement::set_velocity(found->profile, found->state, velocity);
  return {};
}

template <int D>
Status World<D>::add_velocity(CharacterId character, Vec<D> velocity) {
  const detail::DefaultFloatEnv float_env;
  Character<D>* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (!detail::in_range(velocity + found->state.velocity)) return bad_velocity;
  found->sleep.wake();
  movement::add_velocity(found->profile, found->state, velocity);
  return {};
}

template <int D>
Status World<D>::set_surface(BodyId body, const Surface<D>& surface) {
  const detail::DefaultFloatEnv float_env;
  if (bodies().find(body) == nullptr) return detail::stale_body;
  if (const Error error = movement::check_surface(surface)) return error;
  made(characters_).set_surface(bodies(), {body, 0, surface});
  return {};
}

template <int D>
Status World<D>::set_material_surface(std::uint32_t material, const Surface<D>& surface) {
  const detail::DefaultFloatEnv float_env;
  if (const Error error = movement::check_surface(surface)) return error;
  made(characters_).set_surface(bodies(), {{}, material, surface});
  return {};
}

template class World<2>;
template class World<3>;

}  // namespace surefoot
