#include <array>

#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace surefoot::app;
  const Help help = {
      .name = "surefoot",
      .summary = "Collision detection and character movement for games.",
      .examples =
          "  surefoot walk                                walk the bundled level\n"
          "  surefoot walk level.glb --picture walk.png   walk your own, and draw the trails\n"
          "  surefoot horde map.tmx --units 5000          send a crowd across a 2D map\n"
          "  surefoot path level.glb --from A --to B      find a way, with drops and jumps\n"
          "  surefoot info level.obj                      count its triangles and list its names\n"
          "  surefoot audit level.glb --start 0,0,0       find where players fall out or get "
          "trapped\n"
          "  surefoot run stairs.json                     play a scenario and print every tick\n"
          "  surefoot bake level.glb -o level.baked       write it for a game that has no loader\n"
          "  surefoot walk --help                         list a command's options\n"};
  const std::array commands = {walk_command(), horde_command(), path_command(),
                               info_command(), audit_command(), run_command(),
                               bake_command(), soak_command(),  traffic_command()};
  return run_program(help, commands, argc, argv);
}
