// The main loop: read the input, run the ticks that are due, play their sounds, draw.
#include "zombeesh/window/app.hpp"

#include <chrono>
#include <cstdio>

#include <SDL.h>
#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "zombeesh/sound/speaker.hpp"
#include "zombeesh/window/input.hpp"
#include "zombeesh/window/screen.hpp"

namespace zombeesh {
namespace {

using surefoot::app::require;

// Limits the frame rate where there is no vsync.
constexpr double shortest_frame = 1.0 / 144;

class FrameTimer {
 public:
  // The seconds since the last call.
  double lap() {
    const double spare = shortest_frame - elapsed();
    if (spare > 0) SDL_Delay(static_cast<Uint32>(spare * 1000));
    const double seconds = elapsed();
    start_ = Clock::now();
    return seconds;
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] double elapsed() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

  Clock::time_point start_ = Clock::now();
};

void play_sounds(std::optional<Speaker>& speaker, UiState& ui) {
  if (!speaker && !ui.options.is_muted) {
    ui.sound_failure = surefoot::app::printable(speaker.emplace().failure());
    if (!ui.sound_failure.empty()) {
      std::fputs(
          fmt::format("zombeesh: warning: there is no sound: {}\n", ui.sound_failure).c_str(),
          stderr);
    }
  }
  if (speaker) speaker->play(ui.cues, ui.options.is_muted);
  ui.cues.clear();
}

}  // namespace

Match play_in_window(Match match, const SavedUi& saved_ui, const WindowOptions& options) {
  const kit::Window window =
      require(kit::Window::open("Zombeesh", static_cast<int>(Layout::design_size.x),
                                static_cast<int>(Layout::design_size.y)));
  SDL_SetWindowMinimumSize(window.sdl(), 800, 450);
  // By SDL's default, quick clicks on two soldiers side by side would be a double click.
  SDL_SetHint(SDL_HINT_MOUSE_DOUBLE_CLICK_RADIUS, "4");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  Screen screen(window.renderer(), options.font);
  UiState ui(std::move(match), saved_ui, options, window.size());
  Input input;
  FrameTimer timer;
  std::optional<Speaker> speaker;

  for (std::uint64_t frame = 1; !ui.is_quitting; ++frame) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      ui.resize(window.size());
      input.handle(event, ui);
    }
    const double seconds = options.frames > 0 ? tick_seconds : timer.lap();
    input.scroll(ui, seconds);
    ui.advance(seconds);
    play_sounds(speaker, ui);

    screen.draw(ui);
    if (frame == options.frames) ui.is_quitting = true;
    if (ui.is_quitting && !options.screenshot.empty()) {
      surefoot::app::write_file(options.screenshot,
                                kit::encode_png(require(kit::read_pixels(window.renderer()))));
    }
    SDL_RenderPresent(window.renderer());
  }
  return std::move(ui.match);
}

}  // namespace zombeesh
