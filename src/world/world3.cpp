#include <surefoot/world3.hpp>

#include <utility>

#include "base/errors.hpp"
#include "movement/intent.hpp"
#include "world/characters.hpp"

namespace surefoot {
namespace {

using detail::Character;
using detail::stale_character;

constexpr Error bad_velocity = {ErrorCode::invalid_argument,
                                "velocity must be finite and within 1e12"};

// `characters` is null until the first is added.
Character* find(detail::Characters* characters, const detail::Bodies<3>& bodies, BodyId id) {
  return characters != nullptr ? characters->find(bodies, id) : nullptr;
}

}  // namespace

World3::~World3() { detail::destroy(characters_); }

World3::World3(World3&& other) noexcept { *this = std::move(other); }

World3& World3::operator=(World3&& other) noexcept {
  if (this == &other) return *this;
  detail::destroy(std::exchange(characters_, std::exchange(other.characters_, nullptr)));
  Scene<3>::operator=(std::move(other));
  return *this;
}

Result<CharacterId> World3::add_character(const CharacterDef& def) {
  if (characters_ == nullptr) characters_ = detail::create<detail::Characters>();
  return characters_->add(bodies(), def);
}

Result<CharacterMove> World3::move(CharacterId character, const CharacterInput& input, double dt) {
  Character* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (const Error error = detail::check_move(input, dt)) return error;
  CharacterMove move = detail::move_from(found->state);
  characters_->move_one(bodies(), *found, input, dt, move);
  return move;
}

Status World3::move(std::span<const CharacterId> characters, std::span<const CharacterInput> inputs,
                    double dt, const Executor& executor, std::span<CharacterMove> moves) {
  if (inputs.size() != characters.size() || (!moves.empty() && moves.size() != inputs.size())) {
    return detail::invalid("a batch needs as many inputs, and moves if any, as characters");
  }
  if (characters.empty()) return detail::check_move({}, dt);
  if (characters_ == nullptr) return detail::at_index(stale_character, 0);
  return characters_->move_all(bodies(), characters, inputs, dt, executor, moves);
}

Result<CharacterMove> World3::predict(CharacterId character, const CharacterState& state,
                                      const CharacterInput& input, double dt) const {
  const Character* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (const Error error = detail::check_move(input, dt)) return error;
  if (const Error error = detail::check_state(state, found->profile)) return error;
  CharacterMove move = detail::move_from(state);
  detail::Traces traces;
  characters_->predict(bodies(), *found, input, dt, move, traces);
  return move;
}

Result<CharacterState> World3::state(CharacterId character) const {
  const Character* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  return found->state;
}

Status World3::set_state(CharacterId character, const CharacterState& state) {
  Character* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (const Error error = detail::check_state(state, found->profile)) return error;
  found->state = state;
  bodies().teleport_driven(character, state.position);
  return {};
}

Result<CharacterDef> World3::settings(CharacterId character) const {
  const Character* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  CharacterDef def = found->profile.def();
  def.position = found->state.position;
  return def;
}

Status World3::set_settings(CharacterId character, const CharacterDef& def) {
  Character* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  const Result<detail::Profile> profile = detail::Profile::from(def);
  if (!profile) return profile.error();
  CharacterState& state = found->state;
  if (!detail::has_room({bodies(), *profile, character}, found->profile, state.position)) {
    return Error{ErrorCode::blocked, "there is no room for the character to change its shape"};
  }
  detail::turn_upright(found->profile, *profile, state);
  found->profile = *profile;
  bodies().change_driven(character, profile->shape(), def.layers, def.user_data);
  return {};
}

Status World3::set_height(CharacterId character, double height) {
  Result<CharacterDef> def = settings(character);
  if (!def) return def.error();
  if (def->height == height) return {};
  def->height = height;
  return set_settings(character, *def);
}

Status World3::teleport(CharacterId character, Vec3 position) {
  Character* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (!detail::in_range(position)) {
    return detail::invalid("position must be finite and within 1e12");
  }
  found->state = detail::placed({bodies(), found->profile, character}, position);
  bodies().teleport_driven(character, position);
  return {};
}

Status World3::set_velocity(CharacterId character, Vec3 velocity) {
  Character* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (!detail::in_range(velocity)) return bad_velocity;
  detail::set_velocity(found->profile.def(), found->state, velocity);
  return {};
}

Status World3::add_velocity(CharacterId character, Vec3 velocity) {
  Character* found = find(characters_, bodies(), character);
  if (found == nullptr) return stale_character;
  if (!detail::in_range(velocity + found->state.velocity)) return bad_velocity;
  detail::add_velocity(found->profile.def(), found->state, velocity);
  return {};
}

}  // namespace surefoot
