#include "zombeesh/window/pointing.hpp"

#include <fmt/core.h>

namespace zombeesh {
namespace {

using kit::SelectMode;

// A click may miss by this many pixels, so that small, moving things can be hit when zoomed out.
constexpr double pick_slack = 6;

Entity pick_at_cursor(const Table& table, std::uint32_t layers) {
  return kit::pick(table.game().world, table.cursor(), pick_slack / table.camera.zoom(), {layers});
}

Entity own_at_cursor(const Table& table) {
  const Entity soldier = pick_at_cursor(table, layer::soldier);
  return soldier ? soldier : pick_at_cursor(table, layer::buildings);
}

template <class T>
bool are_alike(const kit::Components<T>& store, Entity a, Entity b) {
  return store.contains(a) && store.contains(b) && store[a].kind == store[b].kind;
}

}  // namespace

void select_clicked(Table& table, bool adds) {
  table.selection.select(own_at_cursor(table), adds ? SelectMode::toggle : SelectMode::replace);
}

void select_alike(Table& table, bool adds) {
  const Game& game = table.game();
  const Entity model = own_at_cursor(table);
  std::vector<Entity> alike =
      kit::pick_all(game.world, table.camera.visible(), {layer::soldier | layer::buildings});
  std::erase_if(alike, [&](Entity other) {
    return !are_alike(game.soldiers, model, other) && !are_alike(game.buildings, model, other);
  });
  table.selection.select(alike, adds ? SelectMode::add : SelectMode::replace);
}

void select_dragged(Table& table, bool adds) {
  const Vec2 from = table.drag->from, to = table.cursor();
  const surefoot::Shape2 area = table.drag->is_circle
                                    ? surefoot::Shape2(kit::dragged_circle(from, to))
                                    : surefoot::Shape2(kit::dragged_box(from, to));
  std::vector<Entity> picked = kit::pick_all(table.game().world, area, {layer::soldier});
  if (picked.empty() && !(adds && !table.selected_soldiers().empty())) {
    picked = kit::pick_all(table.game().world, area, {layer::buildings});
  }
  table.selection.select(picked, adds ? SelectMode::add : SelectMode::replace);
}

Entity target_at_cursor(const Table& table) {
  if (const Entity zombie = pick_at_cursor(table, layer::zombie)) return zombie;
  const Entity there = table.game().building_at.get(cell_of(table.cursor()), {});
  const Building* building = table.game().buildings.find(there);
  return building != nullptr && building->kind == BuildingKind::barrel ? there : Entity{};
}

void send_selection(Table& table, Vec2 to, Entity target) {
  const std::vector<Entity> squad = table.selected_soldiers();
  bool obeyed = false;
  if (!squad.empty())
    obeyed = table.give(target ? Command(Attack{squad, target}) : Move{squad, to});
  for (const Entity entity : table.selection.entities()) {
    if (check(table.game(), Rally{entity, to}).empty()) obeyed = table.give(Rally{entity, to});
  }
  if (obeyed) table.effects.mark_order(to, static_cast<bool>(target), table.seconds());
}

void build_plan(Table& table) {
  Refusal last_refusal;
  bool built_any = false;
  for (const Build& build : table.plan()) {
    const Refusal refusal = table.match.give(build);
    built_any = built_any || refusal.empty();
    // A line may run over rocks and other walls without a word, but a gap in it must be known.
    const bool is_gap = table.game().terrain.is_open(build.corner) &&
                        !table.game().building_at.get(build.corner, {});
    if (!refusal.empty() && (is_gap || table.plan().size() == 1)) last_refusal = refusal;
  }
  if (last_refusal.empty()) return;
  table.tell(fmt::format("{}: {}", built_any ? "The line has gaps" : "Cannot build", last_refusal),
             true);
}

}  // namespace zombeesh
