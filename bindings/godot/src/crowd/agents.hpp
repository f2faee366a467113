// The three kinds of agent that a crowd node may hold, behind one interface.
#pragma once

#include "space/space.hpp"

namespace surefoot::godot {

template <int D>
struct CrowdSettings {
  double radius = D == 2 ? 6.4 : 0.3;
  double speed = D == 2 ? 48 : 3;
  std::uint32_t layers = 2, mask = 1;
  // Only 3D has these.
  double height = CharacterDef3().height, step = CharacterDef3().step;
  double slope = CharacterDef3().slope, gravity = CharacterDef3().gravity;
  bool navigation = true;
};

CharacterDef3 character_of(const CrowdSettings<3>& settings);

// Calls on a crowd's agents. In 2D they are the core's units. In 3D they are its agents, or plain
// characters if `navigates` is false.
template <int D>
struct Agents {
  using Id = std::conditional_t<D == 2, UnitId, CharacterId>;

  Result<Id> add(const CrowdSettings<D>& settings, Vec<D> position, ObjectId owner) const;
  Status teleport(Id agent, Vec<D> position) const;
  Status knock_back(Id agent, Vec<D> velocity) const;
  Status steer(std::span<const Id> agents, std::span<const Vec<D>> velocities) const;
  Status give_order(std::span<const Id> agents, const Order<D>& order, bool queues) const;
  Status stop(std::span<const Id> agents) const;
  void read_positions(std::span<const Id> agents, std::span<Vec<D>> positions) const;

  // Moves plain characters. Other agents are moved by `step_shared`.
  Status step_own(std::span<const Id> agents, std::span<const Vec<D>> velocities, double dt,
                  const Executor& executor) const;
  // Moves the agents of all of the world's crowds.
  Status step_shared(double dt, const Executor& executor) const;

  FullWorld<D>& world;
  bool navigates;
};

}  // namespace surefoot::godot
