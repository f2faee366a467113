// The navigation mesh and the agents in a stored snapshot.
#include "navigation/agents.hpp"

namespace surefoot::detail::nav {
namespace {

constexpr auto order_fields = [](auto& bytes, auto& order) {
  bytes(order.goal, order.target, order.speed, order.reach, order.user_data);
};
constexpr auto destination_fields = [](auto& bytes, auto& d) {
  bytes(d.group, d.target, d.goal, d.spot.point, d.spot.polygon, d.version, d.age, d.arrived,
        d.position);
};
constexpr auto arrival_fields = [](auto& bytes, auto& a) {
  bytes(a.unit, a.target, a.unit_data, a.order_data, a.orders_left, a.reached);
};
constexpr auto agent_fields = [](auto& bytes, auto& a) {
  bytes(a.id.index, a.id.generation, a.position, a.grounded, a.place.point, a.place.polygon, a.gait,
        a.destination, a.group);
  order_fields(bytes, a.order);
  bytes(a.paused, a.has_reported, a.wanted, a.has_way, a.way_version, a.corridor.count);
  for (Index i = 0; i < a.corridor.count && i < Corridor::capacity; ++i) {
    bytes(a.corridor.crossings[i]);
  }
  bytes(a.corridor.is_whole, a.corridor.reaches_goal, a.corridor.end, a.beyond_corridor, a.aim,
        a.beyond_aim, a.aim_left, a.remaining, a.least_remaining, a.stall, a.circling, a.step,
        a.held, a.detour, a.detours, a.failed_links, a.link.from, a.link.to, a.link.kind,
        a.link.cost, a.link.user_data, a.link_time, a.input.velocity, a.input.jump_height,
        a.input.mode);
};

// In bytes, and less than any of these records takes.
constexpr std::size_t min_record_size = 32, min_agent_size = 256;

// Costs and waits may exceed a coordinate's range.
bool is_moderate(double number) { return abs(number) <= 1e100; }

// `graph` is null if the indices into it are not going to be used.
bool is_valid(const Graph* graph, const Place& place) {
  return in_range(place.point) &&
         (graph == nullptr || !place ||
          (place.polygon < graph->polygons.size() && graph->polygons[place.polygon].is_open()));
}

bool is_valid(const Graph* graph, const Agent& a, std::span<const Destination> destinations) {
  bool valid = a.gait <= Gait::on_link && a.input.mode <= MoveMode::slide &&
               is_valid(graph, a.place) && a.corridor.count <= Corridor::capacity &&
               !check_link(a.link) && !check_order(a.order) && a.least_remaining >= 0 &&
               a.link_time >= 0 &&
               (a.destination == none ||
                (a.destination < destinations.size() && destinations[a.destination].group != 0));
  for (const Vec3 point :
       {a.position, a.corridor.end, at_height(a.aim, 0), at_height(a.wanted, 0)}) {
    valid = valid && in_range(point);
  }
  for (const double number : {a.beyond_corridor, a.beyond_aim, a.remaining, a.stall, a.circling,
                              a.step.x, a.step.y, a.held, a.detour, a.link_time}) {
    valid = valid && is_moderate(number);
  }
  for (Index i = 0; valid && graph != nullptr && i < a.corridor.count; ++i) {
    valid = a.corridor.crossings[i] < graph->crossings.size();
  }
  for (const Order3& order : a.queue) valid = valid && !check_order(order);
  return valid;
}

}  // namespace

void Agents::write(ByteWriter& out) const {
  Array<std::byte> mesh(state.mesh.store({}));
  state.mesh.store(mesh);
  out(std::uint64_t{mesh.size()});
  out.put(mesh.data(), mesh.size());
  out(state.graph && state.graph == Access::graph(state.mesh), state.last_group);
  out.count(state.destinations.size());
  for (const Destination& destination : state.destinations) destination_fields(out, destination);
  out.count(state.agents.size());
  for (const Agent& agent : state.agents) {
    agent_fields(out, agent);
    out.count(agent.queue.size());
    for (const Order3& order : agent.queue) order_fields(out, order);
  }
  out.count(state.arrivals.size());
  for (const Arrival& arrival : state.arrivals) arrival_fields(out, arrival);
}

AnyAgents* Agents::read(ByteReader& in, std::size_t slots) const {
  auto* made = create<Agents>();
  AgentState& loaded = made->state;
  const std::span<const std::byte> mesh_bytes = in.take(in.next<std::uint64_t>());
  if (!in) return made;
  const Result<NavMesh> mesh = load_nav_mesh(mesh_bytes);
  if (!in.fail(mesh.error())) return made;
  loaded.mesh = *mesh;
  if (in.next<bool>()) loaded.graph = Access::graph(loaded.mesh);
  in(loaded.last_group);
  loaded.destinations.resize(in.count(min_record_size));
  for (Destination& d : loaded.destinations) {
    destination_fields(in, d);
    in.require(in_range(d.goal) && in_range(d.position) && is_moderate(d.age) &&
                   is_valid(loaded.graph.get(), d.spot),
               "a destination of agents is out of range");
  }
  loaded.agents.resize(in.count(min_agent_size));
  for (Agent& agent : loaded.agents) {
    agent_fields(in, agent);
    agent.queue.resize(in.count(min_record_size));
    for (Order3& order : agent.queue) order_fields(in, order);
    in.require(agent.id.index < slots && is_valid(loaded.graph.get(), agent, loaded.destinations),
               "an agent is out of range");
  }
  loaded.arrivals.resize(in.count(min_record_size));
  for (Arrival& arrival : loaded.arrivals) arrival_fields(in, arrival);
  return made;
}

}  // namespace surefoot::detail::nav
