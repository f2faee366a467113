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

// The barracks with the shortest queue. Selected ones come first.
Entity best_barracks(const UiState& ui) {
  Entity best;
  std::size_t least = ~std::size_t{0};
  for (const auto [entity, building] : ui.game().buildings) {
    if (building.kind != BuildingKind::barracks) continue;
    const std::size_t wait = building.queue.size() + (ui.selection.contains(entity) ? 0 : 100);
    if (wait < least) best = entity;
    least = std::min(least, wait);
  }
  return best;
}

Action command_action(const UiState& ui, const Command& command, Action action) {
  action.perform = [command](UiState& state) { state.give(command); };
  action.is_possible = check(ui.game(), command).empty();
  return action;
}

void add_buildings(const UiState& ui, std::vector<Action>& actions) {
  constexpr std::pair<BuildingKind, SDL_Keycode> for_sale[] = {
      {BuildingKind::workshop, SDLK_k}, {BuildingKind::tower, SDLK_t},
      {BuildingKind::mortar, SDLK_m},   {BuildingKind::fence, SDLK_f},
      {BuildingKind::wall, SDLK_q},     {BuildingKind::gate, SDLK_g},
      {BuildingKind::barrel, SDLK_e},   {BuildingKind::barracks, SDLK_b}};
  int slot = 0;
  for (const auto& [kind, key] : for_sale) {
    const int cost = price(ui.game(), kind);
    Action action = {.label = spec(kind).name,
                     .key = key,
                     .perform =
                         [chosen = kind](UiState& state) {
                           state.tool = chosen;
                           state.drag.reset();
                         },
                     .button = card_slot(ui.layout, slot++),
                     .icon = {look_of(kind).body},
                     .purpose = spec(kind).purpose,
                     .price = cost,
                     .is_possible = cost <= ui.game().progress.scrap,
                     .is_on = ui.tool == kind};
    if (look_of(kind).turret) action.icon.push_back(*look_of(kind).turret);
    actions.push_back(std::move(action));
  }
}

void add_army(const UiState& ui, std::vector<Action>& actions) {
  for (const SoldierKind kind : {SoldierKind::rifleman, SoldierKind::grenadier}) {
    actions.push_back(
        command_action(ui, Train{best_barracks(ui), kind},
                       {.label = spec(kind).name,
                        .key = kind == SoldierKind::rifleman ? SDLK_r : SDLK_v,
                        .button = card_slot(ui.layout, 8 + static_cast<int>(kind)),
                        .icon = {look_of(kind)},
                        .purpose = fmt::format("{} Trained at a barracks.", spec(kind).purpose),
                        .price = spec(kind).cost}));
  }
  const int level = ui.game().progress.upgrades;
  actions.push_back(command_action(
      ui, Upgrade{},
      {.label = fmt::format("Ammo {}/{}", level, upgrade_costs.size()),
       .key = SDLK_u,
       .button = card_slot(ui.layout, 10),
       .icon = {art::upgrade},
       .purpose =
           fmt::format("Each level adds {}% to the damage of every weapon.", upgrade_percent),
       .price = level < std::ssize(upgrade_costs) ? upgrade_costs[level] : 0}));

  std::vector<Entity> to_demolish = ui.selection.entities();
  std::erase_if(to_demolish, [&](Entity one) { return !ui.game().buildings.contains(one); });
  if (to_demolish.empty()) to_demolish.emplace_back();  // A null entity gets the error message.
  actions.push_back({.label = "Demolish",
                     .key = SDLK_DELETE,
                     .perform =
                         [to_demolish](UiState& state) {
                           for (const Entity building : to_demolish) state.give(Demolish{building});
                         },
                     .button = card_slot(ui.layout, 11),
                     .icon = {art::demolish},
                     .purpose = "Pulls down the selected buildings, for half their price back.",
                     .is_possible = check(ui.game(), Demolish{to_demolish.back()}).empty()});
}

// Rebuilds the ruins. Those with zombies on them are left for later.
void rebuild(UiState& ui) {
  CommandError last_error;
  for (const Build& ruin : ui.ruins) {
    const CommandError error = ui.match.give(ruin);
    if (!error.empty()) last_error = error;
  }
  ui.play(last_error.empty() ? Sound::built : Sound::error);
  if (!last_error.empty()) ui.notify(fmt::format("Not all is rebuilt: {}", last_error), true);
}

void add_rebuilding(const UiState& ui, std::vector<Action>& actions) {
  if (ui.ruins.empty() || ui.dialog != Dialog::none) return;
  int cost = 0;
  std::array<int, building_specs.size()> planned = {};
  for (const Build& ruin : ui.ruins) {
    cost += price(ui.game(), ruin.kind, planned[static_cast<int>(ruin.kind)]++);
  }
  actions.push_back({.label = fmt::format("Rebuild {} for {} scrap (Y)", ui.ruins.size(), cost),
                     .key = SDLK_y,
                     .perform = rebuild,
                     .button = ui.layout.box(ui.layout.view.max, {-270, -38}, {260, 30}),
                     .purpose = "Builds again what has fallen, wherever there is room.",
                     .is_on = true});
}

