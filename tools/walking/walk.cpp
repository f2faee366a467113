#include "walking/walk.hpp"

#include <algorithm>
#include <cmath>

#include "common/errors.hpp"
#include "walking/floors.hpp"

namespace surefoot::app {
namespace {

constexpr int min_ticks_per_heading = 30;
constexpr int max_ticks_per_heading = 120;

}  // namespace

WalkPlan::WalkPlan(const Level& level, const WalkSettings& settings)
    : character{.shape = settings.shape, .layers = 0, .mask = ~character_layer},
      starts(find_spawn_points(level, character, settings.characters, settings.seed)),
      ticks(std::max(1LL, std::llround(settings.seconds * settings.ticks_per_second))),
      dt(1 / settings.ticks_per_second),
      speed(settings.speed),
      turn(settings.turn),
      heading_seed(Random(settings.seed).next()),
      lowest_height(level.bounds.min.y - character.height) {
  if (settings.blocking) character = {.shape = settings.shape};
}

SurefootWalkers::SurefootWalkers(const Level& level, const WalkPlan& plan, const Executor& executor)
    : executor_(executor) {
  require(world_.add(level.shape), level.name);
  CharacterDef3 def = plan.character;
  for (const Vec3& start : plan.starts) {
    def.position = start;
    characters_.push_back(require(world_.add_character(def), "a character"));
  }
}

void SurefootWalkers::move(std::span<const CharacterInput3> inputs, double dt) {
  require(world_.move(characters_, inputs, dt, executor_), "a move");
}

void SurefootWalkers::move_one(std::size_t character, const CharacterInput3& input, double dt) {
  require(world_.move(characters_[character], input, dt), "a move");
}

CharacterState3 SurefootWalkers::state(std::size_t character) const {
  return world_.state(characters_[character]).value();
}

void SurefootWalkers::teleport(std::size_t character, Vec3 position) {
  require(world_.teleport(characters_[character], position), "a new start");
}

Walk::Walk(const WalkPlan& plan, Walkers& walkers, Clock clock)
    : plan_(&plan),
      walkers_(&walkers),
      clock_(clock),
      random_(plan.heading_seed),
      inputs_(plan.starts.size()),
      headings_(plan.starts.size()),
      ticks_to_turn_(plan.starts.size()),
      positions_(plan.starts) {}

void Walk::step() {
  steer();
  const double start = clock_();
  walkers_->move(inputs_, plan_->dt);
  totals_.seconds += clock_() - start;
  observe();
  walkers_->end_tick();
}

// Headings never depend on where the characters are, so every engine gets the same ones.
void Walk::steer() {
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    if (--ticks_to_turn_[i] <= 0) {
      headings_[i] = random_.between(0, 360);
      ticks_to_turn_[i] = random_.whole(min_ticks_per_heading, max_ticks_per_heading);
    } else if (plan_->turn != 0) {
      headings_[i] += plan_->turn;
    } else {
      continue;
    }
    inputs_[i].velocity = forward(headings_[i]) * plan_->speed;
  }
}

void Walk::observe() {
  restarted_.clear();
  for (std::size_t i = 0; i < positions_.size(); ++i) {
    const CharacterState3 state = walkers_->state(i);
    totals_.distance += ground_distance(positions_[i], state.position);
    totals_.grounded_moves += state.grounded ? 1 : 0;
    positions_[i] = state.position;
    if (state.position.y < plan_->lowest_height) {
      positions_[i] = plan_->starts[i];
      walkers_->teleport(i, positions_[i]);
      restarted_.push_back(i);
    }
  }
  totals_.moves += positions_.size();
  totals_.falls += restarted_.size();
}

}  // namespace surefoot::app
