// Stores a navigation mesh, loads it again, and finds paths while a door shuts and opens.
#include <cstdio>
#include <vector>

#include <surefoot/nav_builder.hpp>

using namespace surefoot;

int main() {
  World3 world;
  world.add(Box3{{0, -1, 0}, {20, 0, 4}});
  const NavMesh built = build_nav_mesh(world, {.jump = 1.2}).value();
  std::vector<std::byte> bytes(built.store({}));
  built.store(bytes);
  NavMesh mesh = load_nav_mesh(bytes).value();
  const Vec3 from = {1, 0, 2}, to = {19, 0, 2};

  NavPath path;  // Keep it: it holds the search's memory.
  mesh.find_path(from, to, path);
  for (const NavWaypoint& point : path.points()) {
    std::printf("%.1f %.1f%s\n", point.position.x, point.position.z, point.link ? " link" : "");
  }
  if (!path.complete()) return 1;

  const NavId door = mesh.add_zone({.box = {{10, 0, 0}, {10.2, 3, 4}}}).value();
  mesh.find_path(from, to, path);  // It ends at the door, and is not complete.
  mesh.remove(door);
  return path.complete() ? 1 : 0;
}
