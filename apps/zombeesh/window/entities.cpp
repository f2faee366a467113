// Draws the lairs, buildings, units and projectiles. They share a sprite sheet, so it is one draw
// call.
#include <cmath>

#include "zombeesh/window/screen.hpp"

namespace zombeesh {
namespace {

constexpr Color shade = {0, 0, 0, 90};

bool is_barrier_at(const Game& game, Cell cell) {
  const Building* building = game.buildings.find(game.building_at.get(cell, {}));
  return building != nullptr && spec(building->kind).barrier;
}

// Chevrons run along the way that the coming zombies will take, which changes as walls go up.
void draw_route(Painter& painter, const UiState& ui, Vec2 from) {
  constexpr int steps_apart = 8, max_steps = 3000;
  constexpr double step = 0.4;
  const Game& game = ui.game();
  const Vec2 home = base_center(game.terrain);
  const double drift = std::fmod(ui.wall_clock * 5, steps_apart);
  Vec2 at = from;
  for (int i = 0; i < max_steps && distance(at, home) > 3.5; ++i) {
    Vec2 way = game.open_route.direction(at);
    if (way == Vec2{}) way = game.breach_route.direction(at);
    if (way == Vec2{}) return;
    if (i % steps_apart == static_cast<int>(drift)) {
      painter.sprite(art::arrow, at + way * step * std::fmod(drift, 1),
                     std::max(0.9, 9 / painter.zoom()), way, color::bad.faded(0.6));
    }
    at += way * step;
  }
}

void draw_ground_layer(Painter& painter, const UiState& ui) {
  const Game& game = ui.game();
  for (const auto [entity, lair] : game.lairs) {
    const Vec2 at = center_of(game.terrain.lairs[lair.number]);
    painter.sprite(art::lair, at, 11);
    if (is_threat(game, lair) && game.zombies.size() < max_zombies_with_arrows)
      draw_route(painter, ui, at);
  }
  ui.effects.draw_decals(painter, ui.seconds());
  for (const Build& ruin : ui.ruins) {
    const int side = spec(ruin.kind).size;
    painter.sprite(look_of(ruin.kind).body, middle(game.build_grid.area(ruin.corner, {side, side})),
                   side, {1, 0}, color::ours.faded(0.35));
  }
  const double pulse = std::sin(ui.wall_clock * 4);
  for (const auto crate : game.crates) {
    const Vec2 at = game.transforms[crate.first].position;
    painter.sprite(art::glow, at, 3 + 0.4 * pulse, {1, 0}, color::gold.faded(0.45));
    painter.sprite(art::crate, at, 1.2);
  }
}

void draw_shadow_and_rails(Painter& painter, const Game& game, const Building& building, Vec2 at) {
  const double side = spec(building.kind).size;
  if (building.kind != BuildingKind::fence) {
    const Art shape = building.kind == BuildingKind::barrel ? art::disc : art::box_shadow;
    return painter.sprite(shape, at + Vec2{0.16, 0.2}, side * 1.3, {1, 0}, shade);
  }
  painter.sprite(art::glow, at + Vec2{0.08, 0.1}, 1.6, {1, 0}, shade);
  for (const Cell next : neighbours(building.corner)) {
    // Of two fences, the first draws the rail between them.
    const Vec2 way = center_of(next) - at;
    const Building* other = game.buildings.find(game.building_at.get(next, {}));
    if (other == nullptr || (other->kind == BuildingKind::fence && way.x + way.y < 0)) continue;
    if (spec(other->kind).barrier) painter.sprite(art::fence_rail, at + way / 2, 1, way);
  }
}

void draw_building(Painter& painter, const Game& game, Entity entity, const Building& building) {
  const Transform& place = game.transforms[entity];
  const Health& health = game.healths[entity];
  const auto light = static_cast<std::uint8_t>(130 + 125.0 * health.points / health.full);
  const Color wear = {static_cast<std::uint8_t>(100 + light * 155 / 255), light, light};
  const BuildingLook look = look_of(building.kind);
  const double side = spec(building.kind).size;
  if (building.kind == BuildingKind::gate) {
    const auto [column, row] = building.corner;
    const bool runs_down =
        is_barrier_at(game, {column, row - 1}) + is_barrier_at(game, {column, row + 1}) >
        is_barrier_at(game, {column - 1, row}) + is_barrier_at(game, {column + 1, row});
    return painter.sprite(building.visitors > 0 ? art::open_gate : art::gate, place.position, side,
                          runs_down ? Vec2{0, 1} : Vec2{1, 0}, wear);
  }
  painter.sprite(look.body, place.position, side, {1, 0}, wear);
  if (!look.turret) return;
  const Gun& gun = game.guns[entity];
  const Tick since_shot = game.progress.now - (gun.ready_at - spec(gun.weapon).reload);
  const double recoil = gun.target && since_shot < 2 ? 0.09 : 0;
  painter.sprite(*look.turret, place.position - place.facing * recoil, side, place.facing);
}

void draw_zombies(Painter& painter, const UiState& ui) {
  const Game& game = ui.game();
  const double seconds = ui.seconds();
  for (const auto [entity, zombie] : game.zombies) {
    const Transform& place = game.transforms[entity];
    if (!painter.can_see(place.position, 2)) continue;
    const ZombieSpec& kind = spec(zombie.kind);
    const int frame =
        static_cast<int>(seconds * kind.speed * 3.5 + entity.index * 0.37) % art::zombie_frames;
    // Vary the tint a little from zombie to zombie.
    const auto vary = [number = entity.index * 2654435761U](int shift) {
      return static_cast<std::uint8_t>(255 - (number >> 26) - (number >> shift & 15));
    };
    painter.sprite(look_of(zombie.kind).frame(frame), shown_position(ui, place),
                   kind.radius * figure_radii, place.facing, {vary(12), vary(16), vary(20)});
  }
}

void draw_soldiers(Painter& painter, const UiState& ui) {
  const Game& game = ui.game();
  for (const Entity chosen : ui.selected_soldiers()) {
    const Vec2 at = shown_position(ui, game.transforms[chosen]);
    painter.sprite(art::disc, at, 1.3, {1, 0}, color::good.faded(0.3));
    painter.sprite(art::ring, at, 1.35, {1, 0}, color::good);
  }
  for (const auto [entity, soldier] : game.soldiers) {
    const Transform& place = game.transforms[entity];
    const Vec2 at = shown_position(ui, place);
    const bool stands = game.world.unit(game.bodies[entity])->wanted_velocity == Vec2{};
    const int frame = stands ? 0 : static_cast<int>(ui.seconds() * 6) % art::soldier_frames;
    painter.sprite(look_of(soldier.kind).frame(frame), at, soldier_radius * figure_radii,
                   place.facing);
  }
}

void draw_projectiles(Painter& painter, const UiState& ui) {
  const Game& game = ui.game();
  for (const auto [entity, bullet] : game.bullets) {
    painter.sprite(art::tracer, bullet.position + bullet.step * (ui.clock.blend() * 0.5 - 0.6),
                   {1.1, 0.16}, normalized(bullet.step), Color::hex(0xffe890));
  }
  for (const auto [entity, shell] : game.shells) {
    const double flight = shell.lands_at - shell.fired_at;
    const double fraction = std::clamp((ui.seconds() * second - shell.fired_at) / flight, 0.0, 1.0);
    const double height = fraction * (1 - fraction) * flight / 3;
    const Vec2 below = kit::interpolate(shell.from, shell.to, fraction);
    painter.sprite(art::glow, below, 0.7, {1, 0}, shade);
    painter.sprite(art::shell, below - Vec2{0, height}, 0.45 + height / 12,
                   normalized(shell.to - shell.from));
  }
}

}  // namespace

void draw_entities(Painter& painter, const UiState& ui) {
  const Game& game = ui.game();
  draw_ground_layer(painter, ui);
  for (const auto [entity, building] : game.buildings) {
    draw_shadow_and_rails(painter, game, building, game.transforms[entity].position);
  }
  for (const auto [entity, building] : game.buildings)
    draw_building(painter, game, entity, building);
  draw_zombies(painter, ui);
  draw_soldiers(painter, ui);
  ui.effects.draw_particles(painter, ui.seconds());
  draw_projectiles(painter, ui);
}

}  // namespace zombeesh
