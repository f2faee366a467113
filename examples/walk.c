#include <stdio.h>

#include <surefoot/surefoot.h>

int main(int count, char** arguments) {
  sft3_level* level = NULL;
  if (sft3_load_level(count > 1 ? arguments[1] : "levels/building.obj", NULL, &level) != SFT_OK) {
    puts(sft_error_message());
    return 1;
  }
  sft3_world* world = sft3_world_create();
  sft3_add_level(world, level, NULL, NULL);
  sft3_level_destroy(level);

  sft3_character_def def = sft3_default_character();
  def.position = (sft3_vec){-11, 0, -7};
  sft_id hero = 0;
  sft3_add_character(world, &def, &hero);

  const sft3_input input = {.velocity = {4, 0, 0}};
  sft3_outcome move = {0};
  for (int frame = 0; frame < 100; ++frame) sft3_move(world, hero, &input, 1.0 / 60, &move);
  sft3_world_destroy(world);

  const sft3_vec end = move.state.position;
  printf("%.9f %.9f %.9f\n", end.x, end.y, end.z);
  return end.y > 3 ? 0 : 1;  // It has walked up to the next floor.
}
