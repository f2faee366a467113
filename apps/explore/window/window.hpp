// An SDL window with OpenGL 3.3 and Dear ImGui.
#pragma once

#include <filesystem>
#include <string>

#include <SDL.h>

namespace surefoot::app::explore {

/// Initializes SDL's video for its lifetime. Throws `InputError` if there is no display.
class Display {
 public:
  Display();
  ~Display() { SDL_Quit(); }
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
};

class Window {
 public:
  struct Size {
    int width = 0, height = 0;
  };

  /// Throws `InputError`.
  explicit Window(Size size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Whether OpenGL is rendered in software.
  [[nodiscard]] bool is_software() const;

  /// Starts ImGui's frame.
  void begin_frame();
  /// Draws ImGui over the scene.
  void draw_interface();
  /// Saves the back buffer. Throws `InputError`.
  void save_png(const std::filesystem::path& file) const;
  void show() { SDL_GL_SwapWindow(window_); }

  void set_title(const std::string& title) { SDL_SetWindowTitle(window_, title.c_str()); }
  [[nodiscard]] Size pixels() const;

 private:
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

}  // namespace surefoot::app::explore
