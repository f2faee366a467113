#include <cstdio>

#include <surefoot/loaders.hpp>

using namespace surefoot;

int main() {
  const MapOptions options = {.units = MapUnits::pixels, .solid = {"houses"}};
  const Loaded<Level2> map = load_map("levels/zombeesh/town.tmx", options);
  if (!map) {
    std::puts(map.error().message.c_str());
    return 1;
  }
  for (const std::string& warning : map->warnings) std::puts(warning.c_str());

  World2 world;
  map->add_to(world);
  for (const MapObject* spawn : map->objects("spawn")) world.add(spawn->shape, {.trigger = true});

  int sprites = 0;
  const auto draw = [&](const Sprite& /*sprite*/) { ++sprites; };
  const Cell cells_on_screen[] = {{0, 0}, {1, 0}};
  const double seconds = 0;
  for (const MapLayer& layer : map->layers) {
    if (!layer.visible) continue;
    for (const Cell cell : cells_on_screen) {
      if (const auto sprite = map->sprite(layer, cell, seconds)) draw(*sprite);
    }
    for (const MapObject& object : layer.objects) {
      if (object.sprite) draw(*object.sprite);
    }
  }
  return sprites >= 2 && world.body_count() > 2 ? 0 : 1;
}
