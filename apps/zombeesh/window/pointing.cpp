#include "zombeesh/window/pointing.hpp"

#include <fmt/core.h>

namespace zombeesh {
namespace {

using kit::SelectMode;

// A click may miss by this many pixels, so that small, moving things can be hit when zoomed out.
constexpr double pick_slack = 6;

Entity pick_at_cursor(const UiState& ui, std::uint32_t layers) {
  return kit::pick(ui.game().world, ui.cursor(), pick_slack / ui.camera.zoom(), {layers});
}

Entity own_at_cursor(const UiState& ui) {
  const Entity soldier = pick_at_cursor(ui, layer::soldier);
  return soldier ? soldier : pick_at_cursor(ui, layer::buildings);
}

template <class T>
bool are_alike(const kit::Components<T>& store, Entity a, Entity b) {
  return store.contains(a) && store.contains(b) && store[a].kind == store[b].kind;
}

Command command_for(const std::vector<Entity>& squad, const Order& order, bool is_queued) {
  if (order.kind == OrderKind::attack) return Attack{squad, order.target, is_queued};
  if (order.kind == OrderKind::attack_move) return AttackMove{squad, order.goal, is_queued};
  return Move{squad, order.goal, is_queued};
}

}  // namespace

void select_clicked(UiState& ui, bool adds) {
  ui.selection.select(own_at_cursor(ui), adds ? SelectMode::toggle : SelectMode::replace);
}

void select_alike(UiState& ui, bool adds) {
  const Game& game = ui.game();
  const Entity model = own_at_cursor(ui);
  std::vector<Entity> alike =
      kit::pick_all(game.world, ui.camera.visible(), {layer::soldier | layer::buildings});
  std::erase_if(alike, [&](Entity other) {
    return !are_alike(game.soldiers, model, other) && !are_alike(game.buildings, model, other);
  });
  ui.selection.select(alike, adds ? SelectMode::add : SelectMode::replace);
}

void select_dragged(UiState& ui, bool adds) {
  const Vec2 from = ui.drag->from, to = ui.cursor();
  const surefoot::Shape2 area = ui.drag->is_circle ? surefoot::Shape2(kit::dragged_circle(from, to))
                                                   : surefoot::Shape2(kit::dragged_box(from, to));
  std::vector<Entity> picked = kit::pick_all(ui.game().world, area, {layer::soldier});
  if (picked.empty() && !(adds && !ui.selected_soldiers().empty())) {
    picked = kit::pick_all(ui.game().world, area, {layer::buildings});
  }
  ui.selection.select(picked, adds ? SelectMode::add : SelectMode::replace);
}

Entity target_at_cursor(const UiState& ui) {
  if (const Entity zombie = pick_at_cursor(ui, layer::zombie)) return zombie;
  const Entity there = ui.game().building_at.get(cell_of(ui.cursor()), {});
  return can_be_attacked(ui.game(), there) ? there : Entity{};
}

void send_selection(UiState& ui, const Order& order, bool is_queued) {
  const std::vector<Entity> squad = ui.selected_soldiers();
  bool obeyed = !squad.empty() && ui.give(command_for(squad, order, is_queued));
  for (const Entity entity : ui.selection.entities()) {
    const Rally rally = {entity, order.goal};
    if (check(ui.game(), rally).empty()) obeyed = ui.give(rally);
  }
  if (obeyed) ui.effects.mark_order(order.goal, order.kind, ui.seconds());
}

void build_plan(UiState& ui) {
  CommandError last_error;
  bool built_any = false;
  for (const Build& build : ui.plan()) {
    const CommandError error = ui.match.give(build);
    built_any = built_any || error.empty();
    // A dragged line may silently cross rocks and other walls, but the player must be told of a
    // real gap.
    const bool is_gap =
        ui.game().terrain.is_open(build.corner) && !ui.game().building_at.get(build.corner, {});
    if (!error.empty() && (is_gap || ui.plan().size() == 1)) last_error = error;
  }
  ui.play(built_any ? Sound::built : Sound::error);
  if (last_error.empty()) return;
  ui.notify(fmt::format("{}: {}", built_any ? "The line has gaps" : "Cannot build", last_error),
            true);
}

}  // namespace zombeesh
