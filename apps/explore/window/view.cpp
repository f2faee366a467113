#include "explore/window/view.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::app::explore {

View::View(const Explorer& explorer, Vec2 window)
    : size(window),
      eye(explorer.camera.position),
      ahead(explorer.camera.look.ahead()),
      right(explorer.camera.look.right()),
      up(cross(right, ahead)) {
  constexpr double half_height = 0.65;  // 66 degrees in all.
  spread = {half_height * size.x / std::max(size.y, 1.0), half_height};
  const Game& game = explorer.game();
  const double scale = std::min(explorer.tuning().def.height, explorer.stage()->size() / 10);
  const Found<Hit3> nearest =
      game.world().nearest(Sphere{eye, 0}, unlimited, {.ignore = game.hero().id});
  clearance = std::max({nearest ? nearest->distance : 0, scale / 100, 1e-9});
  // The near plane's corners are further away than its centre, and must not reach the level either.
  near = clearance * 0.7 / std::sqrt(1 + dot(spread, spread));
  if (!explorer.camera.flying) near = std::min(near, scale / 8);
}

std::optional<Vec2> View::project(Vec3 point) const {
  const Vec3 offset = point - eye;
  const double depth = dot(offset, ahead);
  if (depth < near / 20) return std::nullopt;
  return Vec2{size.x * (1 + dot(offset, right) / (depth * spread.x)),
              size.y * (1 - dot(offset, up) / (depth * spread.y))} /
         2;
}

std::optional<std::pair<Vec2, Vec2>> View::project(Vec3 a, Vec3 b) const {
  const double depth_a = dot(a - eye, ahead) - near / 10, depth_b = dot(b - eye, ahead) - near / 10;
  if (depth_a < 0 && depth_b < 0) return std::nullopt;
  if (depth_a < 0 || depth_b < 0)
    (depth_a < 0 ? a : b) = a + (b - a) * (depth_a / (depth_a - depth_b));
  const std::optional<Vec2> from = project(a), to = project(b);
  if (!from || !to) return std::nullopt;
  return std::pair(*from, *to);
}

bool View::may_see(Vec3 center, double radius) const {
  const Vec3 offset = center - eye;
  const auto within = [&](Vec3 side, double half) {
    return std::abs(dot(offset, side)) - dot(offset, ahead) * half <= radius * std::hypot(1, half);
  };
  return within(right, spread.x) && within(up, spread.y);
}

}  // namespace surefoot::app::explore
