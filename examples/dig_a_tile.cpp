#include <surefoot/surefoot.hpp>

using namespace surefoot;

int main() {
  const Tile tiles[] = {0, 0, 3, 1,  //
                        1, 1, 1, 1};
  World2 world;
  const BodyId map = *world.add(*make_tile_grid({4, 2, tiles, {16, 16}}));

  if (const Found<Hit2> hit = world.cast_ray({{8, 0}, {0, 1}})) {
    // A hit is on a cell's border, so step inside before asking for the cell.
    world.set_tile(map, *world.cell_at(map, hit->point - hit->normal), tile::empty);
  }
  return *world.tile(map, {0, 1}) == tile::empty ? 0 : 1;
}
