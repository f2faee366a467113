#include "explore/window/debug_geometry.hpp"

#include <algorithm>
#include <cmath>

#include "explore/window/nav_geometry.hpp"

namespace surefoot::app::explore {
namespace {

void add_disc(DebugGeometry& debug, Vec3 middle, Vec3 normal, double radius, std::uint32_t color) {
  const Vec3 across =
      normalized(cross(normal, std::abs(normal.y) < 0.9 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}));
  const auto rim = [&](int degrees) {
    return middle + rotation(normal, degrees) * across * radius;
  };
  for (int degrees = 0; degrees < 360; degrees += 30) {
    for (const Vec3 corner : {middle, rim(degrees), rim(degrees + 30)}) {
      debug.triangles.push_back(debug_vertex(corner, color));
    }
  }
}

void add_shot_marks(DebugGeometry& debug, const Explorer& explorer, const View& view) {
  for (const ShotMark& mark : explorer.shot_marks()) {
    const Pose3 pose = explorer.game().drawn_pose(mark.body, explorer.blend());
    const Vec3 at = pose.position + pose.rotation * mark.point - view.eye;
    const Vec3 normal = pose.rotation * mark.normal;
    // The mark grows with distance, so that it stays visible.
    const double radius = std::max(0.07 * explorer.stage()->source.units, length(at) * 0.005);
    add_disc(debug, at + normal * (radius / 20), normal, radius, 0xff3c78ff);
    add_disc(debug, at + normal * (radius / 20), normal, radius * 0.45, 0x201018ff);
  }
}

// Arrows, a metre apart, that travel along the middle of each conveyor's top.
void add_conveyor_arrows(DebugGeometry& debug, const Explorer& explorer, const View& view) {
  const double seconds =
      (static_cast<double>(explorer.game().ticks()) + explorer.blend()) / tick_rate;
  for (const Prop& prop : explorer.stage()->props) {
    if (!prop.surface || prop.surface->velocity == Vec3{}) continue;
    const Box3 box = prop.shape.bounds();
    const Vec3 ahead = normalized(prop.surface->velocity), aside = cross(ahead, {0, 0.5, 0});
    const double span = std::abs(dot(box.max - box.min, ahead));
    Vec3 start = (box.min + box.max - ahead * span) / 2 - view.eye;
    start.y = box.max.y - view.eye.y;
    const double phase = std::fmod(seconds * length(prop.surface->velocity), 1);
    for (int i = 0; i + phase < span; ++i) {
      const Vec3 tail = start + ahead * (i + phase);
      const Vec3 tip = tail + ahead * std::min(0.4, span - (i + phase));
      for (const Vec3 corner : {tail - aside, tail + aside, tip}) {
        debug.triangles.push_back(debug_vertex(corner, 0xf0b030ff));
      }
    }
  }
}

void add_water(DebugGeometry& debug, const Explorer& explorer, const View& view) {
  for (const Box3& pool : explorer.stage()->pools) {
    const Vec3 a = {pool.min.x, pool.max.y, pool.min.z}, b = {pool.min.x, pool.max.y, pool.max.z};
    const Vec3 d = {pool.max.x, pool.max.y, pool.min.z};
    for (const Vec3 corner : {a, b, pool.max, a, pool.max, d}) {
      debug.triangles.push_back(debug_vertex(corner - view.eye, 0x2080d090));
    }
  }
}

void add_bvh(DebugGeometry& debug, const Explorer& explorer, const View& view) {
  constexpr std::size_t max_vertices = 200'000;
  const auto line = [&](Vec3 a, Vec3 b, const DrawStyle& style) {
    const std::uint32_t color = style.body ? 0x1040e0b0 : 0xc020c0b0;
    debug.lines.insert(debug.lines.end(),
                       {debug_vertex(a - view.eye, color), debug_vertex(b - view.eye, color)});
  };
  // A large level has too many boxes to make out, so draw only those near the crosshair.
  const Vec3 middle = explorer.aim() ? explorer.aim()->hit.point : view.eye;
  const std::size_t before = debug.lines.size();
  double side = std::max(16 * explorer.stage()->source.units, distance(middle, view.eye) / 2);
  for (int tries = 0; tries < 12; ++tries, side /= 3) {
    debug.lines.resize(before);
    explorer.game().world().draw({.line = line,
                                  .bodies = false,
                                  .triggers = false,
                                  .characters = false,
                                  .tree = true,
                                  .region = Box3::from_center(middle, {side, side, side})});
    if (debug.lines.size() <= max_vertices) break;
  }
}

}  // namespace

DebugVertex debug_vertex(Vec3 at, std::uint32_t rgba) {
  const auto byte = [rgba](int shift) { return static_cast<std::uint8_t>(rgba >> shift); };
  return {{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)},
          {byte(24), byte(16), byte(8), byte(0)}};
}

DebugGeometry debug_geometry(const Explorer& explorer, const View& view,
                             const DisplayOptions& shown) {
  DebugGeometry debug;
  add_conveyor_arrows(debug, explorer, view);
  add_shot_marks(debug, explorer, view);
  add_water(debug, explorer, view);
  const World3& world = explorer.game().world();
  const auto outline = [&](Vec3 a, Vec3 b, const DrawStyle& style) {
    if (world.body_info(style.body)->layers == water_layer) return;
    for (const Vec3 end : {a, b}) debug.lines.push_back(debug_vertex(end - view.eye, 0xffb000c0));
  };
  world.draw({.line = outline, .bodies = false, .characters = false});
  if (shown.tree) add_bvh(debug, explorer, view);
  if (explorer.shows_nav_mesh) add_nav_mesh(debug, explorer, view);
  return debug;
}

}  // namespace surefoot::app::explore
