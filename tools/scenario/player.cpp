#include "scenario/player.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "common/errors.hpp"

namespace surefoot::app {
namespace {

Status unless_blocked(const Status& status) {
  return status.error().code == ErrorCode::blocked ? Status() : status;
}

}  // namespace

template <int D>
Status carry_out(const Orders<D>& orders, World<D>& world, CharacterId character) {
  Status status;
  if (orders.settings) {
    const Result<CharacterDef<D>> now = world.settings(character);
    if (!now) return now.error();
    CharacterDef<D> def = *orders.settings;
    def.layers = now->layers;
    def.mask = now->mask;
    status = unless_blocked(world.set_settings(character, def));
  }
  if (status && orders.teleport) status = world.teleport(character, *orders.teleport);
  if (status && orders.set_velocity) status = world.set_velocity(character, *orders.set_velocity);
  return status;
}

template <int D>
Player<D>::Player(Scenario<D> scenario) : scenario_(std::move(scenario)) {
  for (std::size_t i = 0; i < scenario_.bodies.size(); ++i) {
    const ScenarioBody<D>& body = scenario_.bodies[i];
    const auto id = add_body(world_, body);
    if (!id) fail("shapes", i, id.error());
    if (body.velocity != Vec<D>{} || body.degrees_per_second != 0 || !body.legs.empty()) {
      movers_.push_back({*id, i, Motion<D>(body, scenario_.rate)});
    }
  }
  for (const ScenarioCharacter<D>& character : scenario_.characters) {
    const auto id = world_.add_character(character.def);
    if (!id) fail("characters", characters_.size(), id.error());
    characters_.push_back(*id);
    std::uint64_t ticks = 0;
    for (const HeldInput<D>& held : character.inputs) ticks += held.ticks;
    last_tick_ = std::max(last_tick_, ticks);
  }
  cursors_.resize(characters_.size());
  inputs_.resize(characters_.size());
}

template <int D>
CharacterState<D> Player<D>::state(std::size_t character) const {
  return world_.state(characters_.at(character)).value();
}

template <int D>
void Player<D>::step(const Executor& executor) {
  ++tick_;
  for (Mover& mover : movers_) move_body(mover);
  for (std::size_t i = 0; i < inputs_.size(); ++i) inputs_[i] = prepare(i);
  const Status moved = world_.move(characters_, inputs_, 1 / scenario_.rate, executor);
  if (!moved) fail("characters", moved.error().index, moved.error());
}

template <int D>
void Player<D>::move_body(Mover& mover) {
  const std::vector<Leg<D>>& legs = scenario_.bodies[mover.body].legs;
  std::size_t& next = mover.next_leg;
  if (!legs.empty() && next <= legs.size() &&
      (next == 0 || mover.motion.leg().ticks == legs[next - 1].ticks)) {
    const Leg<D> leg = next < legs.size() ? legs[next] : Leg<D>();
    mover.motion.steer(leg.velocity, leg.degrees_per_second);
    ++next;
  }
  mover.motion.advance();
  const Status moved = world_.move_body(mover.id, mover.motion.pose(), 1 / scenario_.rate);
  if (!moved) fail("shapes", mover.body, moved.error());
}

template <int D>
CharacterInput<D> Player<D>::prepare(std::size_t character) {
  const HeldInput<D>* held = cursors_[character].advance(scenario_.characters[character].inputs);
  if (held == nullptr) return {};
  const CharacterId id = characters_[character];
  CharacterInput<D> input = held->input;
  Status status;
  if (cursors_[character].ticks > 1) {
    input.jump = input.jump_height = 0;
  } else if (held->orders) {
    status = carry_out(*held->orders, world_, id);
  }
  if (status && held->height > 0) status = unless_blocked(world_.set_height(id, held->height));
  if (!status) fail("characters", character, status.error());
  return input;
}

template <int D>
const HeldInput<D>* Player<D>::Cursor::advance(const std::vector<HeldInput<D>>& inputs) {
  while (input < inputs.size() && ticks == inputs[input].ticks) *this = {.input = input + 1};
  if (input == inputs.size()) return nullptr;
  ++ticks;
  return &inputs[input];
}

template <int D>
void Player<D>::fail(const char* list, std::size_t index, const Error& error) const {
  const std::string element = index == Error::no_index ? "" : fmt::format("[{}]", index);
  const std::string when = tick_ == 0 ? "" : fmt::format(" on tick {}", tick_);
  throw InputError(
      fmt::format("{}: {}{}{}: {}", scenario_.name, list, element, when, error.message));
}

template Status carry_out(const Orders<2>&, World<2>&, CharacterId);
template Status carry_out(const Orders<3>&, World<3>&, CharacterId);
template class Player<2>;
template class Player<3>;

}  // namespace surefoot::app
