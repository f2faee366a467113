// The middle of the panel. It explains the button under the mouse, or the selection, or else says
// what to do next.
#include <SDL_keyboard.h>
#include <fmt/core.h>

#include "common/text.hpp"
#include "zombeesh/window/screen.hpp"

namespace zombeesh {
namespace {

struct Advice {
  const char* title;
  const char* text;
};

Advice advice_for(const Game& game) {
  const auto lacks = [&](BuildingKind kind) {
    return game.building_counts[static_cast<int>(kind)] == 0;
  };
  const int wave = game.progress.wave;
  if (lacks(BuildingKind::workshop)) {
    return {"Hold the base through ten waves",
            "Start with a workshop, for scrap: press K, then click near the base. Move about with "
            "W A S D or the right button, and zoom with the wheel. F1 shows all the controls."};
  }
  if (lacks(BuildingKind::tower)) {
    return {"The red arrows show their way",
            "Put a tower (T) beside it. Drag a box round your soldiers, and right-click to send "
            "them there, or to a supply crate. With Shift, they go to one place after another."};
  }
  if (wave < 3 && game.building_counts[static_cast<int>(BuildingKind::workshop)] < 4) {
    return {"Grow while the waves are small",
            "Each wave is about twice the last. Workshops (K) that you build now will pay for the "
            "guns that you need later."};
  }
  if (lacks(BuildingKind::fence)) {
    return {"Keep them off your guns",
            "Press F and drag a line: towers shoot through fences. Zombies walk round if they can, "
            "so close the ring, and leave a gate (G)."};
  }
  if (wave >= 4 && lacks(BuildingKind::mortar)) {
    return {
        "They come in thousands now",
        "One shell from a mortar (M) can kill thirty. Better ammunition (U) helps every weapon."};
  }
  return {
      wave < wave_count - 1 ? "Make ready for the next wave" : "The last wave comes from all sides",
      "Skulls mark where it comes from. Buildings and soldiers mend by themselves when they "
      "are left alone, and Y rebuilds what has fallen."};
}

// Returns where the text ends.
double draw_text(Painter& painter, const Layout& layout, const std::string& title,
                 const std::string& text, Color tint = color::text) {
  const Box2& box = layout.details;
  painter.text(FontStyle::bold, title, box.min + Vec2{0, 2 * layout.scale}, {tint});
  const std::string lines = painter.font(FontStyle::plain).wrap(text, box.max.x - box.min.x);
  const Vec2 at = box.min + Vec2{0, 27 * layout.scale};
  painter.text(FontStyle::plain, lines, at, {color::faint});
  return at.y + painter.font(FontStyle::plain).measure(lines).y;
}

void draw_portrait(Painter& painter, const Box2& box, Art art, double fraction, Color tint) {
  const double side = box.max.x - box.min.x;
  painter.shapes.fill(box, color::button);
  painter.icon(art, middle(box), side * 0.9);
  painter.bar({{box.min.x + 1, box.max.y - side / 10}, box.max - Vec2{1, 1}}, fraction, tint);
}

std::string activity_of(const Game& game, Entity soldier) {
  if (game.soldiers[soldier].post) return "Defending. It goes back to its flag afterwards.";
  const std::vector<HeldOrder> orders = orders_of(game, soldier);
  if (orders.empty()) return "Right-click to move or attack. Ctrl attack-moves, and Shift queues.";
  constexpr const char* names[] = {"Moving", "Attacking", "Attack-moving", "Defending"};
  const char* name = names[static_cast<int>(orders.front().kind)];
  if (orders.size() == 1) return fmt::format("{}.", name);
  return fmt::format("{}, with {} queued.", name,
                     surefoot::app::counted(orders.size() - 1, "order"));
}

void draw_one(Painter& painter, const UiState& ui, Entity entity) {
  const Game& game = ui.game();
  const Layout& layout = ui.layout;
  const Health& health = game.healths[entity];
  const Building* building = game.buildings.find(entity);
  std::string text = building != nullptr ? spec(building->kind).purpose : activity_of(game, entity);
  if (const Gun* gun = game.guns.find(entity)) {
    const WeaponSpec& weapon = spec(gun->weapon);
    text += fmt::format("\nDamage {}, {:.2g} shots a second, range {:g}.",
                        damage_of(weapon, game.progress.upgrades), 1.0 * second / weapon.reload,
                        weapon.range);
  }
  const char* name =
      building != nullptr ? spec(building->kind).name : spec(game.soldiers[entity].kind).name;
  const double end = draw_text(painter, layout, name, text);
  const double fraction = 1.0 * health.points / health.full;
  painter.bar(layout.box(layout.details.min, {110, 7}, {150, 10}), fraction,
              color::of_health(fraction));
  painter.text(FontStyle::small, fmt::format("{} / {}", health.points, health.full),
               layout.details.min + Vec2{270, 5} * layout.scale, {color::faint});
  for (int i = 0; building != nullptr && i < std::ssize(building->queue); ++i) {
    const SoldierKind recruit = building->queue[i];
    draw_portrait(
        painter, layout.box({layout.details.min.x, end}, {i * 40.0, 8}, {36, 36}), look_of(recruit),
        i == 0 ? std::min(1.0 * building->trained / spec(recruit).training, 1.0) : 0, color::ours);
  }
}

void draw_many(Painter& painter, const UiState& ui) {
  const Game& game = ui.game();
  const Layout& layout = ui.layout;
  const std::vector<Entity>& chosen = ui.selection.entities();
  const std::size_t soldiers = ui.selected_soldiers().size();
  using surefoot::app::counted;
  draw_text(painter, layout,
            soldiers > 0 ? counted(soldiers, "soldier") : counted(chosen.size(), "building"), "");
  constexpr int rows = 3;
  const int columns =
      static_cast<int>((layout.details.max.x - layout.details.min.x) / layout.scale / 31);
  for (int i = 0; i < std::min<std::ptrdiff_t>(std::ssize(chosen), std::ptrdiff_t{rows} * columns);
       ++i) {
    const Building* building = game.buildings.find(chosen[i]);
    const Art art =
        building != nullptr ? look_of(building->kind).body : look_of(game.soldiers[chosen[i]].kind);
    const double fraction = 1.0 * game.healths[chosen[i]].points / game.healths[chosen[i]].full;
    const Vec2 slot = center_of({i % columns, i / columns}) * 31 + Vec2{-15.5, 12};
    draw_portrait(painter, layout.box(layout.details.min, slot, {28, 28}), art, fraction,
                  color::of_health(fraction));
  }
}

}  // namespace

void draw_details(Painter& painter, const UiState& ui, const std::vector<Action>& actions) {
  for (const Action& action : actions) {
    if (action.purpose.empty() || !is_inside(ui.mouse, action.button)) continue;
    const std::string key = SDL_GetKeyName(action.key);
    draw_text(painter, ui.layout,
              key.empty() || action.label.ends_with(')')
                  ? action.label
                  : fmt::format("{} ({})", action.label, key),
              action.purpose);
    return;
  }
  if (ui.tool) {
    draw_text(
        painter, ui.layout, spec(*ui.tool).name,
        fmt::format("{}\nClick to build. Right-click or Esc to stop.", spec(*ui.tool).purpose));
  } else if (ui.selection.entities().size() == 1) {
    draw_one(painter, ui, ui.selection.entities().front());
  } else if (!ui.selection.empty()) {
    draw_many(painter, ui);
  } else {
    const Advice advice = advice_for(ui.game());
    draw_text(painter, ui.layout, advice.title, advice.text, color::gold);
  }
}

}  // namespace zombeesh
