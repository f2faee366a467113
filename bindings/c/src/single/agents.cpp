// A 3D world's navigation mesh and its agents.
#include "navigation.hpp"

using namespace surefoot;
using namespace surefoot::capi;

static_assert(SFT_AGENT_LAYER == agent_layer);

sft_status sft3_set_nav_mesh(sft3_world* world, const sft3_nav_mesh* mesh) {
  if (!non_null(world, mesh)) return null_argument();
  world->set_nav_mesh(mesh->get());
  return SFT_OK;
}

sft3_nav_mesh* sft3_world_nav_mesh(sft3_world* world) {
  return non_null(world) ? &world->mesh : nullptr;
}

sft3_agent_def sft3_default_agent() {
  const AgentDef def;
  return {def.position, def.user_data, def.layers, def.mask, {}};
}

sft_status sft3_add_agent(sft3_world* world, const sft3_agent_def* def, sft_id* agent) {
  if (!non_null(world, def, agent)) return null_argument();
  if (const Error error = check_reserve(*def)) return return_id<CharacterId>(error, agent);
  return return_id(world->add_agent({def->position, def->layers, def->mask, def->user_data}),
                   agent);
}

sft_status sft3_get_agent(const sft3_world* world, sft_id agent, sft3_agent_info* info) {
  if (!non_null(world, info)) return null_argument();
  const Result<AgentInfo> found = world->agent(from_c_id(agent));
  if (found) {
    const auto& [wanted_velocity, input, distance, on_link, link] = *found;
    *info = {wanted_velocity, to_c(input), distance, on_link, to_c(link), {}};
  }
  return status_of(found);
}

sft_status sft3_set_wanted_velocity(sft3_world* world, sft_id agent, sft3_vec velocity) {
  if (!non_null(world)) return null_argument();
  return status_of(world->set_wanted_velocity(from_c_id(agent), velocity));
}

sft_status sft3_list_agents(const sft3_world* world, sft_id* agents, size_t capacity,
                            size_t* count) {
  if (!non_null(world, count) || !list_is_valid(agents, capacity)) return null_argument();
  *count = world->list_agents(as_list<CharacterId>(agents, capacity));
  return SFT_OK;
}

sft_status sft3_step_agents(sft3_world* world, double dt, sft_pool* pool) {
  if (!non_null(world)) return null_argument();
  return status_of(world->step_agents(dt, executor_of(pool)));
}
