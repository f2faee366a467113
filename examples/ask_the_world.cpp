#include <cstdio>

#include <surefoot/surefoot.hpp>

using namespace surefoot;

int main() {
  World3 world;
  world.add(Box3{{-50, -1, -50}, {50, 0, 50}}, {.layers = 2});
  const BodyId crate = *world.add(Box3::from_center({}, {1, 1, 1}), {.pose = {{4, 0.5, 0}}});
  const BodyId gate = *world.add(Sphere{{8, 0, 0}, 2}, {.trigger = true, .events = {.mask = 1}});

  const Found<Hit3> hit = world.cast_ray({.origin = {0, 0.5, 0}, .direction = {1, 0, 0}});
  if (hit && hit->body == crate) std::printf("The crate is %g away.\n", hit->distance);  // 3.5

  world.move_body(crate, {{8, 0.5, 0}}, 1.0 / 60);
  bool came_in = false;
  for (const Event& event : world.collect_events()) {
    came_in = event.kind == EventKind::enter && event.watcher == gate && event.other == crate;
  }

  int lines = 0;
  const Vec3 camera = {0, 2, 0};
  const auto draw_line = [&](Vec3 /*a*/, Vec3 /*b*/, std::uint32_t /*color*/) { ++lines; };
  world.draw({.line = [&](Vec3 a, Vec3 b, const DrawStyle& style) { draw_line(a, b, style.color); },
              .region = Box3::from_center(camera, {40, 40, 40})});
  return hit->distance == 3.5 && came_in && lines > 24 ? 0 : 1;
}
