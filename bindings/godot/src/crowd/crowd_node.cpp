#include "crowd/crowd_node.hpp"

#include <cmath>

#include "crowd/multimesh.hpp"
#include "crowd/navigation.hpp"
#include "glue/classes.hpp"
#include "glue/log.hpp"

namespace surefoot::godot {
namespace {

template <int D>
constexpr Vec<D> first_heading = D == 2 ? unit_axis<D>(0) : -unit_axis<D>(D - 1);

template <int D>
std::vector<Crowd<D>*> crowds_of(const Space<D>& space) {
  std::vector<Crowd<D>*> crowds;
  for (Member<D>* member : space.members()) {
    if (auto* crowd = dynamic_cast<Crowd<D>*>(member)) crowds.push_back(crowd);
  }
  return crowds;
}

}  // namespace

template <int D>
void Crowd<D>::notify(std::int64_t what) {
  if (what == Base::notification_enter_tree && !gd::Engine::singleton().is_editor_hint()) {
    space_ = Space<D>::of(node);
    space_->join(*this);
    has_joined_ = true;
    node.set_physics_process_internal(true);
  } else if (what == Base::notification_exit_tree) {
    leave();
  } else if (what == Base::notification_internal_physics_process && auto_step && has_joined_) {
    const std::int64_t frame = gd::Engine::singleton().get_physics_frames();
    if (std::exchange(space_->crowd_frame, frame) != frame) step(current_delta(node));
  }
}

template <int D>
void Crowd<D>::leave() {
  if (!std::exchange(has_joined_, false)) return;
  space_->leave(*this);
  state_.forget_bodies();
  // The next crowd may be in another level.
  if constexpr (D == 3) {
    if (crowds_of(*space_).empty()) space_->world.set_nav_mesh({});
  }
}

template <int D>
Space<D>* Crowd<D>::ready_space() {
  if (!may_simulate(node) || !has_joined_) return nullptr;
  space_->prepare_query();
  return has_joined_ ? space_.get() : nullptr;
}

template <int D>
bool Crowd<D>::has_agent(std::int64_t index) const {
  if (index >= 0 && index < std::ssize(state_.positions)) return true;
  log_error(node, "there is no agent " + std::to_string(index) + ": it has " +
                      std::to_string(state_.positions.size()));
  return false;
}

template <int D>
void Crowd<D>::resize(std::size_t count) {
  state_.positions.resize(count);
  state_.velocities.resize(count);
  state_.wanted.resize(count);
  state_.headings.resize(count, first_heading<D>);
}

// Puts the agents that have only a position into the world. After an error it drops them all.
template <int D>
bool Crowd<D>::add_bodies() {
  const std::size_t first = state_.ids.size();
  if (first == 0) state_.navigates = settings.navigation;
  if (first == state_.positions.size()) return true;
  bool is_added = true;
  if constexpr (D == 3) is_added = !state_.navigates || prepare_navigation(*space_, node, settings);
  for (std::size_t i = first; is_added && i < state_.positions.size(); ++i) {
    const Result<Id> agent = agents().add(settings, state_.positions[i], this->id);
    is_added = succeeded(node, agent);
    if (is_added) state_.ids.push_back(*agent);
  }
  if (is_added) {
    agents().steer(std::span(state_.ids).subspan(first), std::span(state_.wanted).subspan(first));
    if (space_->world.contains(state_.standing_order.target)) {
      agents().give_order(std::span(state_.ids).subspan(first), state_.standing_order, false);
    }
    return true;
  }
  for (std::size_t i = first; i < state_.ids.size(); ++i) space_->world.remove(state_.ids[i]);
  state_.ids.resize(first);
  resize(first);
  return false;
}

template <int D>
void Crowd<D>::refresh() {
  add_bodies();
}

template <int D>
std::int64_t Crowd<D>::add_agents(std::span<const Vector<D>> positions) {
  if (ready_space() == nullptr) return -1;
  const std::int64_t first = std::ssize(state_.positions);
  state_.positions.insert(state_.positions.end(), positions.begin(), positions.end());
  resize(state_.positions.size());
  return add_bodies() ? first : -1;
}

template <int D>
void Crowd<D>::remove_agent(std::int64_t index) {
  if (ready_space() == nullptr || !has_agent(index)) return;
  space_->world.remove(state_.ids[index]);
  const auto replace_with_last = [&](auto&... lists) {
    ((lists[index] = lists.back(), lists.pop_back()), ...);
  };
  replace_with_last(state_.ids, state_.positions, state_.velocities, state_.wanted,
                    state_.headings);
}

template <int D>
void Crowd<D>::clear() {
  if (ready_space() == nullptr) return;
  for (const BodyId body : bodies()) space_->world.remove(body);
  state_ = {};
  show();
}

template <int D>
void Crowd<D>::teleport(std::int64_t index, Vector<D> position) {
  if (ready_space() == nullptr || !has_agent(index)) return;
  if (succeeded(node, agents().teleport(state_.ids[index], position)))
    state_.positions[index] = position;
}

template <int D>
void Crowd<D>::knock_back(std::int64_t index, Vector<D> velocity) {
  if (ready_space() == nullptr || !has_agent(index)) return;
  succeeded(node, agents().knock_back(state_.ids[index], velocity));
}

template <int D>
void Crowd<D>::set_wanted_velocity(std::int64_t index, Vector<D> velocity) {
  if (ready_space() == nullptr || !has_agent(index)) return;
  const Vec<D> wanted = velocity;
  if (succeeded(node, agents().steer({&state_.ids[index], 1}, {&wanted, 1})))
    state_.wanted[index] = wanted;
}

template <int D>
void Crowd<D>::set_wanted_velocities(const Packed<Vector<D>>& velocities) {
  if (ready_space() == nullptr) return;
  const std::span<const Vector<D>> given = velocities.read();
  if (given.size() != state_.ids.size()) {
    return log_error(node, "it has " + std::to_string(state_.ids.size()) + " agents, but got " +
                               std::to_string(given.size()) + " velocities");
  }
  std::vector<Vec<D>> wanted(given.begin(), given.end());
  if (succeeded(node, agents().steer(state_.ids, wanted))) state_.wanted = std::move(wanted);
}

template <int D>
auto Crowd<D>::chosen(const Indices& indices) -> std::optional<std::vector<Id>> {
  if (ready_space() == nullptr) return std::nullopt;
  if (indices.size() == 0) return state_.ids;
  std::vector<Id> ids;
  for (const std::int32_t index : indices.read()) {
    if (!has_agent(index)) return std::nullopt;
    ids.push_back(state_.ids[index]);
  }
  return ids;
}

template <int D>
void Crowd<D>::send_to(Vector<D> goal, const Indices& indices, double reach, bool queues) {
  if (const auto ids = chosen(indices)) {
    const Order<D> order = {.goal = goal, .speed = settings.speed, .reach = reach};
    if (succeeded(node, agents().give_order(*ids, order, queues)) && indices.size() == 0) {
      state_.standing_order = {};
    }
  }
}

template <int D>
void Crowd<D>::follow(const Variant& target, const Indices& indices, double reach) {
  const auto ids = chosen(indices);
  if (!ids) return;
  const auto spatial = object_in(target).as<gd::Spatial<D>>();
  if (!spatial.is_inside_tree()) {
    return log_error(node, std::string("follow needs a ") + gd::Spatial<D>::class_name +
                               " that is in the scene tree");
  }
  const Result<BodyId> marker = state_.targets.marker_of(*space_, spatial, settings.radius / 8);
  if (!succeeded(node, marker)) return;
  const Order<D> order = {.target = *marker, .speed = settings.speed, .reach = reach};
  if (succeeded(node, agents().give_order(*ids, order, false)) && indices.size() == 0) {
    state_.standing_order = order;
  }
}

template <int D>
void Crowd<D>::stop(const Indices& indices) {
  const auto ids = chosen(indices);
  if (!ids) return;
  agents().stop(*ids);
  if (indices.size() == 0) {
    std::ranges::fill(state_.wanted, Vec<D>{});
    state_.standing_order = {};
  }
  for (const std::int32_t index : indices.read()) state_.wanted[index] = {};
}

template <int D>
Executor Crowd<D>::executor() {
  if (threads == 1) return {};
  if (!pool_ || pool_->threads() != threads) pool_ = std::make_unique<ThreadPool>(threads);
  return *pool_;
}

template <int D>
void Crowd<D>::step(double dt) {
  if (!may_simulate(node) || !has_joined_ || dt == 0) return;
  if (!(dt > 0 && dt <= 10'000)) return log_error(node, "delta must be from 0 to 10,000 seconds");
  const std::shared_ptr<Space<D>> space = space_;  // A signal's receiver may free this node.
  space->prepare_move(*this, dt);
  const std::vector<Crowd*> crowds = crowds_of(*space);
  for (Crowd* crowd : crowds) {
    crowd->begin_step();
    const State& own = crowd->state_;
    succeeded(crowd->node, crowd->agents().step_own(own.ids, own.wanted, dt, executor()));
  }
  succeeded(node, agents().step_shared(dt, executor()));
  for (Crowd* crowd : crowds) crowd->read_step(dt);

  const std::span<const Arrival> latest = space->world.arrivals();
  for (const Arrival& arrival : std::vector(latest.begin(), latest.end())) {
    const Member<D>* crowd = space->find_member(arrival.unit_data);
    const std::int64_t index = crowd != nullptr ? crowd->agent_index(arrival.unit) : -1;
    if (index < 0) continue;
    const Variant arguments[] = {StringName("agent_arrived"), index, arrival.reached};
    Variant(object_of(arrival.unit_data)).call("emit_signal", arguments);
  }
}

// The mesh is baked no sooner, so that a parent's `_ready` may still build the level.
template <int D>
void Crowd<D>::begin_step() {
  state_.targets.move_markers(*space_);
  if constexpr (D == 3) {
    if (state_.navigates && !state_.ids.empty() && !std::exchange(state_.has_stepped, true)) {
      provide_navigation(*space_, node, settings);
    }
  }
}

template <int D>
void Crowd<D>::read_step(double dt) {
  state_.velocities = state_.positions;
  agents().read_positions(state_.ids, state_.positions);
  // An agent that is only jostled keeps its heading.
  const double least_speed = settings.radius;
  for (std::size_t i = 0; i < state_.ids.size(); ++i) {
    Vec<D> along = state_.velocities[i] = (state_.positions[i] - state_.velocities[i]) / dt;
    if constexpr (D == 3) along.y = 0;
    const double speed = std::sqrt(dot(along, along));
    if (!face_forward) state_.headings[i] = first_heading<D>;
    if (face_forward && speed > least_speed) state_.headings[i] = along / speed;
  }
  show();
}

template <int D>
void Crowd<D>::show() const {
  fill_multimesh<D>(node, state_.positions, state_.headings, mesh_offset);
}

template <int D>
std::vector<BodyId> Crowd<D>::bodies() const {
  std::vector<BodyId> all(state_.ids.begin(), state_.ids.end());
  state_.targets.append_bodies(all);
  return all;
}

template <int D>
std::int64_t Crowd<D>::agent_index(BodyId body) const {
  const auto found = std::find(state_.ids.begin(), state_.ids.end(), body);
  return found != state_.ids.end() ? found - state_.ids.begin() : -1;
}

template <int D>
void Crowd<D>::restore(const std::any& saved) {
  if (const State* before = std::any_cast<State>(&saved)) {
    state_ = *before;
    show();
  } else {
    state_.forget_bodies();
  }
}

template class Crowd<2>;
template class Crowd<3>;

}  // namespace surefoot::godot
