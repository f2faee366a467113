// The public calls that change a scene or read a body back. They check what `Bodies` trusts.
#include <utility>

#include "base/errors.hpp"
#include "math/frame.hpp"
#include "scene/bodies.hpp"

namespace surefoot {

using namespace detail;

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
  if (const Error error = shape.error()) return error;
  const Result<Pose<D>> pose = checked(body.pose);
  if (!pose) return pose.error();
  BodyDef<D> def = body;
  def.pose = *pose;
  return bodies().add(shape, def);
}

template <int D>
Status Scene<D>::remove(BodyId body) {
  if (bodies().find(body) == nullptr) return stale_body;
  bodies_->remove(body);
  return {};
}

template <int D>
Status Scene<D>::move_body(BodyId body, const Pose<D>& pose, double dt) {
  const Body<D>* found = bodies().find(body);
  if (found == nullptr) return stale_body;
  if (found->driven) return invalid("a character is moved by `move`, not by `move_body`");
  if (!(dt >= 0 && in_range(dt))) return invalid("`dt` must be finite and not negative");
  const Result<Pose<D>> to = checked(pose);
  if (!to) return to.error();
  bodies_->move(body, *to, dt);
  return {};
}

template <int D>
Status Scene<D>::teleport_body(BodyId body, const Pose<D>& pose) {
  const Body<D>* found = bodies().find(body);
  if (found == nullptr) return stale_body;
  if (found->driven) return invalid("a character is placed by `teleport`, not by `teleport_body`");
  const Result<Pose<D>> to = checked(pose);
  if (!to) return to.error();
  bodies_->teleport(body, *to);
  return {};
}

template class Scene<2>;
template class Scene<3>;

}  // namespace surefoot
