#include "scenario/player.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "common/errors.hpp"

namespace surefoot::app {
namespace {

// From the time alone, so that no error adds up over the ticks.
template <int D>
Pose<D> pose_at(const ScenarioBody<D>& body, double seconds) {
  const Vec<D> position = body.pivot + body.velocity * seconds;
  const double degrees = body.degrees_per_second * seconds;
  if constexpr (D == 2) {
    return {position, rotation(degrees)};
  } else {
    return {position, rotation({0, 1, 0}, degrees)};
  }
}

}  // namespace

template <int D>
Player<D>::Player(Scenario<D> scenario) : scenario_(std::move(scenario)) {
  for (std::size_t i = 0; i < scenario_.bodies.size(); ++i) {
    const ScenarioBody<D>& body = scenario_.bodies[i];
    // A body turns about its own origin, so that is where the pivot goes.
    const auto id =
        world_.add(body.shape.placed({.position = -body.pivot}), {.pose = pose_at(body, 0)});
    if (!id) fail("shapes", i, id.error());
    if (body.velocity != Vec<D>{} || body.degrees_per_second != 0) movers_.push_back({*id, i});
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
  const double dt = 1 / scenario_.rate;
  const double seconds = static_cast<double>(tick_) / scenario_.rate;
  for (const Mover& mover : movers_) {
    const Status moved =
        world_.move_body(mover.id, pose_at(scenario_.bodies[mover.body], seconds), dt);
    if (!moved) fail("shapes", mover.body, moved.error());
  }
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    inputs_[i] = cursors_[i].advance(scenario_.characters[i].inputs);
  }
  const Status moved = world_.move(characters_, inputs_, dt, executor);
  if (!moved) fail("characters", moved.error().index, moved.error());
}

template <int D>
CharacterInput<D> Player<D>::Cursor::advance(const std::vector<HeldInput<D>>& inputs) {
  while (input < inputs.size() && ticks == inputs[input].ticks) *this = {.input = input + 1};
  if (input == inputs.size()) return {};
  CharacterInput<D> now = inputs[input].input;
  if (ticks++ > 0) now.jump = now.jump_height = 0;
  return now;
}

template <int D>
void Player<D>::fail(const char* list, std::size_t index, const Error& error) const {
  const std::string element = index == Error::no_index ? "" : fmt::format("[{}]", index);
  const std::string when = tick_ == 0 ? "" : fmt::format(" on tick {}", tick_);
  throw InputError(
      fmt::format("{}: {}{}{}: {}", scenario_.name, list, element, when, error.message));
}

template class Player<2>;
template class Player<3>;

}  // namespace surefoot::app
