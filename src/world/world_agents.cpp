// The public calls for agents, and the parts of their step that read and move their characters.
#include <surefoot/nav_mesh.hpp>
#include <surefoot/world3.hpp>

#include "base/errors.hpp"
#include "base/float_env.hpp"

#include "math/box.hpp"
#include "navigation/agents.hpp"
#include "scene/bodies.hpp"

namespace surefoot {
namespace detail::nav {
namespace {

constexpr Error stale_agent = {ErrorCode::stale_handle,
                               "the agent is null, has been removed, or is not an agent"};
constexpr Error no_nav_mesh = {ErrorCode::invalid_argument,
                               "the world has no navigation mesh: see set_nav_mesh"};
// Links are proved at this tick rate and above.
constexpr double max_substep_seconds = 1.0 / 30;
constexpr double max_agent_substeps = 64, min_step_seconds = 1e-6, max_step_seconds = 10'000;

Agents& made(AnyAgents*& agents) {
  if (agents == nullptr) agents = create<Agents>();
  return static_cast<Agents&>(*agents);
}

Agent* find_agent(const World3& world, AnyAgents* agents, BodyId id) {
  return agents != nullptr && world.contains(id) ? static_cast<Agents*>(agents)->find(id) : nullptr;
}

Error check_agents(const World3& world, AnyAgents* agents, std::span<const CharacterId> ids) {
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (find_agent(world, agents, ids[i]) == nullptr) return at_index(stale_agent, i);
  }
  return {};
}

Error hand_out(const World3& world, AnyAgents* any, std::span<const CharacterId> ids, Order3 order,
               std::span<const double> speeds, bool queues) {
  const DefaultFloatEnv float_env;
  if (!speeds.empty() && speeds.size() != ids.size()) return unequal_lengths();
  if (const Error error = check_order(order)) return error;
  if (order.target && !world.contains(order.target)) {
    return {ErrorCode::stale_handle, "the order's target has been removed"};
  }
  if (const Error error = check_agents(world, any, ids)) return error;
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    if (const Error error = check_order({.speed = speeds[i]})) return at_index(error, i);
  }
  for (std::size_t i = 0; i < ids.size(); ++i) {
    Agents& agents = made(any);
    Agent& agent = *agents.find(ids[i]);
    if (!speeds.empty()) order.speed = speeds[i];
    if (queues && agent.destination != none) {
      agent.queue.push_back(order);
      continue;
    }
    agent.queue.clear();
    agent.paused = false;
    agents.start_order(agent, order);
    agents.state.destinations[agent.destination].arrived = 0;
  }
  return {};
}

void find_target(const World3& world, Destination& destination) {
  destination.is_lost = !world.contains(destination.target);
  destination.moved = 0;
  if (destination.is_lost) return;
  const BodyInfo3 body = *world.body_info(destination.target);
  const Box3 bounds = body.shape.placed(body.pose).bounds();
  const Vec3 limit = splat<3>(max_coordinate);
  const Vec3 position = min(max(at_height(flat(center(bounds)), bounds.min.y), -limit), limit);
  destination.moved = norm(position - std::exchange(destination.position, position));
  destination.half_size = half_size(bounds);
  destination.radius = 0;
  if (body.character &&
      world.settings(CharacterId{destination.target})->shape != CharacterShape3::box) {
    destination.radius = destination.half_size.x;
    destination.half_size.x = destination.half_size.z = 0;
  }
}

void carry_out(World3& world, Agents& agents, Agent& agent, Request request) {
  if (request == Request::teleport) {
    world.teleport(agent.id, agent.link.to);
    return;
  }
  const bool ends = request != Request::report;
  agents.state.arrivals.push_back(
      {.unit = agent.id,
       .target = agent.order.target,
       .unit_data = *world.user_data(agent.id),
       .order_data = agent.order.user_data,
       .orders_left = static_cast<std::uint32_t>(agent.queue.size()) + (ends ? 0 : 1),
       .reached = request != Request::give_up});
  if (!ends) return;
  // One that goes on to a waypoint takes up no room.
  if (agent.queue.empty()) ++agents.state.destinations[agent.destination].arrived;
  agents.end_order(agent);
}

Status run_substep(World3& world, Agents& agents, double dt, const Executor& executor) {
  for (Destination& destination : agents.state.destinations) {
    if (destination.target) find_target(world, destination);
  }
  agents.update_destinations(dt);
  agents.steer_all(dt, executor, [&](const Substep& now, Agent& agent) {
    const Result<CharacterState3> state = world.state(agent.id);
    observe(now, agent, state->position, state->grounded,
            [&] { return static_cast<bool>(world.wall_beside(agent.id, now.def().radius / 4)); });
  });
  for (std::size_t i = 0; i < agents.requests.size(); ++i) {
    if (agents.requests[i] == Request::nothing) continue;
    carry_out(world, agents, agents.state.agents[i], agents.requests[i]);
  }
  return world.move(agents.ids, agents.inputs, dt, executor);
}

}  // namespace
}  // namespace detail::nav

namespace nav = detail::nav;

void World3::set_nav_mesh(const NavMesh& mesh) { nav_mesh() = mesh; }

NavMesh& World3::nav_mesh() { return nav::made(navigation()).state.mesh; }

const NavMesh& World3::nav_mesh() const {
  static const NavMesh empty;
  return navigation() != nullptr ? static_cast<const nav::Agents*>(navigation())->state.mesh
                                 : empty;
}

