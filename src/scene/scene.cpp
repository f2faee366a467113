// The public calls that change a scene or read a body back. They check what `Bodies` trusts.
#include <utility>

#include "base/errors.hpp"
#include "base/float_env.hpp"
#include "math/frame.hpp"
#include "scene/bodies.hpp"

namespace surefoot {

using namespace detail;

namespace {

Error check(const EventOptions& events) {
  if (events.margin >= 0 && in_range(events.margin)) return {};
  return invalid("a contact margin must be finite and not negative");
}

// For calls that take neither characters nor units: the error for this body, if there is one.
template <int D>
Error check_ordinary(const Bodies<D>& bodies, BodyId id, const char* advice) {
  if (bodies.has_unit(id)) return invalid("a unit is changed by `set_unit`");
  const Body<D>* body = bodies.find(id);
  if (body == nullptr) return stale_body;
  return body->is_character ? invalid(advice) : Error{};
}

template <int D>
void relabel_unit(Bodies<D>& bodies, BodyId unit, std::uint32_t layers, std::uint64_t user_data) {
  bodies.events().before_unit_change(bodies);
  if (bodies.units()->circle(unit)->user_data != user_data) {
    bodies.events().set_user_data(unit, user_data);
  }
  bodies.units()->relabel(unit, layers, user_data);
}

}  // namespace

template <int D>
Scene<D>::~Scene() {
  destroy(bodies_);
}

template <int D>
Scene<D>::Scene(Scene&& other) noexcept : bodies_(std::exchange(other.bodies_, nullptr)) {}

template <int D>
Scene<D>& Scene<D>::operator=(Scene&& other) noexcept {
  if (this != &other) destroy(std::exchange(bodies_, std::exchange(other.bodies_, nullptr)));
  return *this;
}

template <int D>
Bodies<D>& Scene<D>::bodies() {
  if (bodies_ == nullptr) bodies_ = create<Bodies<D>>();
  return *bodies_;
}

template <int D>
const Bodies<D>& Scene<D>::bodies() const {
  if (bodies_ != nullptr) return *bodies_;
  static const Bodies<D> none;
  return none;
}

template <int D>
Result<BodyId> Scene<D>::add(const Shape<D>& shape, const BodyDef<D>& body) {
  const DefaultFloatEnv float_env;
  if (const Error error = shape.error()) return error;
  if (const Error error = check(body.events)) return error;
  const Result<Pose<D>> pose = checked(body.pose);
  if (!pose) return pose.error();
  BodyDef<D> def = body;
  def.pose = *pose;
  return bodies().add(shape, def);
}

template <int D>
Status Scene<D>::remove(BodyId body) {
  const DefaultFloatEnv float_env;
  if (!contains(body)) return stale_body;
  if (bodies_->has_unit(body)) {
    bodies_->events().set_unit_options(*bodies_, body, {});
    bodies_->units()->remove(body);
  } else {
    bodies_->remove(body);
  }
  return {};
}

template <int D>
Status Scene<D>::move_body(BodyId body, const Pose<D>& pose, double dt) {
  const DefaultFloatEnv float_env;
  const char* advice = "a character is moved by `move`, not by `move_body`";
  if (const Error error = check_ordinary(bodies(), body, advice)) return error;
  if (!(dt >= 0 && in_range(dt))) return invalid("`dt` must be finite and not negative");
  const Result<Pose<D>> to = checked(pose);
  if (!to) return to.error();
  bodies_->move(body, *to, dt);
  return {};
}

template <int D>
Status Scene<D>::move_bodies(std::span<const BodyId> ids, std::span<const Pose<D>> poses,
                             double dt) {
  const DefaultFloatEnv float_env;
  if (ids.size() != poses.size()) return unequal_lengths();
  if (!(dt >= 0 && in_range(dt))) return invalid("`dt` must be finite and not negative");
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (bodies().is_ordinary(ids[i]) && is_normalized(poses[i])) continue;
    const char* advice = "a character is moved by `move`, not by `move_bodies`";
    if (const Error error = check_ordinary(bodies(), ids[i], advice)) return at_index(error, i);
    if (const Error error = checked(poses[i]).error()) return at_index(error, i);
  }
  bodies().move(ids, poses, dt);
  return {};
}

template <int D>
Status Scene<D>::teleport_body(BodyId body, const Pose<D>& pose) {
  const DefaultFloatEnv float_env;
  const char* advice = "a character is placed by `teleport`, not by `teleport_body`";
  if (const Error error = check_ordinary(bodies(), body, advice)) return error;
  const Result<Pose<D>> to = checked(pose);
  if (!to) return to.error();
  bodies_->teleport(body, *to);
  return {};
}

