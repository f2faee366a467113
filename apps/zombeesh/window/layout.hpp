// Where the parts of the screen are, for a window of any size.
#pragma once

#include <algorithm>

#include <surefoot/math.hpp>

namespace zombeesh {

inline bool is_inside(surefoot::Vec2 point, const surefoot::Box2& box) {
  return point.x >= box.min.x && point.x < box.max.x && point.y >= box.min.y && point.y < box.max.y;
}

inline surefoot::Vec2 middle(const surefoot::Box2& box) { return (box.min + box.max) / 2; }

inline surefoot::Box2 grown(const surefoot::Box2& box, double by) {
  return {box.min - surefoot::Vec2{by, by}, box.max + surefoot::Vec2{by, by}};
}

/// Boxes are in pixels. Other lengths in the window's code are for `design_size`, times `scale`.
struct Layout {
  using Box2 = surefoot::Box2;
  using Vec2 = surefoot::Vec2;

  static constexpr Vec2 design_size = {1280, 720};

  Layout(Vec2 window_size, Vec2 map_size)
      : size(window_size),
        scale(std::clamp(std::min(size.x / design_size.x, size.y / design_size.y), 0.3, 4.0)),
        top_bar{{}, {size.x, 40 * scale}},
        panel{{0, size.y - 136 * scale}, size},
        view{{0, top_bar.max.y}, {size.x, panel.min.y}} {
    const Box2 room = box(panel.min, {10, 8}, {176, 120});
    const Vec2 sides = room.max - room.min;
    const Vec2 half = map_size * std::min(sides.x / map_size.x, sides.y / map_size.y) / 2;
    minimap = {middle(room) - half, middle(room) + half};
    card = box({size.x, panel.min.y}, {-586, 8}, {576, 120});
    details = {{room.max.x + 14 * scale, room.min.y}, {card.min.x - 14 * scale, room.max.y}};
  }

  /// A box at an offset from a point of the screen.
  [[nodiscard]] Box2 box(Vec2 anchor, Vec2 offset, Vec2 sides) const {
    return {anchor + offset * scale, anchor + (offset + sides) * scale};
  }

  /// The box of the menu.
  [[nodiscard]] Box2 dialog() const { return box(middle(view), {-190, -245}, {380, 490}); }

  Vec2 size;
  double scale;
  Box2 top_bar, panel;
  /// The part of the screen that shows the map.
  Box2 view;
  /// In the panel, from left to right. The card has the buttons.
  Box2 minimap, details, card;
};

}  // namespace zombeesh
