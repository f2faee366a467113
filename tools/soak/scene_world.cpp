#include "soak/scene_world.hpp"

#include <stdexcept>

namespace surefoot::app::soak {
namespace {

template <class Reply>
Reply accepted(Reply reply) {
  if (!reply) throw std::runtime_error(std::string("a soak scene: ") + reply.error().message);
  return reply;
}

}  // namespace

template <int D>
void SitedWorld<D>::add_body(const Shape<D>& shape, const Pose<D>& pose) {
  const double size = siting_.size;
  const Shape<D> sized = size == 1 ? shape : shape.scaled(extents<D>(size, size, size));
  const Pose<D> sited = {siting_.to_world(pose.position), pose.rotation};
  bodies_.push_back(*accepted(world_.add(sized, {.pose = sited})));
}

template <int D>
void SitedWorld<D>::move_body(std::size_t body, const Pose<D>& pose, double dt) {
  accepted(world_.move_body(bodies_[body], {siting_.to_world(pose.position), pose.rotation}, dt));
}

template <int D>
void SitedWorld<D>::add_character(const CharacterDef<D>& def) {
  CharacterDef<D> sited = def.scaled(siting_.size);
  sited.position = siting_.to_world(def.position);
  characters_.push_back(*accepted(world_.add_character(sited)));
}

template <int D>
void SitedWorld<D>::teleport(std::size_t who, Vec<D> position) {
  accepted(world_.teleport(characters_[who], siting_.to_world(position)));
}

template <int D>
bool SitedWorld<D>::change_settings(std::size_t who, const CharacterDef<D>& from,
                                    const CharacterDef<D>& to) {
  const Volume<D> volume(to);
  const bool height_alone =
      to.up == from.up && to.shape == from.shape && volume.radius() == Volume<D>(from).radius();
  const Status status =
      height_alone ? world_.set_height(characters_[who], 2 * volume.half_height() * siting_.size)
                   : world_.set_settings(characters_[who], to.scaled(siting_.size));
  if (status.error().code == ErrorCode::blocked) return false;
  accepted(status);
  return true;
}

template <int D>
MoveRecord<D> SitedWorld<D>::move(std::size_t who, const Action<D>& action, double dt) {
  const CharacterId id = characters_[who];
  const double size = siting_.size;
  if (action.set_velocity) accepted(world_.set_velocity(id, *action.set_velocity * size));
  if (action.add_velocity) accepted(world_.add_velocity(id, *action.add_velocity * size));
  CharacterInput<D> input = action.input;
  input.velocity = input.velocity * size;
  input.jump *= size;
  input.jump_height *= size;
  MoveRecord<D> record = {action.input, dt, world_.state(id)->velocity / size,
                          action.set_velocity || action.add_velocity,
                          *accepted(world_.move(id, input, dt))};
  CharacterMove<D>& outcome = record.outcome;
  outcome.position = siting_.to_level(outcome.position);
  outcome.velocity = outcome.velocity / size;
  outcome.landing_speed /= size;
  record.on_character = outcome.grounded && std::find(characters_.begin(), characters_.end(),
                                                      outcome.ground.body) != characters_.end();
  return record;
}

template <int D>
Vec<D> SitedWorld<D>::position(std::size_t who) const {
  return siting_.to_level(world_.state(characters_[who])->position);
}

template class SitedWorld<2>;
template class SitedWorld<3>;

}  // namespace surefoot::app::soak
