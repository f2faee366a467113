// The top bar's buttons, the card of things to buy, and the keys that have no button.
#include "zombeesh/window/actions.hpp"

#include <fmt/core.h>

#include "zombeesh/window/looks.hpp"

namespace zombeesh {
namespace {

constexpr double slowest = 0.5, fastest = 8;

Box2 card_slot(const Layout& layout, int slot) {
  const int column = slot % 6, row = slot / 6;
  return layout.box(layout.card.min, {column * 96.5, row * 62.0}, {93, 58});
}

// Of the selected barracks, or else of all, the one with the shortest queue.
Entity best_barracks(const Table& table) {
  Entity best;
  std::size_t least = ~std::size_t{0};
  for (const auto [entity, building] : table.game().buildings) {
    if (building.kind != BuildingKind::barracks) continue;
    const std::size_t wait = building.queue.size() + (table.selection.contains(entity) ? 0 : 100);
    if (wait < least) best = entity;
    least = std::min(least, wait);
  }
  return best;
}

Action commanding(const Table& table, const Command& command, Action action) {
  action.perform = [command](Table& on) { on.give(command); };
  action.is_possible = check(table.game(), command).empty();
  return action;
}

void add_buildings(const Table& table, std::vector<Action>& actions) {
  constexpr std::pair<BuildingKind, SDL_Keycode> for_sale[] = {
      {BuildingKind::workshop, SDLK_k}, {BuildingKind::tower, SDLK_t},
      {BuildingKind::mortar, SDLK_m},   {BuildingKind::fence, SDLK_f},
      {BuildingKind::wall, SDLK_q},     {BuildingKind::gate, SDLK_g},
      {BuildingKind::barrel, SDLK_e},   {BuildingKind::barracks, SDLK_b}};
  int slot = 0;
  for (const auto& [kind, key] : for_sale) {
    const int cost = price(table.game(), kind);
    Action action = {.label = spec(kind).name,
                     .key = key,
                     .perform =
                         [chosen = kind](Table& on) {
                           on.tool = chosen;
                           on.drag.reset();
                         },
                     .button = card_slot(table.layout, slot++),
                     .icon = {look_of(kind).body},
                     .purpose = spec(kind).purpose,
                     .price = cost,
                     .is_possible = cost <= table.game().progress.scrap,
                     .is_on = table.tool == kind};
    if (look_of(kind).turret) action.icon.push_back(*look_of(kind).turret);
    actions.push_back(std::move(action));
  }
}

void add_army(const Table& table, std::vector<Action>& actions) {
  for (const SoldierKind kind : {SoldierKind::rifleman, SoldierKind::grenadier}) {
    actions.push_back(
        commanding(table, Train{best_barracks(table), kind},
                   {.label = spec(kind).name,
                    .key = kind == SoldierKind::rifleman ? SDLK_r : SDLK_v,
                    .button = card_slot(table.layout, 8 + static_cast<int>(kind)),
                    .icon = {look_of(kind)},
                    .purpose = fmt::format("{} Trained at a barracks.", spec(kind).purpose),
                    .price = spec(kind).cost}));
  }
  const int level = table.game().progress.upgrades;
  actions.push_back(commanding(
      table, Upgrade{},
      {.label = fmt::format("Ammo {}/{}", level, upgrade_costs.size()),
       .key = SDLK_u,
       .button = card_slot(table.layout, 10),
       .icon = {art::upgrade},
       .purpose =
           fmt::format("Each level adds {}% to the damage of every weapon.", upgrade_percent),
       .price = level < std::ssize(upgrade_costs) ? upgrade_costs[level] : 0}));

  std::vector<Entity> doomed = table.selection.entities();
  std::erase_if(doomed, [&](Entity one) { return !table.game().buildings.contains(one); });
  if (doomed.empty()) doomed.emplace_back();  // To be refused with the reason.
  actions.push_back({.label = "Demolish",
                     .key = SDLK_DELETE,
                     .perform =
                         [doomed](Table& on) {
                           for (const Entity building : doomed) on.give(Demolish{building});
                         },
                     .button = card_slot(table.layout, 11),
                     .icon = {art::demolish},
                     .purpose = "Pulls down the selected buildings, for half their price back.",
                     .is_possible = check(table.game(), Demolish{doomed.back()}).empty()});
}

// Those with zombies on them are left for later.
void rebuild(Table& table) {
  Refusal last_refusal;
  for (const Build& ruin : table.ruins) {
    const Refusal refusal = table.match.give(ruin);
    if (!refusal.empty()) last_refusal = refusal;
  }
  if (!last_refusal.empty()) table.tell(fmt::format("Not all is rebuilt: {}", last_refusal), true);
}

void add_rebuilding(const Table& table, std::vector<Action>& actions) {
  if (table.ruins.empty() || table.sheet != Sheet::none) return;
  int cost = 0;
  std::array<int, building_specs.size()> planned = {};
  for (const Build& ruin : table.ruins) {
    cost += price(table.game(), ruin.kind, planned[static_cast<int>(ruin.kind)]++);
  }
  actions.push_back({.label = fmt::format("Rebuild {} for {} scrap (Y)", table.ruins.size(), cost),
                     .key = SDLK_y,
                     .perform = rebuild,
                     .button = table.layout.box(table.layout.view.max, {-270, -38}, {260, 30}),
                     .purpose = "Builds again what has fallen, wherever there is room.",
                     .is_on = true});
}

void change_speed(Table& table, double factor) {
  table.clock.set_speed(std::clamp(table.clock.speed() * factor, slowest, fastest));
}

void toggle(Table& table, Sheet sheet) {
  table.sheet = table.sheet == sheet ? Sheet::none : sheet;
  table.drag.reset();
}

// Each press undoes one thing, and then opens the menu.
void escape(Table& table) {
  if (table.sheet != Sheet::none) {
    table.sheet = Sheet::none;
  } else if (table.drag) {
    table.drag.reset();
  } else if (table.tool) {
    table.tool.reset();
  } else {
    table.sheet = Sheet::menu;
  }
}

void add_top_bar(const Table& table, std::vector<Action>& actions) {
  const auto at = [&](double from_right, double width) {
    return table.layout.box({table.layout.size.x, 0}, {-from_right, 7}, {width, 26});
  };
  actions.push_back({.label = "Pause",
                     .key = SDLK_SPACE,
                     .perform = [](Table& on) { on.is_paused = !on.is_paused; },
                     .button = at(282, 58),
                     .purpose = "You can build and give orders in a pause.",
                     .is_on = table.is_paused});
  actions.push_back(
      {.label = fmt::format("{:g}×", table.clock.speed()),
       .perform =
           [](Table& on) { change_speed(on, on.clock.speed() < 4 ? 2 : 1 / on.clock.speed()); },
       .button = at(220, 48),
       .purpose = "The game's speed. The keys + and - change it too."});
  actions.push_back(
      {"Help (F1)", SDLK_F1, [](Table& on) { toggle(on, Sheet::help); }, at(168, 88)});
  actions.push_back({"Menu", SDLK_F10, [](Table& on) { toggle(on, Sheet::menu); }, at(76, 66)});
  actions.push_back(commanding(table, CallWave{},
                               {.label = "Call it",
                                .key = SDLK_n,
                                .button = table.layout.box({}, {690, 7}, {66, 26}),
                                .purpose = fmt::format("Brings the next wave now, for {} scrap.",
                                                       haste_bonus(table.game()))}));
}

void add_keys(std::vector<Action>& actions) {
  const auto on_keys = [&](std::initializer_list<SDL_Keycode> keys, void (*perform)(Table&)) {
    for (const SDL_Keycode key : keys) actions.push_back({.key = key, .perform = perform});
  };
  on_keys({SDLK_ESCAPE}, escape);
  on_keys({SDLK_h}, [](Table& on) { toggle(on, Sheet::help); });
  on_keys({SDLK_p, SDLK_PAUSE}, [](Table& on) { on.is_paused = !on.is_paused; });
  on_keys({SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS}, [](Table& on) { change_speed(on, 2); });
  on_keys({SDLK_MINUS, SDLK_KP_MINUS}, [](Table& on) { change_speed(on, 0.5); });
  on_keys({SDLK_o, SDLK_F3}, [](Table& on) { on.shows_overlay = !on.shows_overlay; });
  on_keys({SDLK_x}, [](Table& on) { on.give(Halt{on.selected_soldiers()}); });
  on_keys({SDLK_HOME}, [](Table& on) { on.camera.center_on(base_center(on.game().terrain)); });
  on_keys({SDLK_PAGEUP}, [](Table& on) { on.camera.set_zoom(on.camera.zoom() * 1.4); });
  on_keys({SDLK_PAGEDOWN}, [](Table& on) { on.camera.set_zoom(on.camera.zoom() / 1.4); });
  on_keys({SDLK_TAB}, [](Table& on) {
    std::vector<Entity> army;
    for (const auto soldier : on.game().soldiers) army.push_back(soldier.first);
    on.selection.select(army);
    on.tool.reset();
  });
}

}  // namespace

std::vector<Action> actions_for(const Table& table) {
  std::vector<Action> actions;
  add_buildings(table, actions);
  add_army(table, actions);
  add_rebuilding(table, actions);
  add_top_bar(table, actions);
  add_keys(actions);
  add_game_actions(table, actions);
  return actions;
}

}  // namespace zombeesh
