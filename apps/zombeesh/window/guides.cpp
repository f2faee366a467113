// What is drawn over the map to help the player: health, ranges, previews and warnings.
#include <cmath>

#include <fmt/core.h>

#include "zombeesh/window/pointing.hpp"
#include "zombeesh/window/screen.hpp"

namespace zombeesh {
namespace {

// More ranges than this would hide the map.
constexpr std::size_t max_ranges = 8;

void draw_health(Painter& painter, const UiState& ui, Entity entity, double size) {
  const Health& health = ui.game().healths[entity];
  if (health.points == health.full) return;
  const Vec2 at = shown_position(ui, ui.game().transforms[entity]);
  if (!painter.can_see(at, size)) return;
  const Vec2 left = painter.on_screen(at - Vec2{size * 0.4, size / 2});
  const double fraction = 1.0 * health.points / health.full;
  painter.bar({left, left + Vec2{size * 0.8 * painter.zoom(), painter.zoom() < 12 ? 1.5 : 3}},
              fraction, color::of_health(fraction));
}

// The ground that a gun can reach, with the shadows of what it cannot see past.
void draw_range(Painter& painter, const Game& game, Vec2 at, const WeaponSpec& weapon) {
  constexpr int rays = 240;
  const auto rim = [&](int ray) {
    const Vec2 way = surefoot::rotation(ray * 360.0 / rays) * Vec2{1, 0};
    const auto hit =
        game.world.cast_ray({at, way, weapon.range}, {weapon.needs_sight ? layer::stops_shots : 0});
    return painter.on_screen(at + way * (hit ? hit->distance : weapon.range));
  };
  const Vec2 center = painter.on_screen(at);
  Vec2 from = rim(0);
  for (int ray = 1; ray <= rays; ++ray) {
    const Vec2 to = rim(ray);
    painter.shapes.fill(kit::Quad{center, from, to, to}, color::ours.faded(0.12));
    painter.shapes.line(from, to, 1.2, color::ours.faded(0.7));
    from = to;
  }
}

void draw_selection(Painter& painter, const UiState& ui) {
  const Game& game = ui.game();
  for (const Entity entity : ui.selection.entities()) {
    const Building* building = game.buildings.find(entity);
    if (building == nullptr) continue;
    const BuildingSpec& kind = spec(building->kind);
    const Box2 area = game.build_grid.area(building->corner, {kind.size, kind.size});
    painter.shapes.frame(grown(painter.on_screen(area), 1), 2, color::good);
    if (kind.weapon && ui.selection.entities().size() <= max_ranges) {
      draw_range(painter, game, middle(area), spec(*kind.weapon));
    }
    if (building->kind != BuildingKind::barracks) continue;
    painter.sprite(art::flag, building->rally - Vec2{-0.1, 0.6}, 1.5);
  }
}

void draw_label(Painter& painter, const UiState& ui, const std::string& words, Color tint) {
  const double scale = ui.layout.scale;
  const Vec2 size = painter.font(FontStyle::plain).measure(words);
  const Vec2 at = {std::min(ui.mouse.x + 26 * scale, ui.layout.size.x - size.x - 8),
                   std::min(ui.mouse.y + 26 * scale, ui.layout.view.max.y - size.y - 8)};
  painter.shapes.fill(grown({at, at + size}, 4 * scale), color::night.faded(0.85));
  painter.text(FontStyle::plain, words, at, {tint});
}

// Previews buildings: green if releasing the button would build them, and red if not.
void draw_plan(Painter& painter, const UiState& ui, const std::vector<Build>& plan) {
  const Game& game = ui.game();
  const BuildingSpec& kind = spec(*ui.tool);
  int planned = 0, cost = 0;
  CommandError last_error;
  for (const Build& build : plan) {
    CommandError error = check(game, build);
    const int next = price(game, build.kind, planned);
    if (error.empty() && cost + next > game.progress.scrap) error = "the scrap runs out";
    if (error.empty()) {
      cost += next;
      ++planned;
    } else {
      last_error = error;
    }
    const Box2 area = game.build_grid.area(build.corner, {kind.size, kind.size});
    const Color verdict = error.empty() ? color::good : color::bad;
    if (kind.weapon) draw_range(painter, game, middle(area), spec(*kind.weapon));
    if (build.kind == BuildingKind::barrel) {
      painter.shapes.ring(painter.on_screen(middle(area)), barrel_blast * painter.zoom(), 1.5,
                          color::gold);
    }
    painter.shapes.fill(painter.on_screen(area), verdict.faded(0.6));
    painter.shapes.frame(painter.on_screen(area), 1.5, verdict);
    const BuildingLook look = look_of(build.kind);
    painter.sprite(look.body, middle(area), kind.size * 0.92, {1, 0}, verdict.faded(0.75));
    if (look.turret)
      painter.sprite(*look.turret, middle(area), kind.size, {1, 0}, verdict.faded(0.75));
  }
  if (planned == 0) return draw_label(painter, ui, sentence(last_error), color::bad);
  draw_label(
      painter, ui,
      planned == 1 ? fmt::format("{} scrap", cost) : fmt::format("{} for {} scrap", planned, cost),
      color::gold);
}

void draw_drag(Painter& painter, const UiState& ui) {
  const Vec2 from = painter.on_screen(ui.drag->from);
  if (ui.drag->is_circle) {
    const double radius = distance(from, ui.mouse);
    painter.shapes.ring(from, radius, radius, color::good.faded(0.12));
    painter.shapes.ring(from, radius, 1.5, color::good);
  } else {
    painter.plate(kit::dragged_box(from, ui.mouse), color::good.faded(0.12), color::good);
  }
}

// An icon at the screen's edge that points toward something off screen.
void point_at(Painter& painter, const UiState& ui, Vec2 place, Art sign, Color tint) {
  if (painter.can_see(place, 0)) return;
  const double scale = ui.layout.scale;
  const Box2 rim = grown(ui.layout.view, -40 * scale);
  const Vec2 way = normalized(painter.on_screen(place) - middle(rim));
  const Vec2 half = (rim.max - rim.min) / 2;
  const Vec2 at = middle(rim) + way * std::min(half.x / std::abs(way.x), half.y / std::abs(way.y));
  painter.icon(art::disc, at, 40 * scale, color::night.faded(0.65));
  painter.icon(sign, at, 24 * scale);
  painter.icon(art::arrow, at + way * (25 + 2 * std::sin(ui.wall_clock * 6)) * scale, 18 * scale,
               tint, way);
}

}  // namespace

void draw_guides(Painter& painter, const UiState& ui) {
  const Game& game = ui.game();
  for (const auto [entity, building] : game.buildings) {
    draw_health(painter, ui, entity, spec(building.kind).size);
  }
  for (const auto soldier : game.soldiers) draw_health(painter, ui, soldier.first, 1.2);
  for (const auto [entity, zombie] : game.zombies) {
    if (zombie.kind == ZombieKind::brute) draw_health(painter, ui, entity, 1.2);
  }
  draw_selection(painter, ui);
  if (ui.dialog != Dialog::none) return;

  if (const std::vector<Build> plan = ui.plan(); !plan.empty()) {
    draw_plan(painter, ui, plan);
  } else if (ui.drag) {
    draw_drag(painter, ui);
  } else if (is_inside(ui.mouse, ui.layout.view) && !ui.selected_soldiers().empty()) {
    if (const Transform* target = game.transforms.find(target_at_cursor(ui))) {
      painter.sprite(art::ring, shown_position(ui, *target), 1.5, {1, 0}, color::bad.faded(0.7));
    }
  }
  if (game.zombies.size() >= max_zombies_with_arrows) return;
  for (const auto crate : game.crates) {
    if (ui.selected_soldiers().empty()) break;
    point_at(painter, ui, game.transforms[crate.first].position, art::crate, color::gold);
  }
  for (const auto [entity, lair] : game.lairs) {
    if (!is_threat(game, lair)) continue;
    point_at(painter, ui, center_of(game.terrain.lairs[lair.number]), art::skull, color::bad);
  }
}

}  // namespace zombeesh
