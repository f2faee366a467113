/// A view of a 2D map.
#pragma once

#include <surefoot/math.hpp>

namespace surefoot::kit {

/// An offset and a zoom, kept so that the view never leaves the map. Along an axis on which the
/// whole map fits, the map is centred. Places on the screen are in pixels, with Y down. Numbers
/// that are not finite, and zooms that are not positive, are ignored.
class Camera {
 public:
  /// `viewport` is the part of the window that shows the map. The camera starts on the map's
  /// centre.
  Camera(const Box2& map, const Box2& viewport, double zoom = 32);

  [[nodiscard]] Vec2 to_screen(Vec2 world) const { return world * zoom_ + offset_; }
  [[nodiscard]] Vec2 to_world(Vec2 screen) const { return (screen - offset_) / zoom_; }

  /// Pixels for each world unit.
  [[nodiscard]] double zoom() const { return zoom_; }
  /// Where the world's origin is on the screen.
  [[nodiscard]] Vec2 offset() const { return offset_; }
  /// The point of the world in the middle of the viewport.
  [[nodiscard]] Vec2 center() const;
  /// The part of the world that the viewport shows.
  [[nodiscard]] Box2 visible() const;
  [[nodiscard]] const Box2& viewport() const { return viewport_; }
  [[nodiscard]] const Box2& map() const { return map_; }

  void center_on(Vec2 world);
  /// Moves the view, in pixels. To drag the map, pass the mouse's movement negated.
  void pan(Vec2 pixels);
  /// Zooms about the middle.
  void set_zoom(double zoom);
  /// Multiplies the zoom. What is under `screen` stays there, as far as the map's edges allow.
  void zoom_at(Vec2 screen, double factor);
  /// Sets the range of the zoom. The camera also never zooms out further than the whole map.
  void set_zoom_limits(double least, double greatest);
  /// For a resized window. The middle stays on the same point.
  void set_viewport(const Box2& viewport);

 private:
  void place(Vec2 world, Vec2 screen, double zoom);

  Box2 map_, viewport_;
  Vec2 offset_;
  double zoom_ = 1, least_zoom_ = 1e-9, greatest_zoom_ = 1e9;
};

}  // namespace surefoot::kit
