#include "explore/window/controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include "common/files.hpp"

namespace surefoot::app::explore {
namespace {

constexpr double degrees_per_pixel = 0.125;

void flip(bool& value) { value = !value; }

// Whether to stop polling after this event. ImGui samples input once a frame, so at low frame rates
// later events would hide an editing key's press or a click's position.
bool needs_a_frame(const SDL_Event& event) {
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    return SDL_GetRelativeMouseMode() == SDL_FALSE;
  }
  return event.type == SDL_KEYDOWN && ImGui::GetIO().WantTextInput;
}

}  // namespace

void copy_text(Explorer& explorer, const std::string& text) {
  SDL_SetClipboardText(text.c_str());
  const std::string_view line = std::string_view(text).substr(0, text.find('\n'));
  print(text.ends_with('\n') ? text : text + "\n");
  finish_printing();
  explorer.notify("Copied " + std::string(line) + (line.size() + 1 < text.size() ? " ..." : ""));
}

Buttons Controls::poll() {
  // Only after a frame does ImGui know whether a click was on a panel.
  if (std::exchange(clicked_, false) && !ImGui::GetIO().WantCaptureMouse) capture(true);
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    handle(event);
    if (needs_a_frame(event)) break;
  }
  const bool jump = std::exchange(jump_, false);
  if (ImGui::GetIO().WantTextInput) return {};
  // Scancodes, so that WASD is in the same place on every keyboard layout.
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  const auto either = [keys](SDL_Scancode a, SDL_Scancode b) {
    return keys[a] != 0 || keys[b] != 0;
  };
  const auto axis = [](bool plus, bool minus) { return (plus ? 1.0 : 0.0) - (minus ? 1.0 : 0.0); };
  return {.ahead = axis(either(SDL_SCANCODE_W, SDL_SCANCODE_UP),
                        either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN)),
          .right = axis(either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT),
                        either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT)),
          .run = either(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT),
          // With the mouse free, Ctrl is for typing into a slider.
          .crouch = keys[SDL_SCANCODE_C] != 0 ||
                    (captured_ && either(SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL)),
          .jump = jump,
          .jump_held = keys[SDL_SCANCODE_SPACE] != 0};
}

void Controls::handle(const SDL_Event& event) {
  ImGui_ImplSDL2_ProcessEvent(&event);
  const ImGuiIO& io = ImGui::GetIO();
  const bool mouse_is_ours = captured_ || !io.WantCaptureMouse;
  Camera& camera = explorer_.camera;
  switch (event.type) {
    case SDL_QUIT:
      quitting_ = true;
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) capture(false);
      break;
    case SDL_DROPFILE:
      explorer_.open_file(event.drop.file);
      SDL_free(event.drop.file);
      break;
    case SDL_KEYDOWN:
      if (event.key.repeat == 0 && !io.WantTextInput) press_key(event.key.keysym);
      break;
    case SDL_MOUSEBUTTONDOWN:
      press_button(event.button.button);
      break;
    case SDL_MOUSEMOTION:
      if (captured_ || (mouse_is_ours && (event.motion.state & SDL_BUTTON_RMASK) != 0)) {
        camera.look.turn(event.motion.xrel * degrees_per_pixel,
                         -event.motion.yrel * degrees_per_pixel);
      }
      break;
    case SDL_MOUSEWHEEL:
      if (mouse_is_ours && camera.flying) {
        camera.fly_speed = std::clamp(camera.fly_speed * std::pow(1.25, event.wheel.y), 1e-6, 1e9);
      }
      break;
    default:
      break;
  }
}

void Controls::press_button(int button) {
  if (!captured_) {
    clicked_ |= button == SDL_BUTTON_LEFT;
  } else if (button == SDL_BUTTON_LEFT && !explorer_.camera.flying) {
    explorer_.shoot();
  } else {
    explorer_.mark();
  }
}

void Controls::press_key(const SDL_Keysym& key) {
  const std::optional<Box3> box = explorer_.ruler.box();
  const bool shift = (key.mod & KMOD_SHIFT) != 0;
  switch (key.scancode) {
    case SDL_SCANCODE_SPACE:
      jump_ = true;
      break;
    case SDL_SCANCODE_ESCAPE:
      capture(false);
      break;
    case SDL_SCANCODE_Q:
      quitting_ |= (key.mod & KMOD_CTRL) != 0 && !captured_;
      break;
    case SDL_SCANCODE_F:
      explorer_.set_flying(!explorer_.camera.flying);
      break;
    case SDL_SCANCODE_V:
      flip(explorer_.camera.third_person);
      break;
    case SDL_SCANCODE_HOME:
      explorer_.go_to_start();
      break;
    case SDL_SCANCODE_M:
      explorer_.mark();
      break;
    case SDL_SCANCODE_X:
      if (explorer_.aim()) copy_text(explorer_, numbers_text(explorer_.aim()->hit.point));
      break;
    case SDL_SCANCODE_B:
      if (box) {
        copy_text(explorer_, shift ? box_as_scenario(*box) : box_as_cpp(*box));
      } else {
        explorer_.notify("Mark two points first, with M.");
      }
      break;
    case SDL_SCANCODE_R:
      if (explorer_.game().recording() != nullptr) {
        explorer_.finish_recording();
      } else {
        explorer_.start_recording();
      }
      break;
    case SDL_SCANCODE_N:
      step_finding(!shift);
      break;
    case SDL_SCANCODE_1:
      flip(shown_.contacts);
      break;
    case SDL_SCANCODE_2:
      flip(shown_.ground);
      break;
    case SDL_SCANCODE_3:
      flip(shown_.slopes);
      break;
    case SDL_SCANCODE_4:
      flip(shown_.tree);
      break;
    case SDL_SCANCODE_5:
      flip(shown_.triangles);
      break;
    case SDL_SCANCODE_6:
      flip(explorer_.shows_nav_mesh);
      break;
    case SDL_SCANCODE_H:
      explorer_.start_horde(explorer_.wants_horde() ? 0 : explorer_.horde_size);
      break;
    case SDL_SCANCODE_F1:
      flip(shown_.panels);
      break;
    default:
      break;
  }
}

void Controls::step_finding(bool forward) {
  if (!explorer_.report()) {
    if (explorer_.audit() == nullptr) explorer_.start_audit();
    return;
  }
  const std::size_t count = explorer_.report()->findings.size();
  if (count == 0) {
    explorer_.notify("The audit found nothing.");
    return;
  }
  const std::size_t now = explorer_.shown_finding().value_or(forward ? count - 1 : 0);
  explorer_.show_finding((now + (forward ? 1 : count - 1)) % count);
}

void Controls::capture(bool captured) {
  captured_ = captured;
  SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
  constexpr int hands_off = ImGuiConfigFlags_NoMouse | ImGuiConfigFlags_NoMouseCursorChange;
  int& flags = ImGui::GetIO().ConfigFlags;
  flags = captured ? flags | hands_off : flags & ~hands_off;
}

}  // namespace surefoot::app::explore
