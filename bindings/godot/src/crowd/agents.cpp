#include "crowd/agents.hpp"

#include <surefoot/nav_mesh.hpp>

namespace surefoot::godot {

CharacterDef3 character_of(const CrowdSettings<3>& settings) {
  return {.radius = settings.radius,
          .height = std::max(settings.height, 2 * settings.radius),
          .step = settings.step,
          .slope = settings.slope,
          .gravity = settings.gravity,
          .layers = settings.layers,
          .mask = settings.mask};
}

template <int D>
Result<typename Agents<D>::Id> Agents<D>::add(const CrowdSettings<D>& settings, Vec<D> position,
                                              ObjectId owner) const {
  if constexpr (D == 2) {
    return world.add_unit({.position = position,
                           .radius = settings.radius,
                           .layers = settings.layers,
                           .blocked_by = settings.mask,
                           .user_data = owner});
  } else {
    // Agents keep apart by steering, and would jam if they also blocked each other.
    const bool is_own_layer = navigates && (settings.mask & ~settings.layers) != 0;
    const std::uint32_t mask = is_own_layer ? settings.mask & ~settings.layers : settings.mask;
    if (navigates) return world.add_agent({position, settings.layers, mask, owner});
    CharacterDef3 def = character_of(settings);
    def.position = position;
    def.user_data = owner;
    return world.add_character(def);
  }
}

template <int D>
Status Agents<D>::teleport(Id agent, Vec<D> position) const {
  if constexpr (D == 2) {
    UnitDef def = *world.unit(agent);
    def.position = position;
    return world.set_unit(agent, def);
  } else {
    return world.teleport(agent, position);
  }
}

template <int D>
Status Agents<D>::knock_back(Id agent, Vec<D> velocity) const {
  if constexpr (D == 2) {
    return world.knock_back(agent, velocity);
  } else {
    return world.add_velocity(agent, velocity);
  }
}

template <int D>
Status Agents<D>::steer(std::span<const Id> agents, std::span<const Vec<D>> velocities) const {
  for (const Vec<D> velocity : velocities) {
    if (!(dot(velocity, velocity) <= max_coordinate * max_coordinate)) {
      return Error{ErrorCode::invalid_argument, "a velocity must be finite and within 1e12"};
    }
  }
  if constexpr (D == 2) {
    return world.set_wanted_velocities(agents, velocities);
  } else {
    for (std::size_t i = 0; navigates && i < agents.size(); ++i) {
      world.set_wanted_velocity(agents[i], velocities[i]);
    }
    return {};
  }
}

template <int D>
Status Agents<D>::give_order(std::span<const Id> agents, const Order<D>& order, bool queues) const {
  if (!navigates) return Error{ErrorCode::unsupported, "orders need `navigation` to be on"};
  return queues ? world.queue_order(agents, order) : world.give_order(agents, order);
}

template <int D>
Status Agents<D>::stop(std::span<const Id> agents) const {
  if (navigates) world.cancel_orders(agents);
  return steer(agents, std::vector<Vec<D>>(agents.size()));
}

template <int D>
void Agents<D>::read_positions(std::span<const Id> agents, std::span<Vec<D>> positions) const {
  if constexpr (D == 2) {
    world.unit_positions(agents, positions);
  } else {
    for (std::size_t i = 0; i < agents.size(); ++i) positions[i] = world.state(agents[i])->position;
  }
}

template <int D>
Status Agents<D>::step_own(std::span<const Id> agents, std::span<const Vec<D>> velocities,
                           double dt, const Executor& executor) const {
  if constexpr (D == 3) {
    if (!navigates) {
      std::vector<CharacterInput3> inputs(velocities.size());
      for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i].velocity = velocities[i];
      return world.move(agents, inputs, dt, executor);
    }
  }
  return {};
}

template <int D>
Status Agents<D>::step_shared(double dt, const Executor& executor) const {
  if constexpr (D == 2) {
    return world.step_crowd(dt, executor);
  } else {
    return world.list_agents() > 0 ? world.step_agents(dt, executor) : Status();
  }
}

template struct Agents<2>;
template struct Agents<3>;

}  // namespace surefoot::godot
