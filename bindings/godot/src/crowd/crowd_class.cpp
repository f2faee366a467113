// The crowds' methods, properties and help.
#include "crowd/crowd_node.hpp"
#include "crowd/navigation.hpp"
#include "glue/fields.hpp"

namespace surefoot::godot {
namespace {

constexpr Limits size_limits = {1e-3, 1e6, false, "must be from 0.001 to 1e6"};
constexpr Limits amount_limits = {0, 1e12, false, "must be from 0 to 1e12"};

template <int D>
void add_agent_calls(ClassBuilder<Crowd<D>>& builder) {
  using T = Crowd<D>;
  using Vectors = Packed<Vector<D>>;
  builder.method(
      "add_agent", [](T& self, Vector<D> position) { return self.add_agents({&position, 1}); },
      {{"position"}}, "Adds an agent at a global position, and returns its index or -1.");
  builder.method(
      "add_agents",
      [](T& self, const Vectors& positions) { return self.add_agents(positions.read()); },
      {{"positions"}}, "Adds many agents, and returns the first one's index or -1.");
  builder.method("remove_agent", &T::remove_agent, {{"index"}},
                 "Removes an agent. The last agent takes its index.");
  builder.method("clear_agents", &T::clear, {}, "Removes all agents.");
  builder.method(
      "get_agent_count", [](T& self) -> std::int64_t { return std::ssize(self.positions()); }, {},
      "How many agents there are.");
  builder.method(
      "get_agent_position",
      [](T& self, std::int64_t index) -> Vector<D> {
        return self.has_agent(index) ? self.positions()[index] : Vec<D>{};
      },
      {{"index"}}, "An agent's global position: its feet in 3D, and its centre in 2D.");
  builder.method(
      "get_agent_positions", [](T& self) { return Vectors::from(self.positions()); }, {},
      "All agents' global positions.");
  builder.method(
      "get_agent_velocities", [](T& self) { return Vectors::from(self.velocities()); }, {},
      "How fast each agent really moved in the last step.");
  builder.method("teleport_agent", &T::teleport, {{"index"}, {"position"}},
                 "Puts an agent elsewhere.");
  builder.method("knock_back", &T::knock_back, {{"index"}, {"velocity"}},
                 "Gives an agent a velocity that fades.");
}

template <int D>
void add_steering_calls(ClassBuilder<Crowd<D>>& builder) {
  using T = Crowd<D>;
  const Parameter agents = {"agents", typename T::Indices()}, reach = {"reach", 0.0};
  builder.method("set_wanted_velocity", &T::set_wanted_velocity, {{"index"}, {"velocity"}},
                 "Steers an agent that has no order, until it is set again.");
  builder.method("set_wanted_velocities", &T::set_wanted_velocities, {{"velocities"}},
                 "The same for all agents, with one velocity for each.");
  builder.method("send_to", &T::send_to, {{"goal"}, agents, reach, {"queue", false}},
                 "Sends the listed agents, or else all, to within [param reach] of a global "
                 "position. They find their own way. With [param queue], they first carry out the "
                 "orders that they have.");
  builder.method("follow", &T::follow, {{"target"}, agents, reach},
                 "Sends them after a node, until they get another order or the node is freed. "
                 "Without a list, that also goes for agents that are added later.");
  builder.method("stop", &T::stop, {agents}, "Drops their orders and their wanted velocities.");
  builder.method("step", &T::step, {{"delta"}},
                 "Moves the agents of all crowds in this world, and fills their MultiMeshes.");
  builder.record.add_signal(
      "agent_arrived", {{"index", type_info<std::int64_t>()}, {"reached", type_info<bool>()}},
      "An agent has ended an order, or has caught up with its target. [param reached] is false if "
      "it gave up.");
}

void add_navigation(ClassBuilder<Crowd<3>>& builder, const FieldAdder<Crowd<3>>& add) {
  using T = Crowd<3>;
  add(
      {"height", "m", "The height of agents that are added from now on.", size_limits},
      +[](T& self) -> auto& { return self.settings.height; });
  add(
      {"step_height", "m", "The highest stair that they climb.", amount_limits},
      +[](T& self) -> auto& { return self.settings.step; });
  add(
      {"slope",
       "°",
       "The steepest slope that they walk on.",
       {0, 89, false, "must be from 0 to 89"}},
      +[](T& self) -> auto& { return self.settings.slope; });
  add(
      {"fall_acceleration", "m/s²", "Their gravity.", amount_limits},
      +[](T& self) -> auto& { return self.settings.gravity; });
  add(
      {"navigation", "",
       "Whether agents take orders and avoid each other, on a navigation mesh that is baked in "
       "their first step. Without it they only walk at their wanted velocities. Set it while "
       "there are no agents."},
      +[](T& self) -> auto& { return self.settings.navigation; });
  builder.method(
      "bake_navigation",
      [](T& self) {
        Space<3>* space = self.ready_space();
        if (space != nullptr) space->update_everything();
        return space != nullptr && bake_navigation(*space, self.node, self.settings);
      },
      {}, "Bakes the world's navigation mesh again, after its static bodies have changed.");
  builder.method(
      "load_navigation",
      [](T& self, const Packed<std::byte>& bytes) {
        Space<3>* space = self.ready_space();
        return space != nullptr && load_navigation(*space, self.node, bytes.read());
      },
      {{"bytes"}},
      "Takes the mesh from a file of [code]surefoot bake --navigation[/code], which has jumps and "
      "drops, and is the same on every machine.");
  const auto with_mesh = [](T& self) {
    Space<3>* space = self.ready_space();
    return space != nullptr && provide_navigation(*space, self.node, self.settings) ? space
                                                                                    : nullptr;
  };
  builder.method(
      "add_link",
      [=](T& self, Vector<3> from, Vector<3> to, bool jumps) {
        Space<3>* space = with_mesh(self);
        const NavLink link = {from, to, jumps ? NavLinkKind::jump : NavLinkKind::walk};
        return space != nullptr && succeeded(self.node, space->world.nav_mesh().add_link(link));
      },
      {{"from"}, {"to"}, {"jump", false}},
      "Lets agents drop or jump one way between two floors, until the next bake.");
  builder.method(
      "find_path",
      [=](T& self, Vector<3> from, Vector<3> to) {
        Space<3>* space = with_mesh(self);
        return space != nullptr ? find_path(*space, self.node, from, to) : Packed<Vector<3>>();
      },
      {{"from"}, {"to"}},
      "The corners of a path to the place nearest to [param to] that can be reached.");
}

}  // namespace

template <int D>
void register_crowd() {
  using T = Crowd<D>;
  ClassBuilder<T> builder(
      "Moves thousands of agents in one call, and shows them as the instances of its MultiMesh.\n"
      "Agents are not nodes, and Godot's areas and rays do not see them. Surefoot's own casts do.");
  add_agent_calls(builder);
  add_steering_calls(builder);
  const FieldAdder<T> add(builder, "");
  const char* const length = D == 2 ? "px" : "m";
  add(
      {"radius", length, "The radius of agents that are added from now on.", size_limits},
      +[](T& self) -> auto& { return self.settings.radius; });
  add(
      {"order_speed", D == 2 ? "px/s" : "m/s", "The speed of orders that are given from now on.",
       size_limits},
      +[](T& self) -> auto& { return self.settings.speed; });
  if constexpr (D == 3) add_navigation(builder, add);
  const Hint::Kind layers = D == 2 ? Hint::layers_2d : Hint::layers_3d;
  add.add_layers(
      {"collision_layer", "",
       "The layers in which Surefoot's characters and casts find new agents."},
      layers, +[](T& self) -> auto& { return self.settings.layers; });
  add.add_layers(
      {"collision_mask", "", "The layers that block new agents."}, layers,
      +[](T& self) -> auto& { return self.settings.mask; });
  add(
      {"auto_step", "", "Whether [method step] runs by itself in each physics frame."},
      +[](T& self) -> auto& { return self.auto_step; });
  add(
      {"threads",
       "",
       "How many threads a step uses. The result is the same with any number.",
       {1, 64, false, "must be from 1 to 64"}},
      +[](T& self) -> auto& { return self.threads; });
  add(
      {"face_forward", "",
       "Whether each instance turns the way that it goes: its -Z in 3D, and its +X in 2D."},
      +[](T& self) -> auto& { return self.face_forward; });
  add(
      {"mesh_offset",
       length,
       "Where an agent's instance is, relative to the agent.",
       {-1e12, 1e12, false, "must be finite"}},
      +[](T& self) -> auto& { return self.mesh_offset; });
}

template void register_crowd<2>();
template void register_crowd<3>();

}  // namespace surefoot::godot