void change_speed(UiState& ui, double factor) {
  ui.clock.set_speed(std::clamp(ui.clock.speed() * factor, slowest, fastest));
}

void toggle(UiState& ui, Dialog dialog) {
  ui.dialog = ui.dialog == dialog ? Dialog::none : dialog;
  ui.drag.reset();
}

// Each press of Esc cancels one thing. With nothing to cancel, it opens the menu.
void escape(UiState& ui) {
  if (ui.dialog != Dialog::none) {
    ui.dialog = Dialog::none;
  } else if (ui.drag) {
    ui.drag.reset();
  } else if (ui.tool) {
    ui.tool.reset();
  } else {
    ui.dialog = Dialog::menu;
  }
}

void add_top_bar(const UiState& ui, std::vector<Action>& actions) {
  const auto at = [&](double from_right, double width) {
    return ui.layout.box({ui.layout.size.x, 0}, {-from_right, 7}, {width, 26});
  };
  const bool has_device = ui.sound_failure.empty();
  actions.push_back(
      {.label = "Mute",
       .key = SDLK_F4,
       .perform = [](UiState& state) { state.options.is_muted = !state.options.is_muted; },
       .button = at(340, 54),
       .purpose =
           has_device ? "Turns the sound off and on." : "There is no sound: " + ui.sound_failure,
       .is_possible = has_device,
       .is_on = has_device && ui.options.is_muted});
  actions.push_back({.label = "Pause",
                     .key = SDLK_SPACE,
                     .perform = [](UiState& state) { state.is_paused = !state.is_paused; },
                     .button = at(282, 58),
                     .purpose = "You can build and give orders in a pause.",
                     .is_on = ui.is_paused});
  actions.push_back({.label = fmt::format("{:g}×", ui.clock.speed()),
                     .perform =
                         [](UiState& state) {
                           change_speed(state,
                                        state.clock.speed() < 4 ? 2 : 1 / state.clock.speed());
                         },
                     .button = at(220, 48),
                     .purpose = "The game's speed. The keys + and - change it too."});
  actions.push_back(
      {"Help (F1)", SDLK_F1, [](UiState& state) { toggle(state, Dialog::help); }, at(168, 88)});
  actions.push_back(
      {"Menu", SDLK_F10, [](UiState& state) { toggle(state, Dialog::menu); }, at(76, 66)});
  actions.push_back(command_action(
      ui, CallWave{},
      {.label = "Call it",
       .key = SDLK_n,
       .button = ui.layout.box({}, {690, 7}, {66, 26}),
       .purpose =
           fmt::format("Brings the next wave now, for {} scrap.", early_wave_bonus(ui.game()))}));
}

void add_keys(std::vector<Action>& actions) {
  const auto on_keys = [&](std::initializer_list<SDL_Keycode> keys, void (*perform)(UiState&)) {
    for (const SDL_Keycode key : keys) actions.push_back({.key = key, .perform = perform});
  };
  on_keys({SDLK_ESCAPE}, escape);
  on_keys({SDLK_h}, [](UiState& state) { toggle(state, Dialog::help); });
  on_keys({SDLK_p, SDLK_PAUSE}, [](UiState& state) { state.is_paused = !state.is_paused; });
  on_keys({SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS}, [](UiState& state) { change_speed(state, 2); });
  on_keys({SDLK_MINUS, SDLK_KP_MINUS}, [](UiState& state) { change_speed(state, 0.5); });
  on_keys({SDLK_o, SDLK_F3}, [](UiState& state) { state.shows_overlay = !state.shows_overlay; });
  on_keys({SDLK_x}, [](UiState& state) { state.give(Halt{state.selected_soldiers()}); });
  on_keys({SDLK_HOME},
          [](UiState& state) { state.camera.center_on(base_center(state.game().terrain)); });
  on_keys({SDLK_PAGEUP}, [](UiState& state) { state.camera.set_zoom(state.camera.zoom() * 1.4); });
  on_keys({SDLK_PAGEDOWN},
          [](UiState& state) { state.camera.set_zoom(state.camera.zoom() / 1.4); });
  on_keys({SDLK_TAB}, [](UiState& state) {
    std::vector<Entity> army;
    for (const auto soldier : state.game().soldiers) army.push_back(soldier.first);
    state.selection.select(army);
    state.tool.reset();
  });
}

}  // namespace

std::vector<Action> actions_for(const UiState& ui) {
  std::vector<Action> actions;
  add_buildings(ui, actions);
  add_army(ui, actions);
  add_rebuilding(ui, actions);
  add_top_bar(ui, actions);
  add_keys(actions);
  add_game_actions(ui, actions);
  return actions;
}

}  // namespace zombeesh
