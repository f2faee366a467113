// Wraps a `World` that holds a layout at some scale and offset. Arguments and results are in the
// layout's units.
#pragma once

#include <stdexcept>
#include <vector>

#include <surefoot/world.hpp>

#include "soak/sampling.hpp"
#include "soak/scene_judge.hpp"
#include "soak/scene_script.hpp"

namespace surefoot::app::soak {

/// Bodies and characters are numbered as they are added. An unexpected error from the library
/// throws `std::runtime_error`.
template <int D>
class ScaledWorld {
 public:
  explicit ScaledWorld(const Placement<D>& placement) : placement_(placement) {}

  void add_body(const Shape<D>& shape, const Pose<D>& pose) {
    const double scale = placement_.scale;
    const Shape<D> scaled = scale == 1 ? shape : shape.scaled(extents<D>(scale, scale, scale));
    const Pose<D> placed = {placement_.to_world(pose.position), pose.rotation};
    bodies_.push_back(*or_throw(world_.add(scaled, {.pose = placed})));
  }

  void move_body(std::size_t body, const Pose<D>& pose, double dt) {
    or_throw(
        world_.move_body(bodies_[body], {placement_.to_world(pose.position), pose.rotation}, dt));
  }

  void add_character(const CharacterDef<D>& def) {
    CharacterDef<D> placed = def.scaled(placement_.scale);
    placed.position = placement_.to_world(def.position);
    characters_.push_back(*or_throw(world_.add_character(placed)));
  }

  void teleport(std::size_t who, Vec<D> position) {
    or_throw(world_.teleport(characters_[who], placement_.to_world(position)));
  }

  /// False if the change fails as `blocked`. A change of height alone goes through `set_height`.
  bool change_settings(std::size_t who, const CharacterDef<D>& from, const CharacterDef<D>& to) {
    const Volume<D> volume(to);
    const bool height_alone =
        to.up == from.up && to.shape == from.shape && volume.radius() == Volume<D>(from).radius();
    const Status status =
        height_alone
            ? world_.set_height(characters_[who], 2 * volume.half_height() * placement_.scale)
            : world_.set_settings(characters_[who], to.scaled(placement_.scale));
    if (status.error().code == ErrorCode::blocked) return false;
    or_throw(status);
    return true;
  }

  MoveRecord<D> move(std::size_t who, const Action<D>& action, double dt) {
    const CharacterId id = characters_[who];
    const double scale = placement_.scale;
    if (action.set_velocity) or_throw(world_.set_velocity(id, *action.set_velocity * scale));
    if (action.add_velocity) or_throw(world_.add_velocity(id, *action.add_velocity * scale));
    CharacterInput<D> input = action.input;
    input.velocity = input.velocity * scale;
    input.jump *= scale;
    input.jump_height *= scale;
    MoveRecord<D> record = {action.input, dt, world_.state(id)->velocity / scale,
                            action.set_velocity || action.add_velocity,
                            *or_throw(world_.move(id, input, dt))};
    CharacterMove<D>& outcome = record.outcome;
    outcome.position = placement_.to_level(outcome.position);
    outcome.velocity = outcome.velocity / scale;
    outcome.frame_velocity = outcome.frame_velocity / scale;
    outcome.landing_speed /= scale;
    record.on_character = outcome.grounded && std::find(characters_.begin(), characters_.end(),
                                                        outcome.ground.body) != characters_.end();
    return record;
  }

  [[nodiscard]] Vec<D> position(std::size_t who) const {
    return placement_.to_level(world_.state(characters_[who])->position);
  }

 private:
  template <class Reply>
  static Reply or_throw(Reply reply) {
    if (!reply) throw std::runtime_error(std::string("a soak scene: ") + reply.error().message);
    return reply;
  }

  Placement<D> placement_;
  World<D> world_;
  std::vector<BodyId> bodies_;
  std::vector<CharacterId> characters_;
};

}  // namespace surefoot::app::soak
