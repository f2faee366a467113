#include "zombeesh/window/input.hpp"

#include <cmath>

#include "zombeesh/window/actions.hpp"
#include "zombeesh/window/pointing.hpp"

namespace zombeesh {
namespace {

// In pixels, and pixels a second.
constexpr double click_slack = 5, drag_threshold = 14, screen_edge = 6, scroll_speed = 1000;
constexpr double zoom_per_notch = 1.2, double_press_seconds = 0.4;

Vec2 minimap_point(const UiState& ui) {
  const Box2& minimap = ui.layout.minimap;
  const double cells_per_pixel = ui.game().terrain.ground.columns / (minimap.max.x - minimap.min.x);
  return (ui.mouse - minimap.min) * cells_per_pixel;
}

// Performs the first action that matches. Returns whether there was one.
template <class Matches>
bool perform_first(UiState& ui, const Matches& matches) {
  for (const Action& action : actions_for(ui)) {
    if (!matches(action)) continue;
    action.perform(ui);
    return true;
  }
  return false;
}

}  // namespace

void Input::handle(const SDL_Event& event, UiState& ui) {
  switch (event.type) {
    case SDL_QUIT:
      ui.is_quitting = true;
      break;
    case SDL_KEYDOWN:
      modifiers_ = event.key.keysym.mod;
      keys_.insert(event.key.keysym.sym);
      if (event.key.repeat == 0) press_key(event.key, ui);
      break;
    case SDL_KEYUP:
      modifiers_ = event.key.keysym.mod;
      keys_.erase(event.key.keysym.sym);
      break;
    case SDL_MOUSEMOTION:
      move_mouse({1.0 * event.motion.x, 1.0 * event.motion.y}, ui);
      break;
    case SDL_MOUSEWHEEL:
      ui.camera.zoom_at(is_inside(ui.mouse, ui.layout.view) ? ui.mouse : middle(ui.layout.view),
                        std::pow(zoom_per_notch, event.wheel.preciseY));
      break;
    case SDL_MOUSEBUTTONDOWN:
      move_mouse({1.0 * event.button.x, 1.0 * event.button.y}, ui);
      if (event.button.button == SDL_BUTTON_LEFT) return press_left(ui);
      press_position_ = ui.mouse;
      break;
    case SDL_MOUSEBUTTONUP:
      if (event.button.button == SDL_BUTTON_LEFT) return release_left(event.button.clicks, ui);
      if (event.button.button == SDL_BUTTON_RIGHT && !is_dragging_map_) release_right(ui);
      press_position_.reset();
      is_dragging_map_ = false;
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ui.drag && !press_position_)
        ui.mouse = {-1, -1};
      break;
    default:
      break;
  }
  ui.selection.drop_dead(ui.game().entities);
}

void Input::scroll(UiState& ui, double seconds) const {
  if (ui.dialog != Dialog::none) return;
  const bool at_edges =
      is_inside(ui.mouse, {{}, ui.layout.size}) && !press_position_ && !is_on_minimap_;
  const auto push = [&](SDL_Keycode arrow, SDL_Keycode letter, double gap_to_edge) {
    const bool by_key = keys_.contains(arrow) || keys_.contains(letter);
    return by_key || (at_edges && gap_to_edge <= screen_edge) ? 1.0 : 0.0;
  };
  const Vec2 before = ui.mouse, after = ui.layout.size - ui.mouse;
  const Vec2 way = {push(SDLK_RIGHT, SDLK_d, after.x) - push(SDLK_LEFT, SDLK_a, before.x),
                    push(SDLK_DOWN, SDLK_s, after.y) - push(SDLK_UP, SDLK_w, before.y)};
  if (way == Vec2{}) return;
  ui.camera.pan(normalized(way) * (scroll_speed * ui.layout.scale * std::min(seconds, 0.1)));
}

void Input::press_key(const SDL_KeyboardEvent& key, UiState& ui) {
  // By scancode, since some keyboard layouts need Shift for digits.
  const SDL_Scancode place = key.keysym.scancode;
  if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0) {
    return use_group((place - SDL_SCANCODE_1 + 1) % 10, ui);
  }
  if (key.keysym.sym == SDLK_UNKNOWN || holds(KMOD_ALT | KMOD_GUI)) return;
  perform_first(ui, [&](const Action& action) { return action.key == key.keysym.sym; });
}

void Input::use_group(std::size_t number, UiState& ui) {
  kit::Selection& group = ui.groups[number];
  if (holds(KMOD_CTRL)) {
    group = ui.selection;
    return ui.notify("Group " + std::to_string(number) + " is set");
  }
  if (group.empty()) return;
  ui.tool.reset();
  ui.selection.select(group.entities(),
                      holds(KMOD_SHIFT) ? kit::SelectMode::add : kit::SelectMode::replace);
  if (number == last_group_ && ui.wall_clock < last_group_at_ + double_press_seconds) {
    const Transform* first = ui.game().transforms.find(group.entities().front());
    if (first != nullptr) ui.camera.center_on(first->position);
  }
  last_group_ = number;
  last_group_at_ = ui.wall_clock;
}

void Input::move_mouse(Vec2 to, UiState& ui) {
  ui.mouse = to;
  if (is_on_minimap_) ui.camera.center_on(minimap_point(ui));
  if (press_position_ && (is_dragging_map_ || distance(*press_position_, to) > drag_threshold)) {
    is_dragging_map_ = true;
    ui.camera.pan(*press_position_ - to);
    press_position_ = to;
  }
}

void Input::press_left(UiState& ui) {
  if (perform_first(ui, [&](const Action& action) { return is_inside(ui.mouse, action.button); }))
    return;
  if (ui.dialog == Dialog::help) {
    ui.dialog = Dialog::none;
  } else if (is_inside(ui.mouse, ui.layout.minimap)) {
    is_on_minimap_ = true;
    ui.camera.center_on(minimap_point(ui));
  } else if (is_inside(ui.mouse, ui.layout.view) && ui.dialog == Dialog::none) {
    ui.drag = {ui.cursor(), holds(KMOD_CTRL | KMOD_ALT)};
  }
}

void Input::release_left(int clicks, UiState& ui) {
  is_on_minimap_ = false;
  if (!ui.drag) return;
  if (ui.tool) {
    build_plan(ui);
  } else if (distance(ui.camera.to_screen(ui.drag->from), ui.mouse) > click_slack) {
    select_dragged(ui, holds(KMOD_SHIFT));
  } else if (clicks >= 2) {
    select_alike(ui, holds(KMOD_SHIFT));
  } else {
    select_clicked(ui, holds(KMOD_SHIFT));
  }
  ui.drag.reset();
}

void Input::release_right(UiState& ui) const {
  const OrderKind move = holds(KMOD_CTRL) ? OrderKind::attack_move : OrderKind::move;
  if (ui.tool) {
    ui.tool.reset();
    ui.drag.reset();
  } else if (is_inside(ui.mouse, ui.layout.minimap)) {
    send_selection(ui, {move, minimap_point(ui)}, holds(KMOD_SHIFT));
  } else if (is_inside(ui.mouse, ui.layout.view) && ui.dialog == Dialog::none) {
    // An attack-move into a horde is not meant for the one zombie under the mouse.
    const Entity target = move == OrderKind::move ? target_at_cursor(ui) : Entity{};
    send_selection(ui, {target ? OrderKind::attack : move, ui.cursor(), target}, holds(KMOD_SHIFT));
  }
}

}  // namespace zombeesh
