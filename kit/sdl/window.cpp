#include <surefoot/kit_sdl/window.hpp>

#include <string_view>

#include <SDL.h>

namespace surefoot::kit {
namespace {

LoadError sdl_failure(const char* what) { return {std::string(what) + ": " + SDL_GetError()}; }

bool fell_back_to_offscreen() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  const char* asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
  return (driver == "offscreen" || driver == "dummy" || driver == "evdev") &&
         (asked == nullptr || *asked == '\0');
}

void close_window(SDL_Window* window) {
  SDL_DestroyWindow(window);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

}  // namespace

Window::Window() : window_(nullptr, close_window), renderer_(nullptr, SDL_DestroyRenderer) {}

Loaded<Window> Window::open(const std::string& title, int width, int height) {
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
    return sdl_failure("there is no display to open a window on");
  }
  if (fell_back_to_offscreen()) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return LoadError{"there is no display to open a window on: check DISPLAY or WAYLAND_DISPLAY"};
  }
  Window window;
  window.window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED,
                                        SDL_WINDOWPOS_CENTERED, width, height,
                                        SDL_WINDOW_RESIZABLE));
  if (!window.window_) {
    const LoadError error = sdl_failure("cannot open a window");
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return error;
  }
  window.renderer_.reset(SDL_CreateRenderer(window.sdl(), -1, SDL_RENDERER_PRESENTVSYNC));
  if (!window.renderer_) return sdl_failure("cannot draw in the window");
  return window;
}

Vec2 Window::size() const {
  int width = 0, height = 0;
  SDL_GetWindowSize(sdl(), &width, &height);
  return {1.0 * width, 1.0 * height};
}

Loaded<Picture> read_pixels(SDL_Renderer* renderer) {
  Picture picture;
  SDL_GetRendererOutputSize(renderer, &picture.width, &picture.height);
  picture.pixels.resize(std::size_t(picture.width) * picture.height);
  const SDL_Rect all = {0, 0, picture.width, picture.height};
  if (SDL_RenderReadPixels(renderer, &all, SDL_PIXELFORMAT_RGBA32, picture.pixels.data(),
                           picture.width * 4) != 0) {
    return sdl_failure("cannot read the window's pixels");
  }
  for (Color& pixel : picture.pixels) pixel.a = 255;
  return picture;
}

}  // namespace surefoot::kit