Result<CharacterId> World3::add_agent(const AgentDef& def) {
  if (!nav::Access::graph(nav_mesh())) return nav::no_nav_mesh;
  CharacterDef3 character = nav_mesh().settings().character;
  character.position = def.position;
  character.layers = def.layers;
  character.mask = def.mask;
  character.user_data = def.user_data;
  // The mesh does not keep this, and the default is for metres.
  character.ground_friction = detail::in_default_float_env([&] {
    return character.gravity * (CharacterDef3().ground_friction / CharacterDef3().gravity);
  });
  const Result<CharacterId> id = add_character(character);
  if (id) nav::made(navigation()).add(*id, def.position);
  return id;
}

Result<AgentInfo> World3::agent(CharacterId agent) const {
  const nav::Agent* found = nav::find_agent(*this, navigation(), agent);
  if (found == nullptr) return nav::stale_agent;
  const bool on_link = found->gait == nav::Gait::on_link;
  return AgentInfo{nav::at_height(found->wanted, 0), found->input, found->remaining, on_link,
                   on_link ? found->link : NavLink()};
}

Status World3::set_wanted_velocity(CharacterId agent, Vec3 velocity) {
  nav::Agent* found = nav::find_agent(*this, navigation(), agent);
  if (found == nullptr) return nav::stale_agent;
  if (!detail::in_range(velocity))
    return detail::invalid("velocity must be finite and within 1e12");
  found->wanted = nav::flat(velocity);
  return {};
}

Status World3::give_order(std::span<const CharacterId> agents, const Order3& order,
                          std::span<const double> speeds) {
  return nav::hand_out(*this, navigation(), agents, order, speeds, false);
}

Status World3::queue_order(std::span<const CharacterId> agents, const Order3& order,
                           std::span<const double> speeds) {
  return nav::hand_out(*this, navigation(), agents, order, speeds, true);
}

Status World3::cancel_orders(std::span<const CharacterId> agents) {
  if (const Error error = nav::check_agents(*this, navigation(), agents)) return error;
  for (const CharacterId id : agents) {
    nav::Agent& agent = *nav::made(navigation()).find(id);
    agent.queue.clear();
    agent.paused = false;
    agent.group = 0;
    nav::made(navigation()).end_order(agent);
  }
  return {};
}

Status World3::pause_orders(std::span<const CharacterId> agents, bool paused) {
  if (const Error error = nav::check_agents(*this, navigation(), agents)) return error;
  for (const CharacterId id : agents) {
    nav::Agent& agent = *nav::made(navigation()).find(id);
    if (agent.destination == nav::none || agent.paused == paused) continue;
    agent.paused = paused;
    agent.wanted = {};
    nav::begin_order(agent);
  }
  return {};
}

Result<std::size_t> World3::list_orders(CharacterId agent, std::span<OrderInfo3> list) const {
  const nav::Agent* found = nav::find_agent(*this, navigation(), agent);
  if (found == nullptr) return nav::stale_agent;
  const std::size_t count = found->destination == nav::none ? 0 : 1 + found->queue.size();
  for (std::size_t i = 0; i < count && i < list.size(); ++i) {
    const Order3& order = i == 0 ? found->order : found->queue[i - 1];
    list[i] = {order, order.goal, found->paused};
  }
  return count;
}

std::span<const Arrival> World3::arrivals() const {
  if (navigation() == nullptr) return {};
  return static_cast<const nav::Agents*>(navigation())->state.arrivals;
}

std::size_t World3::list_agents(std::span<CharacterId> list) const {
  if (navigation() == nullptr) return 0;
  std::size_t count = 0;
  for (const CharacterId id : static_cast<const nav::Agents*>(navigation())->ids) {
    if (!contains(id)) continue;
    if (count < list.size()) list[count] = id;
    ++count;
  }
  return count;
}

Status World3::step_agents(double dt, const Executor& executor) {
  const detail::DefaultFloatEnv float_env;
  if (!(dt >= 0 && dt <= nav::max_step_seconds))
    return detail::invalid("dt must be from 0 to 10,000");
  if (navigation() == nullptr || navigation()->is_empty()) return {};
  nav::Agents& agents = nav::made(navigation());
  nav::AgentState& state = agents.state;
  if (!nav::Access::graph(state.mesh)) return nav::no_nav_mesh;
  state.arrivals.clear();
  if (dt < nav::min_step_seconds) return {};

  double speed = 0;
  erase_if(state.agents, [&](const nav::Agent& agent) {
    const double own = agent.obeys() ? agent.order.speed : detail::norm(agent.wanted);
    const detail::Body<3>* body = std::as_const(*this).bodies().find(agent.id);
    if (body == nullptr || !body->is_character) return true;
    speed = detail::max(speed, own);
    return false;
  });
  if (state.agents.size() != agents.ids.size()) agents.index_agents();

  const double longest = state.mesh.settings().character.radius * nav::agent_look_ahead / 2;
  const double needed = detail::max(speed * dt / longest, dt / nav::max_substep_seconds);
  const auto count =
      static_cast<int>(detail::clamp(std::ceil(needed - 1e-6), 1, nav::max_agent_substeps));
  for (int i = 0; i < count; ++i) {
    if (const Status status = nav::run_substep(*this, agents, dt / count, executor); !status) {
      return status;
    }
  }
  return {};
}

}  // namespace surefoot
