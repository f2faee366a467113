#include <surefoot/kit/camera.hpp>

#include <algorithm>
#include <cmath>

namespace surefoot::kit {
namespace {

bool is_finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }

Vec2 middle_of(const Box2& box) { return (box.min + box.max) / 2; }

}  // namespace

Camera::Camera(const Box2& map, const Box2& viewport, double zoom)
    : map_(map), viewport_(viewport) {
  place(middle_of(map), middle_of(viewport), zoom);
}

Vec2 Camera::center() const { return to_world(middle_of(viewport_)); }

Box2 Camera::visible() const { return {to_world(viewport_.min), to_world(viewport_.max)}; }

void Camera::center_on(Vec2 world) { place(world, middle_of(viewport_), zoom_); }

void Camera::pan(Vec2 pixels) { center_on(center() + pixels / zoom_); }

void Camera::set_zoom(double zoom) { place(center(), middle_of(viewport_), zoom); }

void Camera::zoom_at(Vec2 screen, double factor) {
  place(to_world(screen), screen, zoom_ * factor);
}

void Camera::set_zoom_limits(double least, double greatest) {
  if (!(least > 0 && least <= greatest && std::isfinite(greatest))) return;
  least_zoom_ = least;
  greatest_zoom_ = greatest;
  set_zoom(zoom_);
}

void Camera::set_viewport(const Box2& viewport) {
  if (!is_finite(viewport.min) || !is_finite(viewport.max)) return;
  const Vec2 kept = center();
  viewport_ = viewport;
  center_on(kept);
}

// Puts a point of the world at a point of the screen, as nearly as the limits allow.
void Camera::place(Vec2 world, Vec2 screen, double zoom) {
  if (!is_finite(world) || !is_finite(screen) || !std::isfinite(zoom) || zoom <= 0) return;
  const Vec2 view = viewport_.max - viewport_.min;
  const Vec2 size = map_.max - map_.min;
  const double whole_map = std::fmin(view.x / size.x, view.y / size.y);
  zoom_ = std::clamp(std::fmax(zoom, whole_map), least_zoom_, greatest_zoom_);
  for (int axis = 0; axis < 2; ++axis) {
    const double least = viewport_.max[axis] - map_.max[axis] * zoom_;
    const double greatest = viewport_.min[axis] - map_.min[axis] * zoom_;
    offset_[axis] = least <= greatest
                        ? std::clamp(screen[axis] - world[axis] * zoom_, least, greatest)
                        : (least + greatest) / 2;
  }
}

}  // namespace surefoot::kit
