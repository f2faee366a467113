/// A window with a renderer.
#pragma once

#include <memory>
#include <string>

#include <surefoot/kit_sdl/texture.hpp>

struct SDL_Window;

namespace surefoot::kit {

/// Initializes SDL's video for its lifetime. Read the window's events with SDL itself.
class Window {
 public:
  /// Opens a resizable window. Without a display this fails, where SDL alone would draw off screen.
  /// To draw off screen, set SDL_VIDEODRIVER to `offscreen`.
  static Loaded<Window> open(const std::string& title, int width, int height);

  [[nodiscard]] SDL_Window* sdl() const { return window_.get(); }
  [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }
  /// In pixels, as it is now.
  [[nodiscard]] Vec2 size() const;

 private:
  Window();

  std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
  std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_;
};

/// What has been drawn so far. Call it before presenting.
Loaded<Picture> read_pixels(SDL_Renderer* renderer);

}  // namespace surefoot::kit
