/// The 3D world. It is right-handed, and Y is up unless a character is told otherwise.
#pragma once

#include <surefoot/agents.hpp>
#include <surefoot/world.hpp>

namespace surefoot {

class NavMesh;

/// Bodies, queries and events (see `Scene`), characters (see `World`) and agents in space.
class World3 : public World<3> {
 public:
  /// Gives the world the mesh that its agents walk on; see <surefoot/nav_mesh.hpp>.
  void set_nav_mesh(const NavMesh& mesh);
  /// That mesh. Agents see each change to it in their next step, and snapshots hold it.
  NavMesh& nav_mesh();
  [[nodiscard]] const NavMesh& nav_mesh() const;

  /// Adds an agent. It is a character, which `step_agents` moves and `remove` takes out again.
  Result<CharacterId> add_agent(const AgentDef& def);
  /// What an agent is doing.
  [[nodiscard]] Result<AgentInfo> agent(CharacterId agent) const;
  /// Steers an agent that has no order, is paused, or is on a custom link. It lasts until it is set
  /// again, and its Y is ignored. The agent still avoids the others.
  Status set_wanted_velocity(CharacterId agent, Vec3 velocity);
  /// How many agents there are; and the first of them, in the order in which they were added.
  std::size_t list_agents(std::span<CharacterId> list = {}) const;

  /// Steers and moves all agents for `dt` seconds, at most 10,000. It is deterministic on any
  /// executor. Under a microsecond, nothing happens.
  Status step_agents(double dt, const Executor& executor = {});

  /// Sends agents to a point or after a target, in place of any orders that they have. `speeds` is
  /// empty, or has each one's own.
  Status give_order(std::span<const CharacterId> agents, const Order3& order,
                    std::span<const double> speeds = {});
  Status give_order(CharacterId agent, const Order3& order) {
    return give_order({&agent, 1}, order);
  }
  /// The same, but each agent first carries out the orders that it has: for waypoints.
  Status queue_order(std::span<const CharacterId> agents, const Order3& order,
                     std::span<const double> speeds = {});
  Status queue_order(CharacterId agent, const Order3& order) {
    return queue_order({&agent, 1}, order);
  }
  /// Drops all their orders, with no arrival, and sets their wanted velocities to zero.
  Status cancel_orders(std::span<const CharacterId> agents);
  Status cancel_orders(CharacterId agent) { return cancel_orders({&agent, 1}); }
  /// A paused agent stops and keeps its orders, and the game may set its wanted velocity. The pause
  /// ends with `give_order` too. Agents with no orders stay as they are.
  Status pause_orders(std::span<const CharacterId> agents, bool paused);
  Status pause_orders(CharacterId agent, bool paused) { return pause_orders({&agent, 1}, paused); }
  /// How many orders an agent has; and the first of them, beginning with the current one.
  [[nodiscard]] Result<std::size_t> list_orders(CharacterId agent,
                                                std::span<OrderInfo3> list = {}) const;
  /// Those of the last step. They last until the next step, `restore` or `load`.
  [[nodiscard]] std::span<const Arrival> arrivals() const;
};

}  // namespace surefoot
