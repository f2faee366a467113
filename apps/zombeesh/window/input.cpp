#include "zombeesh/window/input.hpp"

#include <cmath>

#include "zombeesh/window/actions.hpp"
#include "zombeesh/window/pointing.hpp"

namespace zombeesh {
namespace {

// In pixels, and pixels a second.
constexpr double click_slack = 5, grip_slack = 14, screen_edge = 6, scroll_speed = 1000;
constexpr double zoom_per_notch = 1.2, double_press_seconds = 0.4;

Vec2 minimap_point(const Table& table) {
  const Box2& minimap = table.layout.minimap;
  const double cells_per_pixel =
      table.game().terrain.ground.columns / (minimap.max.x - minimap.min.x);
  return (table.mouse - minimap.min) * cells_per_pixel;
}

// Returns whether there was one.
template <class Matches>
bool perform_first(Table& table, const Matches& matches) {
  for (const Action& action : actions_for(table)) {
    if (!matches(action)) continue;
    action.perform(table);
    return true;
  }
  return false;
}

}  // namespace

void Input::handle(const SDL_Event& event, Table& table) {
  switch (event.type) {
    case SDL_QUIT:
      table.is_leaving = true;
      break;
    case SDL_KEYDOWN:
      modifiers_ = event.key.keysym.mod;
      keys_.insert(event.key.keysym.sym);
      if (event.key.repeat == 0) press_key(event.key, table);
      break;
    case SDL_KEYUP:
      modifiers_ = event.key.keysym.mod;
      keys_.erase(event.key.keysym.sym);
      break;
    case SDL_MOUSEMOTION:
      move_mouse({1.0 * event.motion.x, 1.0 * event.motion.y}, table);
      break;
    case SDL_MOUSEWHEEL:
      table.camera.zoom_at(
          is_inside(table.mouse, table.layout.view) ? table.mouse : middle(table.layout.view),
          std::pow(zoom_per_notch, event.wheel.preciseY));
      break;
    case SDL_MOUSEBUTTONDOWN:
      move_mouse({1.0 * event.button.x, 1.0 * event.button.y}, table);
      if (event.button.button == SDL_BUTTON_LEFT) return press_left(table);
      grip_ = table.mouse;
      break;
    case SDL_MOUSEBUTTONUP:
      if (event.button.button == SDL_BUTTON_LEFT) return release_left(event.button.clicks, table);
      if (event.button.button == SDL_BUTTON_RIGHT && !is_dragging_map_) release_right(table);
      grip_.reset();
      is_dragging_map_ = false;
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && !table.drag && !grip_)
        table.mouse = {-1, -1};
      break;
    default:
      break;
  }
  table.selection.drop_dead(table.game().entities);
}

void Input::scroll(Table& table, double seconds) const {
  if (table.sheet != Sheet::none) return;
  const bool at_edges =
      is_inside(table.mouse, {{}, table.layout.size}) && !grip_ && !is_on_minimap_;
  const auto push = [&](SDL_Keycode arrow, SDL_Keycode letter, double gap_to_edge) {
    const bool by_key = keys_.contains(arrow) || keys_.contains(letter);
    return by_key || (at_edges && gap_to_edge <= screen_edge) ? 1.0 : 0.0;
  };
  const Vec2 before = table.mouse, after = table.layout.size - table.mouse;
  const Vec2 way = {push(SDLK_RIGHT, SDLK_d, after.x) - push(SDLK_LEFT, SDLK_a, before.x),
                    push(SDLK_DOWN, SDLK_s, after.y) - push(SDLK_UP, SDLK_w, before.y)};
  if (way == Vec2{}) return;
  table.camera.pan(normalized(way) * (scroll_speed * table.layout.scale * std::min(seconds, 0.1)));
}

void Input::press_key(const SDL_KeyboardEvent& key, Table& table) {
  // By place rather than by sign, since some keyboards need Shift for digits.
  const SDL_Scancode place = key.keysym.scancode;
  if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0) {
    return use_group((place - SDL_SCANCODE_1 + 1) % 10, table);
  }
  if (key.keysym.sym == SDLK_UNKNOWN || holds(KMOD_ALT | KMOD_GUI)) return;
  perform_first(table, [&](const Action& action) { return action.key == key.keysym.sym; });
}

void Input::use_group(std::size_t number, Table& table) {
  kit::Selection& group = table.groups[number];
  if (holds(KMOD_CTRL)) {
    group = table.selection;
    return table.tell("Group " + std::to_string(number) + " is set");
  }
  if (group.empty()) return;
  table.tool.reset();
  table.selection.select(group.entities(),
                         holds(KMOD_SHIFT) ? kit::SelectMode::add : kit::SelectMode::replace);
  if (number == last_group_ && table.wall_clock < last_group_at_ + double_press_seconds) {
    const Place* first = table.game().places.find(group.entities().front());
    if (first != nullptr) table.camera.center_on(first->position);
  }
  last_group_ = number;
  last_group_at_ = table.wall_clock;
}

void Input::move_mouse(Vec2 to, Table& table) {
  table.mouse = to;
  if (is_on_minimap_) table.camera.center_on(minimap_point(table));
  if (grip_ && (is_dragging_map_ || distance(*grip_, to) > grip_slack)) {
    is_dragging_map_ = true;
    table.camera.pan(*grip_ - to);
    grip_ = to;
  }
}

void Input::press_left(Table& table) {
  if (perform_first(table,
                    [&](const Action& action) { return is_inside(table.mouse, action.button); }))
    return;
  if (table.sheet == Sheet::help) {
    table.sheet = Sheet::none;
  } else if (is_inside(table.mouse, table.layout.minimap)) {
    is_on_minimap_ = true;
    table.camera.center_on(minimap_point(table));
  } else if (is_inside(table.mouse, table.layout.view) && table.sheet == Sheet::none) {
    table.drag = {table.cursor(), holds(KMOD_CTRL | KMOD_ALT)};
  }
}

void Input::release_left(int clicks, Table& table) {
  is_on_minimap_ = false;
  if (!table.drag) return;
  if (table.tool) {
    build_plan(table);
  } else if (distance(table.camera.to_screen(table.drag->from), table.mouse) > click_slack) {
    select_dragged(table, holds(KMOD_SHIFT));
  } else if (clicks >= 2) {
    select_alike(table, holds(KMOD_SHIFT));
  } else {
    select_clicked(table, holds(KMOD_SHIFT));
  }
  table.drag.reset();
}

void Input::release_right(Table& table) {
  if (table.tool) {
    table.tool.reset();
    table.drag.reset();
  } else if (is_inside(table.mouse, table.layout.minimap)) {
    send_selection(table, minimap_point(table), {});
  } else if (is_inside(table.mouse, table.layout.view) && table.sheet == Sheet::none) {
    send_selection(table, table.cursor(), target_at_cursor(table));
  }
}

}  // namespace zombeesh
