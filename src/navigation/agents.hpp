// A 3D world's navigation mesh and its agents. They turn orders into the inputs of their
// characters, and the world then moves those. Waits are in radii: the time that it takes to walk
// that far.
#pragma once

#include <surefoot/agents.hpp>
#include <surefoot/runtime.hpp>

#include "navigation/any_agents.hpp"
#include "navigation/disc_grid.hpp"
#include "navigation/nav_field.hpp"

namespace surefoot::detail::nav {

// How far apart two agents begin to avoid each other, in radii. In a substep, each goes at most
// half of that.
inline constexpr double agent_look_ahead = 1.5;

// A goal or a target, which all agents that are sent there share.
struct Destination {
  Index group = 0;  // Never used again for another. 0 marks a free slot.
  BodyId target;
  Vec3 goal;          // What ways are found to. For a target, where it was when they last were.
  Place spot;         // On the mesh. Within its polygon, it follows the target.
  Index version = 0;  // Counts the changes of `goal`.
  double age = 0;     // Seconds since the last.
  Index arrived = 0;  // Since an order to it was last given.
  Vec3 position;      // Of the goal, or of the target's middle at its lowest point.

  // The rest is worked out anew in each step.
  Vec3 half_size;  // The target is a box that stands on `position`, rounded by `radius`.
  double radius = 0;
  double moved = 0;
  bool is_lost = false;
  Index users = 0;
  std::shared_ptr<const Field> field;  // Only for many users.
};

struct Agent {
  CharacterId id;
  Vec3 position;  // At the start of the last substep, as is `grounded`.
  bool grounded = false;
  Place place;
  Gait gait = Gait::idle;

  Index destination = none;  // Of `order`.
  Index group = 0;           // That destination's. It stays once the agent has arrived there.
  Order3 order;
  bool paused = false;
  bool has_reported = false;  // Its arrival at a target.
  Vec2 wanted;                // A velocity.

  bool has_way = false;
  Index way_version = 0;
  Corridor corridor;
  double beyond_corridor = 0;  // The cost of the rest of a lone agent's way.
  Vec2 aim;                    // The next corner.
  double beyond_aim = 0;
  Index aim_left = 0;  // Substeps until it looks for the next corner again.
  double remaining = 0;

  double least_remaining = unlimited;
  double stall = 0;     // The wait since it last made progress.
  double circling = 0;  // The wait spent going round those that have arrived.
  Vec2 step;            // What it asked of its character.
  double held = 0;      // In radii: how much of its recent steps the level has stopped.
  double detour = 0;    // The wait for which it goes on stepping aside.
  Index detours = 0, failed_links = 0;

  NavLink link;
  double link_time = 0;

  CharacterInput3 input;  // The last, for the game to read.

  Array<Order3> queue;

  bool is_crossing() const { return gait >= Gait::approaching_link; }
  bool obeys() const { return destination != none && !paused; }
};

// All that snapshots hold.
struct AgentState {
  NavMesh mesh;
  // The graph that the indices below are of. Once the mesh's differs, all ways are found again.
  std::shared_ptr<const Graph> graph;
  Array<Agent> agents;
  Array<Destination> destinations;
  Array<Arrival> arrivals;
  Index last_group = 0;
};

// What a substep asks to have done for an agent, on one thread.
enum class Request : std::uint8_t { nothing, search, report, finish, give_up, teleport };

// What one substep's stages share.
struct Substep {
  const Graph& graph;
  std::span<const Destination> destinations;
  double dt;

  const CharacterDef3& def() const { return graph.settings().character; }
};

Error check_order(const Order3& order);

// agent_steering.cpp. `observe` follows the agent over the mesh and its links. `steer` sets its
// wanted velocity, unless it needs a `search` and has none.
void observe(const Substep& now, Agent& agent, Vec3 position, bool grounded,
             FunctionRef<bool()> touches_wall);
Request steer(const Substep& now, Agent& agent, Search* search);
void begin_order(Agent& agent);
void leave_link(Agent& agent);

// agent_avoidance.cpp. Sets the agent's step and its character's input.
Request avoid(const Substep& now, const DiscGrid& grid, const Disc& own, Agent& agent);

class Agents final : public AnyAgents {
 public:
  void copy_to(AnyAgents*& other) const override;
  void clear() override;
  bool is_empty() const override;
  void write(ByteWriter& out) const override;
  AnyAgents* read(ByteReader& in, std::size_t slots) const override;

  void add(CharacterId id, Vec3 position);
  // Null if the character is not an agent. It may have been removed.
  Agent* find(BodyId id);
  // Call after changing which agents there are.
  void index_agents();

  void start_order(Agent& agent, const Order3& order);
  // Goes on to the agent's next order, if any.
  void end_order(Agent& agent);

  // The stages of a substep, in order. The first needs the mesh to have a graph, and each target's
  // place and size to be set.
  void update_destinations(double dt);
  void steer_all(double dt, const Executor& executor,
                 FunctionRef<void(const Substep&, Agent&)> observe_agent);

  AgentState state;
  // For each agent, from `steer_all`.
  Array<CharacterId> ids;
  Array<CharacterInput3> inputs;
  Array<Request> requests;

 private:
  void destroy_self() override;
  void adopt_graph();
  Index destination_for(const Order3& order);

  Array<Index> agent_of_slot_;
  Array<Disc> discs_;
  DiscGrid grid_;
  Search search_;
};

}  // namespace surefoot::detail::nav
