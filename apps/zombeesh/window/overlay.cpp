// Shows what the rules see: the collision shapes, the zombies' flow field, and soldiers' headings.
#include <cmath>

#include "zombeesh/window/screen.hpp"

namespace zombeesh {
namespace {

constexpr double least_pixels_between_arrows = 20;
// Below this zoom, the outlines of up to 20,000 zombies are not drawn.
constexpr double least_zoom_for_zombies = 10;

void draw_shapes(Painter& painter, const World2& world, const Box2& seen, std::uint32_t layers) {
  world.draw({.line =
                  [&painter](Vec2 a, Vec2 b, const surefoot::DrawStyle& style) {
                    const bool is_trigger = style.kind == surefoot::DrawKind::trigger;
                    painter.shapes.line(painter.on_screen(a), painter.on_screen(b), 1.5,
                                        is_trigger ? color::gold : Color::hex(0xff7af0));
                  },
              .mask = layers,
              .region = seen});
}

// White arrows lead round the buildings. Where there is no such way, orange ones lead through them.
void draw_flow(Painter& painter, const Game& game, const Box2& seen) {
  const int stride = static_cast<int>(std::ceil(least_pixels_between_arrows / painter.zoom()));
  const Cell first = cell_of(seen.min), last = cell_of(seen.max);
  for (int row = first.row / stride * stride; row <= last.row; row += stride) {
    for (int column = first.column / stride * stride; column <= last.column; column += stride) {
      if (!game.terrain.is_open({column, row})) continue;
      const Vec2 at = center_of({column, row});
      const bool is_open = game.open_route.distance(at).has_value();
      const Vec2 way = (is_open ? game.open_route : game.breach_route).direction(at) * 7;
      const Vec2 tip = painter.on_screen(at) + way, side = Vec2{-way.y, way.x} * 0.4;
      const Color tint = is_open ? color::text.faded(0.7) : Color::hex(0xffa040);
      for (const Vec2 tail : {way * 2, way * 0.7 + side, way * 0.7 - side}) {
        painter.shapes.line(tip - tail, tip, 1.2, tint);
      }
    }
  }
}

}  // namespace

void draw_overlay(Painter& painter, const UiState& ui) {
  const Game& game = ui.game();
  const Box2 seen = ui.camera.visible();
  painter.shapes.fill(ui.layout.view, color::night.faded(0.35));
  draw_flow(painter, game, seen);
  draw_shapes(painter, game.world, seen,
              painter.zoom() < least_zoom_for_zombies ? ~layer::zombie : ~0U);
  for (const auto soldier : game.soldiers) {
    const surefoot::UnitInfo unit = *game.world.unit(game.bodies[soldier.first]);
    if (unit.wanted_velocity == Vec2{}) continue;
    painter.shapes.line(painter.on_screen(unit.position),
                        painter.on_screen(unit.position + unit.wanted_velocity), 1.5, color::ours);
  }
}

}  // namespace zombeesh
