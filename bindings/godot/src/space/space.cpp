#include "space/space.hpp"

#include <unordered_set>

namespace surefoot::godot {

double current_delta(gd::Node node) {
  return gd::Engine::singleton().is_in_physics_frame() ? node.get_physics_process_delta_time()
                                                       : node.get_process_delta_time();
}

template <int D>
std::shared_ptr<Space<D>> Space<D>::of(gd::Node node) {
  static std::unordered_map<ObjectId, std::weak_ptr<Space>> spaces;
  std::erase_if(spaces, [](const auto& each) { return each.second.expired(); });
  std::weak_ptr<Space>& known = spaces[world_of<D>(node)];
  std::shared_ptr<Space> space = known.lock();
  if (!space) known = space = std::make_shared<Space>(node);
  return space;
}

template <int D>
Space<D>::Space(gd::Node node)
    : mirror(world, node, [this](ObjectId id) { return members_.contains(id); }),
      dt_(node.get_physics_process_delta_time()) {
  mirror.on_change = [this](const MirroredNode<D>& changed) {
    const ObjectId id = changed.source().id;
    if (const auto body = object_of(id).as<gd::PhysicsBody<D>>()) {
      exceptions.set(id, body.get_collision_exceptions());
    }
  };
}

template <int D>
void Space<D>::join(Member<D>& member) {
  members_.emplace(member.id, &member);
  order_.push_back(&member);
  newcomers_.push_back(member.id);
}

template <int D>
void Space<D>::leave(Member<D>& member) {
  for (const BodyId body : member.bodies()) world.remove(body);
  members_.erase(member.id);
  std::erase(order_, &member);
  last_mover_ = nullptr;
  std::erase(newcomers_, member.id);
  if (leader_ == member.id) leader_ = 0;
}

template <int D>
Member<D>* Space<D>::find_member(ObjectId id) const {
  const auto found = members_.find(id);
  return found != members_.end() ? found->second : nullptr;
}

template <int D>
bool Space<D>::begins_frame() {
  const auto engine = gd::Engine::singleton();
  const std::int64_t frame = engine.is_in_physics_frame() ? 2 * engine.get_physics_frames()
                                                          : 2 * engine.get_process_frames() + 1;
  if (std::exchange(frame_, frame) == frame) return false;
  leader_ = 0;
  return true;
}

template <int D>
void Space<D>::add_newcomers() {
  mirror.add_newcomers(tick_);
  if (newcomers_.empty()) return;
  for (const ObjectId id : std::exchange(newcomers_, {})) {
    if (Member<D>* member = find_member(id)) member->refresh();
  }
}

template <int D>
void Space<D>::update(bool refreshes_all_members) {
  mirror.update(tick_, dt_, [this] {
    std::vector<Box<D>> regions;
    for (const Member<D>* member : order_) {
      if (const auto region = member->reach()) regions.push_back(*region);
    }
    return regions;
  });
  // A member that keeps moving refreshes itself.
  for (std::size_t i = 0; i < order_.size();
       ++i) {  // NOLINT(modernize-loop-convert): a script may change the list.
    if (refreshes_all_members || order_[i]->last_tick + 1 < tick_) order_[i]->refresh();
  }
}

template <int D>
void Space<D>::prepare_move(Member<D>& mover, double dt) {
  begins_frame();
  const bool begins_tick = leader_ == 0 || leader_ == mover.id;
  if (begins_tick) ++tick_;
  mover.last_tick = tick_;
  add_newcomers();
  if (!begins_tick) return;
  leader_ = mover.id;
  dt_ = dt;
  update(false);
}

template <int D>
void Space<D>::prepare_query() {
  const bool is_first = begins_frame();
  add_newcomers();
  if (is_first) update(true);
}

template <int D>
void Space<D>::update_everything() {
  add_newcomers();
  mirror.update_everything(tick_, dt_);
  update(true);
}

template <int D>
void Space<D>::set_solid(ObjectId node, bool is_solid) {
  if (const MirroredNode<D>* mirrored = mirror.find(node)) mirrored->set_solid(world, is_solid);
  if (Member<D>* member = find_member(node)) member->set_solid(is_solid);
}

template <int D>
void Space<D>::save(SavedSpace<D>& saved) {
  add_newcomers();
  update(true);
  world.save(saved.world);
  saved.nodes = mirror.nodes();
  saved.tick = tick_;
  for (const Member<D>* member : order_) {
    saved.members.push_back({member->id, member->bodies(), member->save()});
  }
}

template <int D>
void Space<D>::restore(const SavedSpace<D>& saved) {
  world.restore(saved.world);
  tick_ = saved.tick;
  leader_ = 0;
  mirror.restore(saved.nodes, tick_);
  std::unordered_set<ObjectId> restored;
  for (const auto& each : saved.members) {
    if (Member<D>* member = find_member(each.id)) {
      member->last_tick = 0;
      member->restore(each.state);
      restored.insert(each.id);
    } else {
      for (const BodyId body : each.bodies) world.remove(body);
    }
  }
  for (Member<D>* member : order_) {
    if (restored.contains(member->id)) continue;
    member->last_tick = 0;
    member->restore({});
    newcomers_.push_back(member->id);
  }
}

template class Space<2>;
template class Space<3>;

}  // namespace surefoot::godot
