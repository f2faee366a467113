// Sends an agent two floors up a building, in C.
#include <stdio.h>

#include <surefoot/surefoot.h>

int main(void) {
  sft3_level* level = NULL;
  sft3_nav_mesh* mesh = NULL;
  sft3_world* world = sft3_world_create();
  if (sft3_load_level("levels/building.obj", NULL, &level) != SFT_OK ||
      sft3_add_level(world, level, NULL, NULL) != SFT_OK ||
      sft3_build_nav_mesh(world, NULL, NULL, &mesh) != SFT_OK) {
    puts(sft_error_message());
    return 1;
  }
  sft3_level_destroy(level);

  sft3_set_nav_mesh(world, mesh);
  sft3_nav_mesh_destroy(mesh);

  sft3_agent_def def = sft3_default_agent();
  def.position = (sft3_vec){-11, 0, -7};
  sft_id zombie = 0;
  sft3_add_agent(world, &def, &zombie);
  sft3_order order = sft3_default_order();
  order.goal = (sft3_vec){-6, 6.6, 0};
  sft3_give_order(world, &zombie, 1, &order, NULL);

  sft_arrival arrival = {0};
  size_t count = 0;
  for (int tick = 0; tick < 3600 && count == 0; ++tick) {
    sft3_step_agents(world, 1.0 / 60, NULL);
    sft3_arrivals(world, &arrival, 1, &count);
  }

  sft3_world_destroy(world);
  return arrival.reached ? 0 : 1;
}
