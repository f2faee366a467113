/// \file
/// Agents: 3D characters that find their way on a navigation mesh and avoid each other. Their
/// orders are in orders.h.
#pragma once
// NOLINTBEGIN(modernize-use-using): this is C.

#include <surefoot/c/nav_mesh.h>

/// Gives the world a copy of the mesh, for its agents to walk on.
SFT_API sft_status sft3_set_nav_mesh(sft3_world* world, const sft3_nav_mesh* mesh);
/// The world's own mesh, whichever it has at the time of each call that takes this pointer. Agents
/// see each change to it in their next step, and snapshots hold it. It lasts as long as the world,
/// and destroying it does nothing.
SFT_API sft3_nav_mesh* sft3_world_nav_mesh(sft3_world* world);

/// The layer that agents are in unless they are given others.
#define SFT_AGENT_LAYER 0x40000000U

/// A new agent, whose other settings are those of the world's mesh. Start from
/// `sft3_default_agent`.
typedef struct sft3_agent_def {
  sft3_vec position;     ///< Of its feet.
  uint64_t user_data;    ///< Reported with every hit on it, and with its arrivals.
  uint32_t layers;       ///< By default `SFT_AGENT_LAYER`.
  uint32_t mask;         ///< The layers that block it. By default all others.
  uint64_t reserved[8];  ///< Zeros.
} sft3_agent_def;

SFT_API sft3_agent_def sft3_default_agent(void);

/// Adds an agent. It is a character, which `sft3_step_agents` moves and `sft3_remove` removes.
SFT_API sft_status sft3_add_agent(sft3_world* world, const sft3_agent_def* def, sft_id* agent);

/// What an agent is doing. `sft3_get_state` has its position and its real velocity.
typedef struct sft3_agent_info {
  sft3_vec wanted_velocity;  ///< Before avoidance: from its order, or else from the game.
  sft3_input input;          ///< What its character was last given.
  double distance;           ///< About how far it still has to go for its order.
  bool on_link;              ///< Whether it is crossing `link`.
  sft3_nav_link link;
  uint64_t reserved[4];  ///< Zeros.
} sft3_agent_info;

SFT_API sft_status sft3_get_agent(const sft3_world* world, sft_id agent, sft3_agent_info* info);
/// Steers an agent that has no order, is paused, or is on a custom link. It lasts until it is set
/// again, and its Y is ignored. The agent still avoids the others.
SFT_API sft_status sft3_set_wanted_velocity(sft3_world* world, sft_id agent, sft3_vec velocity);
/// In the order in which they were added. `count` may exceed `capacity`.
SFT_API sft_status sft3_list_agents(const sft3_world* world, sft_id* agents, size_t capacity,
                                    size_t* count);

/// Steers and moves all agents for `dt` seconds. The result does not depend on the pool.
SFT_API sft_status sft3_step_agents(sft3_world* world, double dt, sft_pool* pool);
// NOLINTEND(modernize-use-using)
