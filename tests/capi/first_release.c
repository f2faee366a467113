// C source as it could be written against the first release, which must go on working. It knows
// no later field, and initializes structs by position and from zeros.
#include <surefoot/surefoot.h>

int main(void) {
  sft3_world* world = sft3_world_create();
  sft3_shape* floor = NULL;
  const sft3_box box = {{-9, -1, -9}, {9, 0, 9}};
  const sft3_body_def body = {{{0, 0, 0}, {0, 0, 0, 1}}, 7, 1, false, false, 0xffffffff, 0};
  const sft3_character_def def = {{0, 0, 0},
                                  0.3,
                                  1.8,
                                  0.35,
                                  50,
                                  20,
                                  SFT_UNLIMITED,
                                  30,
                                  {0, 1, 0},
                                  {SFT_UNLIMITED, 1, 1, 0, 0, 0, 0},
                                  5,
                                  SFT_BOX,
                                  SFT_CHARACTER_LAYER,
                                  0xffffffff,
                                  true};
  const sft3_input input = {{3, 0, 0}, 0, 1, false, false};
  sft3_character_def read;
  sft3_outcome move;
  sft_id hero = 0;

  const bool works =
      sft3_make_box(box, &floor) == SFT_OK && sft3_add(world, floor, &body, NULL) == SFT_OK &&
      sft3_add_character(world, &def, &hero) == SFT_OK &&
      sft3_move(world, hero, &input, 0.1, &move) == SFT_OK && move.jumped &&
      move.state.position.x > 0.29 && sft3_set_state(world, hero, &move.state) == SFT_OK &&
      sft3_get_settings(world, hero, &read) == SFT_OK && read.user_data == 5 &&
      read.shape == SFT_BOX && read.keep_platform_velocity;
  sft3_shape_destroy(floor);
  sft3_world_destroy(world);
  return works ? 0 : 1;
}
