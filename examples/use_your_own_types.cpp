#include <vector>

#include <surefoot/surefoot.hpp>

struct Vector3 {  // Or glm::vec3, or raylib's.
  float x, y, z;
};
struct Vertex {
  Vector3 position, normal;
};

int main() {
  const std::vector<Vertex> vertices = {{{-9, 0, -9}, {}}, {{0, 0, 9}, {}}, {{9, 0, -9}, {}}};
  const std::vector<std::uint16_t> indices = {0, 1, 2};
  const Vector3 start = {1, 0, 0}, wanted = {0, 0, 2};

  surefoot::World3 world;
  const surefoot::MeshBuffers buffers = {
      .positions = {&vertices[0].position.x, vertices.size(), sizeof(Vertex)},
      .indices = {indices.data(), indices.size()}};
  world.add(surefoot::make_mesh_from_buffers(buffers).value());
  const auto hero = world.add_character({.position = start}).value();
  const Vector3 position = world.move(hero, {.velocity = wanted}, 0.5)->position;

  return position.z > 0.99F && position.y > -0.01F ? 0 : 1;
}