template <int D>
Status Scene<D>::set_shape(BodyId body, const Shape<D>& shape) {
  const DefaultFloatEnv float_env;
  const Body<D>* found = bodies().find(body);
  const char* advice = "a character's shape is set by `set_settings` or `set_height`";
  if (const Error error = check_ordinary(bodies(), body, advice)) return error;
  if (const Error error = shape.error()) return error;
  bodies_->change(body, shape, found->layers, found->events);
  return {};
}

template <int D>
Status Scene<D>::set_layers(BodyId body, std::uint32_t layers) {
  const DefaultFloatEnv float_env;
  if (bodies().has_unit(body)) {
    relabel_unit(*bodies_, body, layers, bodies_->units()->circle(body)->user_data);
    return {};
  }
  const Body<D>* found = bodies().find(body);
  const char* advice = "a character's layers are set by `set_settings`";
  if (const Error error = check_ordinary(bodies(), body, advice)) return error;
  bodies_->change(body, found->shape, layers, found->events);
  return {};
}

template <int D>
Status Scene<D>::set_user_data(BodyId body, std::uint64_t user_data) {
  const DefaultFloatEnv float_env;
  if (bodies().has_unit(body)) {
    relabel_unit(*bodies_, body, bodies_->units()->circle(body)->layers, user_data);
    return {};
  }
  const char* advice = "a character's user data is set by `set_settings`";
  if (const Error error = check_ordinary(bodies(), body, advice)) return error;
  bodies_->set_user_data(body, user_data);
  return {};
}

template <int D>
Status Scene<D>::set_events(BodyId body, const EventOptions& events) {
  const DefaultFloatEnv float_env;
  if (!contains(body)) return stale_body;
  if (const Error error = check(events)) return error;
  if (const Body<D>* found = bodies_->find(body)) {
    bodies_->change(body, found->shape, found->layers, events);
  } else {
    bodies_->events().set_unit_options(*bodies_, body, events);
  }
  return {};
}

template <int D>
bool Scene<D>::contains(BodyId body) const {
  return bodies().find(body) != nullptr || bodies().has_unit(body);
}

template <int D>
Result<BodyInfo<D>> Scene<D>::body_info(BodyId body) const {
  const DefaultFloatEnv float_env;
  if (bodies().has_unit(body)) {
    BodyInfo<D> info = bodies().units()->info(body);
    info.events = bodies().events().unit_options(body);
    return info;
  }
  const Body<D>* found = bodies().find(body);
  if (found == nullptr) return stale_body;
  const Vec<D> moved = found->pose.position - found->previous_pose.position;
  // A time too short to divide by is no time.
  const bool timed = found->move_time > 1e-200;
  return BodyInfo<D>{{found->pose, found->layers, found->user_data, found->trigger, found->events},
                     found->shape,
                     timed ? moved / found->move_time : Vec<D>{},
                     found->is_character};
}

template <int D>
Result<std::uint64_t> Scene<D>::user_data(BodyId body) const {
  if (bodies().has_unit(body)) return bodies().units()->circle(body)->user_data;
  const Body<D>* found = bodies().find(body);
  if (found == nullptr) return stale_body;
  return found->user_data;
}

template <int D>
std::size_t Scene<D>::body_count() const {
  return bodies().count();
}

template <int D>
std::size_t Scene<D>::list_bodies(std::span<BodyId> list) const {
  std::size_t listed = 0;
  for (const Body<D>& body : bodies().slots()) {
    if (listed == list.size()) break;
    if (body.id) list[listed++] = body.id;
  }
  return body_count();
}

template <int D>
std::optional<Box<D>> Scene<D>::bounds() const {
  const DefaultFloatEnv float_env;
  if (body_count() == 0) return std::nullopt;
  Box<D> all = empty_box<D>();
  for (const Body<D>& body : bodies_->slots()) {
    if (body.id) all = merged(all, bodies_->proxy(body.id.index).bounds);
  }
  return all;
}

template <int D>
Events Scene<D>::collect_events() {
  const DefaultFloatEnv float_env;
  return bodies_ == nullptr ? Events{} : bodies_->events().collect(*bodies_);
}

// This takes in the members above. Those of other files are instantiated there, one by one.
#ifdef _MSC_VER
#pragma warning(disable : 4661)
#endif
template class Scene<2>;
template class Scene<3>;

}  // namespace surefoot
