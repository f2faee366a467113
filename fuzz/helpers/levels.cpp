#include "helpers/levels.hpp"

#include <surefoot/loaders.hpp>
#include <surefoot/world3.hpp>

namespace surefoot::fuzz {
namespace {

// Building a larger mesh would slow the fuzzer down too much.
constexpr std::size_t most_triangles_built = 2000;

void use_mesh(const LevelMesh& mesh, const Level3& level) {
  const std::size_t count = mesh.triangles.size();
  expect(mesh.objects.size() == count && mesh.materials.size() == count, "a triangle has no names");
  for (const Vec3 vertex : mesh.vertices) expect(is_finite(vertex), "a vertex is not finite");
  for (std::size_t i = 0; i < count; ++i) {
    expect(mesh.objects[i] < level.object_names.size(), "a triangle's object is not there");
    expect(mesh.materials[i] < level.material_names.size(), "a triangle's material is not there");
    for (const std::uint32_t corner : mesh.triangles[i]) {
      expect(corner < mesh.vertices.size(), "a triangle's corner is not there");
    }
  }
  if (count == 0 || count > most_triangles_built) return;

  const Result<Shape3> shape = mesh.shape();
  World3 world;
  if (!shape || !world.add(*shape)) return;
  const Vec3 corner = mesh.vertices[mesh.triangles[0][0]];
  if (const auto hit = world.cast_ray({corner + Vec3{0.01, 1, 0.01}, {0, -1, 0}})) {
    expect(mesh.triangle_at(hit->part, hit->primitive) < count && is_finite(hit->normal),
           "a ray's hit is invalid");
  }
  if (const auto character = world.add_character({.position = corner})) {
    world.move(*character, {.velocity = {4, 0, 1}}, 0.1);
    expect(is_finite(world.state(*character)->position), "a character's state is not finite");
  }
}

void use_sprite(const std::optional<Sprite>& sprite, const Level2& map) {
  if (!sprite) return;
  expect(sprite->image < map.images.size(), "a sprite's image is not there");
  for (const Vec2 corner : sprite->corners) expect(is_finite(corner), "a sprite is not finite");
}

void use_layer(const MapLayer& layer, const Level2& map) {
  expect(layer.tiles.size() == std::size_t{layer.columns} * layer.rows, "a layer lacks tiles");
  expect(!layer.image || *layer.image < map.images.size(), "a layer's image is not there");
  for (std::int32_t step = 0; step < 4; ++step) {
    const Cell cell = {layer.first.column + step, layer.first.row + step / 2};
    use_sprite(map.sprite(layer, cell, 0.3 * step), map);
    expect(is_finite(map.cell_center(cell)), "a cell's middle is not finite");
  }
  for (const PlacedTile& placed : layer.placed_tiles) use_sprite(placed.sprite, map);
  if (layer.kind == LayerKind::int_grid) {
    const IntGridValue* value = layer.value_at(layer.offset + layer.cell_size / 2);
    expect((value != nullptr ? value->value : 0) == layer.tiles[0], "a cell's value is not found");
  }
  for (const MapObject& object : layer.objects) {
    expect(!object.shape.error() && is_finite(object.center), "an object is invalid");
    use_sprite(object.sprite, map);
    expect(is_finite(map.cell_center(map.cell_at(object.center))), "an object has no cell");
  }
}

}  // namespace

Verdict try_level(const std::filesystem::path& file, std::size_t length) {
  LevelOptions options;
  if (length % 2 == 1) options = {.scale = 0.01, .up = UpAxis::z};
  if (length % 3 == 1) options.separate = {"door*"}, options.skip = {"*tree*"};
  const Loaded<Level3> level = load_level(file, options);
  if (!level) return checked_error(file, level.error().message);
  use_mesh(level->mesh, *level);
  for (const LevelPart& part : level->parts) use_mesh(part.mesh, *level);
  for (const LevelPart& trigger : level->triggers) use_mesh(trigger.mesh, *level);
  for (const Marker& marker : level->markers) {
    expect(is_finite(marker.pose.position + marker.pose.rotation * Vec3{1, 1, 1}),
           "a marker's pose is not finite");
  }
  return {};
}

Verdict try_map(const std::filesystem::path& file, std::size_t length) {
  MapOptions options;
  if (length % 2 == 1) options = {.units = MapUnits::pixels, .grid_tile_size = {16, 8}};
  // A plain grid takes a cell's character here, and a Tiled map a name.
  if (length % 5 == 1) options.one_way = {file.extension() == ".txt" ? "2" : "*2*"};
  if (length % 11 == 1 && file.extension() == ".ldtk") options.level = "A";
  if (length % 7 == 1) static_cast<void>(is_map_file(file));
  const Loaded<Level2> map = load_map(file, options);
  if (!map) return checked_error(file, map.error().message);
  expect(is_finite(map->bounds.min) && is_finite(map->bounds.max), "the bounds are not finite");
  for (const MapLayer& layer : map->layers) use_layer(layer, *map);

  World2 world;
  expect(static_cast<bool>(map->add_to(world)), "a world rejects a map that was read");
  if (const auto hit = world.cast_ray({map->bounds.min, {1, 1}})) {
    expect(is_finite(hit->point) && is_finite(hit->normal), "a ray's hit is invalid");
  }
  if (const auto character = world.add_character({.position = map->cell_center({1, 1})})) {
    world.move(*character, {.velocity = {4, 1}}, 0.1);
    expect(is_finite(world.state(*character)->position), "a character's state is not finite");
  }
  return {};
}

}  // namespace surefoot::fuzz
