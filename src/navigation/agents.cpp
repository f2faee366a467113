// The agents' orders and destinations, and the order of a substep's stages.
#include "navigation/agents.hpp"

#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "base/prefetch.hpp"

namespace surefoot::detail::nav {
namespace {

// From this many agents, one search of the whole mesh serves them all.
constexpr Index min_field_users = 8;
// The ways to a target are found again when it enters another polygon or has gone this many radii,
// but at most this often, in seconds.
constexpr double target_drift = 10, min_way_age = 0.25;
constexpr std::size_t agents_per_job = 128;
// A large horde does not fit in the cache, so each stage asks for its data this many agents ahead.
constexpr std::size_t prefetch_lead = 6;

// For the agents after `agent`, each step from the record to the polygon's edges in turn.
void prefetch_floor(const Graph& graph, const Agent* agent) {
  prefetch(&agent[prefetch_lead], sizeof(Agent));
  if (const Place& place = agent[3].place)
    prefetch(&graph.polygons[place.polygon], sizeof(Polygon));
  if (const Place& place = agent[1].place) {
    const Polygon& polygon = graph.polygons[place.polygon];
    prefetch(&graph.edges[polygon.first_edge], polygon.edge_count * sizeof(Edge));
    prefetch(&graph.base->sources[polygon.origin], sizeof(Box3));
  }
}

Disc disc_of(const Agent& agent, Index index) {
  const bool has_way = agent.gait >= Gait::walking && !agent.is_crossing();
  return {.position = flat(agent.position),
          .course = unit_or(agent.wanted, {}),
          .y = agent.position.y,
          .rank = has_way               ? agent.remaining
                  : agent.is_crossing() ? -1
                                        : (agent.gait == Gait::idle ? infinity : unlimited),
          .agent = index,
          .group = agent.group,
          .gait = agent.gait};
}

bool has_link(const Graph& graph, const NavLink& link) {
  for (const NavLink& open : graph.links) {
    if (open.from == link.from && open.to == link.to && open.kind == link.kind) return true;
  }
  return false;
}

void follow_target(const Graph& graph, Destination& destination) {
  if (destination.spot && destination.moved == 0 && destination.goal == destination.position)
    return;
  const Place place = nearest_place(graph.floor(), destination.position);
  const double drift = norm(destination.position - destination.goal);
  const bool is_near = place.polygon == destination.spot.polygon;
  if (is_near) destination.spot = place;
  const double radius = graph.settings().character.radius;
  // A target that is off the mesh has its own nearest places, which move with it.
  const bool is_on_mesh = is_at(graph.settings(), place, destination.position) &&
                          is_at(graph.settings(), destination.spot, destination.goal);
  if (is_near && drift < (is_on_mesh ? target_drift : 1) * radius) return;
  if (destination.spot && destination.age < min_way_age) return;
  destination.goal = destination.position;
  destination.spot = place;
  destination.age = 0;
  destination.field = nullptr;
  ++destination.version;
}

}  // namespace

Error check_order(const Order3& order) {
  if (!in_range(order.goal)) return invalid("an order's goal must be finite and within 1e12");
  if (!(order.speed > 0 && in_range(order.speed))) {
    return invalid("an order's speed must be above 0 and within 1e12");
  }
  return is_size(order.reach) ? Error{} : invalid("an order's reach must be from 0 to 1e12");
}

void Agents::destroy_self() { destroy(this); }

void Agents::copy_to(AnyAgents*& other) const {
  if (other == nullptr) other = create<Agents>();
  auto& copy = static_cast<Agents&>(*other);
  copy.state = state;
  copy.index_agents();
}

void Agents::clear() {
  state = {};
  index_agents();
}

bool Agents::is_empty() const { return !Access::graph(state.mesh) && state.agents.empty(); }

void Agents::index_agents() {
  ids.clear();
  agent_of_slot_.clear();
  for (const Agent& agent : state.agents) {
    if (agent_of_slot_.size() <= agent.id.index) agent_of_slot_.resize(agent.id.index + 1, none);
    agent_of_slot_[agent.id.index] = static_cast<Index>(ids.size());
    ids.push_back(agent.id);
  }
}

void Agents::add(CharacterId id, Vec3 position) {
  if (agent_of_slot_.size() <= id.index) agent_of_slot_.resize(id.index + 1, none);
  agent_of_slot_[id.index] = static_cast<Index>(ids.size());
  ids.push_back(id);
  Agent& agent = state.agents.emplace_back();
  agent.id = id;
  agent.position = position;
}

Agent* Agents::find(BodyId id) {
  const Index index = id.index < agent_of_slot_.size() ? agent_of_slot_[id.index] : none;
  return index != none && state.agents[index].id == id ? &state.agents[index] : nullptr;
}

Index Agents::destination_for(const Order3& order) {
  Array<Destination>& all = state.destinations;
  auto free = static_cast<Index>(all.size());
  for (Index i = free; i-- > 0;) {
    if (all[i].group == 0) {
      free = i;
    } else if (all[i].target == order.target && (order.target || all[i].goal == order.goal)) {
      return i;
    }
  }
  if (free == all.size()) all.emplace_back();
  if (++state.last_group == 0) ++state.last_group;
  all[free].group = state.last_group;
  all[free].target = order.target;
  if (!order.target) all[free].goal = all[free].position = order.goal;
  return free;
}

void Agents::start_order(Agent& agent, const Order3& order) {
  const Index destination = destination_for(order);
  // An order that is given again at every step keeps its way and its waits.
  if (destination != agent.destination) begin_order(agent);
  agent.destination = destination;
  agent.group = state.destinations[destination].group;
  agent.order = order;
}

void Agents::end_order(Agent& agent) {
  agent.destination = none;
  agent.wanted = {};
  begin_order(agent);
  if (agent.queue.empty()) return;
  start_order(agent, agent.queue.front());
  agent.queue.erase(agent.queue.begin());
}

void Agents::adopt_graph() {
  state.graph = Access::graph(state.mesh);
  for (Destination& destination : state.destinations) {
    destination.spot = {};
    destination.field = nullptr;
  }
  for (Agent& agent : state.agents) {
    agent.place = {};
    agent.corridor = {};
    agent.has_way = false;
    // A jump or a climb that has begun is finished.
    const bool may_stop = agent.gait == Gait::approaching_link ||
                          (agent.gait == Gait::on_link && agent.link.kind == NavLinkKind::custom);
    if (may_stop && !has_link(*state.graph, agent.link)) leave_link(agent);
  }
}

void Agents::update_destinations(double dt) {
  if (state.graph != Access::graph(state.mesh)) adopt_graph();
  for (Destination& destination : state.destinations) destination.users = 0;
  for (const Agent& agent : state.agents) {
    if (agent.destination != none) ++state.destinations[agent.destination].users;
  }
  for (Destination& destination : state.destinations) {
    if (destination.users == 0) {
      if (destination.group != 0) destination = {};
      continue;
    }
    destination.age += dt;
    if (destination.target) {
      follow_target(*state.graph, destination);
    } else if (!destination.spot) {
      destination.spot = nearest_place(state.graph->floor(), destination.goal);
    }
    if (destination.users < min_field_users) {
      destination.field = nullptr;
    } else if (!destination.field) {
      destination.field = share<Field>(state.graph, destination.goal);
    }
  }
}

void Agents::steer_all(double dt, const Executor& executor,
                       FunctionRef<void(const Substep&, Agent&)> observe_agent) {
  Array<Agent>& agents = state.agents;
  const Substep now = {*state.graph, state.destinations, dt};
  inputs.resize(agents.size());
  requests.resize(agents.size());
  discs_.resize(agents.size());
  parallel_for_ranges(executor, agents.size(), agents_per_job,
                      [&](std::size_t first, std::size_t end) {
                        for (std::size_t i = first; i < end; ++i) {
                          // Those beyond the end may be changing on another thread.
                          if (i + prefetch_lead < end) prefetch_floor(now.graph, &agents[i]);
                          observe_agent(now, agents[i]);
                          requests[i] = steer(now, agents[i], nullptr);
                          discs_[i] = disc_of(agents[i], static_cast<Index>(i));
                        }
                      });
  for (Index i = 0; i < agents.size(); ++i) {
    if (requests[i] != Request::search) continue;
    requests[i] = steer(now, agents[i], &search_);
    discs_[i] = disc_of(agents[i], i);
  }
  grid_.sort(discs_, (2 + agent_look_ahead) * now.def().radius);
  const std::span<const Disc> discs = grid_.discs();
  parallel_for(executor, agents.size(), agents_per_job, [&](std::size_t k) {
    if (k + prefetch_lead < discs.size()) {
      const Index later = discs[k + prefetch_lead].agent;
      prefetch(&agents[later], sizeof(Agent));
      prefetch(&inputs[later], sizeof(CharacterInput3));
    }
    const Index i = discs[k].agent;
    const Request request = avoid(now, grid_, discs[k], agents[i]);
    inputs[i] = agents[i].input;
    if (requests[i] == Request::nothing) requests[i] = request;
  });
}

}  // namespace surefoot::detail::nav
