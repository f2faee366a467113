// The whole map in the panel's corner.
#include <cmath>

#include "zombeesh/window/screen.hpp"

namespace zombeesh {

void draw_minimap(Painter& painter, const UiState& ui, const kit::Texture& plan) {
  const Game& game = ui.game();
  const Box2 frame = ui.layout.minimap;
  const Vec2 size = frame.max - frame.min;
  const double zoom = size.x / game.terrain.ground.columns, scale = ui.layout.scale;
  const auto on_minimap = [&](Vec2 at) { return frame.min + at * zoom; };
  const auto dot = [&](Vec2 at, double pixels, Color tint) {
    painter.shapes.fill(grown({on_minimap(at), on_minimap(at)}, pixels / 2), tint);
  };
  painter.shapes.draw({&plan, {{}, plan.size()}}, kit::quad_of(frame));

  for (const auto [entity, building] : game.buildings) {
    if (building.kind == BuildingKind::barrel) continue;
    dot(game.transforms[entity].position, std::max(spec(building.kind).size * zoom, 1.2),
        spec(building.kind).barrier ? Color::hex(0xd8d0c0) : color::ours);
  }
  // Draw one dot for all the zombies in a pixel.
  Grid<std::uint8_t> dotted(static_cast<int>(size.x) + 1, static_cast<int>(size.y) + 1, 0);
  const double zombie_dot = game.zombies.size() < 100 ? 3 : 1.6;
  for (const auto zombie : game.zombies) {
    const Vec2 at = game.transforms[zombie.first].position;
    const Cell pixel = {static_cast<int>(at.x * zoom), static_cast<int>(at.y * zoom)};
    if (dotted.get(pixel, 1) != 0) continue;
    dotted[pixel] = 1;
    dot(at, zombie_dot, color::bad);
  }
  for (const auto soldier : game.soldiers)
    dot(game.transforms[soldier.first].position, 2.5 * scale, color::good);
  for (const auto crate : game.crates)
    dot(game.transforms[crate.first].position, 4 * scale, color::gold);

  const double pulse = std::sin(ui.wall_clock * 6);
  for (const Vec2 alarm : ui.effects.alarms()) {
    painter.icon(art::ring, on_minimap(alarm), (9 + 2 * pulse) * scale, color::gold);
  }
  for (const auto [entity, lair] : game.lairs) {
    const bool threat = is_threat(game, lair);
    painter.icon(art::skull, on_minimap(center_of(game.terrain.lairs[lair.number])),
                 (threat ? 15 + 2 * pulse : 9) * scale, threat ? color::bad : color::faint);
  }

  const Box2 seen = {on_minimap(ui.camera.visible().min), on_minimap(ui.camera.visible().max)};
  painter.shapes.frame(grown(frame, 1), 1, color::edge);
  painter.shapes.frame({{std::max(seen.min.x, frame.min.x), std::max(seen.min.y, frame.min.y)},
                        {std::min(seen.max.x, frame.max.x), std::min(seen.max.y, frame.max.y)}},
                       1, color::text);
}

}  // namespace zombeesh
