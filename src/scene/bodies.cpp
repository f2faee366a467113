#include "scene/bodies.hpp"

#include "shapes/pieces.hpp"

namespace surefoot::detail {
namespace {

// All the space that a body passed through in its last move.
template <int D>
Box<D> reach(const Body<D>& body) {
  const Box<D> now = bounds(body.shape, body.pose);
  const Box<D> ends = merged(now, bounds(body.shape, body.previous_pose));
  // A turning point strays from the straight line between its ends by less than this.
  const double radius = norm(max(now.max - body.pose.position, body.pose.position - now.min));
  return inflated(ends,
                  radius * square(turn_chord(body.previous_pose.rotation, body.pose.rotation)) / 2);
}

}  // namespace

template <int D>
Result<BodyId> Bodies<D>::add(const Shape<D>& shape, const BodyDef<D>& def, bool driven) {
  // Made first, since `shape` may live in the array that is about to grow.
  Body<D> body = {.shape = shape,
                  .pose = def.pose,
                  .previous_pose = def.pose,
                  .id = {static_cast<std::uint32_t>(bodies_.size()), 1},
                  .layers = def.layers,
                  .user_data = def.user_data,
                  .driven = driven,
                  .trigger = def.trigger};
  if (free_.empty()) {
    if (bodies_.size() == max_bodies) {
      return Error{ErrorCode::too_large, "a world holds at most 100,000,000 bodies"};
    }
    bodies_.emplace_back();
  } else {
    body.id = free_.back();
    free_.pop_back();
  }
  const BodyId id = body.id;
  enter_tree(bodies_[id.index] = std::move(body));
  return id;
}

template <int D>
void Bodies<D>::remove(BodyId id) {
  leave_tree(bodies_[id.index]);
  bodies_[id.index] = {};
  // A slot that has run out of generations is never used again.
  if (++id.generation != 0) free_.push_back(id);
}

template <int D>
void Bodies<D>::move(BodyId id, const Pose<D>& pose, double dt) {
  Body<D>& body = bodies_[id.index];
  body.previous_pose = body.pose;
  body.pose = pose;
  body.move_time = dt;
  body.moved_at = ++clock_;
  if (DynamicTree<D>* tree = tree_of(body)) {
    tree->move(id.index, reach(body), largest(abs(pose.position - body.previous_pose.position)));
  }
}

template <int D>
void Bodies<D>::teleport(BodyId id, const Pose<D>& pose) {
  Body<D>& body = bodies_[id.index];
  body.previous_pose = body.pose = pose;
  body.move_time = 0;
  if (!body.driven) body.teleported_at = ++clock_;
  if (DynamicTree<D>* tree = tree_of(body)) tree->move(id.index, bounds(body.shape, pose), 0);
}

template <int D>
Result<BodyId> Bodies<D>::add_driven(const Shape<D>& shape, const BodyDef<D>& def) {
  return add(shape, def, true);
}

template <int D>
void Bodies<D>::change_driven(BodyId id, const Shape<D>& shape, std::uint32_t layers,
                              std::uint64_t user_data) {
  Body<D>& body = bodies_[id.index];
  leave_tree(body);
  body.shape = shape;
  body.layers = layers;
  body.user_data = user_data;
  enter_tree(body);
}

template <int D>
void Bodies<D>::drive(BodyId id, std::span<const Vec<D>> path) {
  if (path.empty()) return;
  Body<D>& body = bodies_[id.index];
  const double stride = largest(abs(path.back() - body.pose.position));
  body.previous_pose.position = body.pose.position = path.back();
  if (body.layers != 0) driven_.move(id.index, bounds(body.shape, body.pose), stride);
}

template <int D>
void Bodies<D>::teleport_driven(BodyId id, Vec<D> position) {
  teleport(id, {position, bodies_[id.index].pose.rotation});
}

template <int D>
DynamicTree<D>* Bodies<D>::tree_of(const Body<D>& body) {
  if (body.layers == 0) return nullptr;
  return body.driven ? &driven_ : body.trigger ? &triggers_ : &solids_;
}

template <int D>
void Bodies<D>::enter_tree(const Body<D>& body) {
  if (DynamicTree<D>* tree = tree_of(body)) tree->insert(body.id.index, reach(body));
  if (body.driven) driven_layers_ |= body.layers;
}

template <int D>
void Bodies<D>::leave_tree(const Body<D>& body) {
  if (DynamicTree<D>* tree = tree_of(body)) tree->remove(body.id.index);
}

template class Bodies<2>;
template class Bodies<3>;

}  // namespace surefoot::detail
