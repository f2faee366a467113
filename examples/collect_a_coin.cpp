// A first tile game, with the core alone.
#include <string_view>
#include <vector>

#include <surefoot/surefoot.hpp>

using namespace surefoot;

int main() {
  constexpr std::string_view picture =
      "............"
      "............"
      "......---..."
      "............"
      "../##......#"
      "############";
  std::vector<Tile> tiles;
  for (const char c : picture) {
    tiles.push_back(c == '#'   ? tile::solid
                    : c == '-' ? tile::one_way
                    : c == '/' ? tile::slope_up
                               : tile::empty);
  }
  World2 world;
  const BodyId map =
      world.add(make_tile_grid({.columns = 12, .rows = 6, .tiles = tiles}).value()).value();

  const CharacterId hero = world.add_character({.position = {0.5, 4.6}, .gravity = 40}).value();
  const BodyDef2 pickup = {.trigger = true, .events = {.mask = character_layer}};
  const BodyId coin = world.add(Circle{{8, 1.5}, 0.3}, pickup).value();

  for (int tick = 0; tick < 180; ++tick) {
    const bool jumps = tick == 40;
    world.move(hero, {.velocity = {6, 0}, .jump_height = jumps ? 2.5 : 0}, 1.0 / 60);
    for (const Event& event : world.collect_events()) {
      if (event.watcher != coin || event.kind != EventKind::enter) continue;
      world.remove(coin);
      world.set_tile(map, {11, 4}, tile::empty);  // The way out opens.
    }
  }
  return world.state(hero)->position.x > 12 ? 0 : 1;
}
