#include <cstdio>

#include <fmt/core.h>

#include "common/arguments.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "zombeesh/files/state.hpp"
#include "zombeesh/window/app.hpp"

namespace zombeesh {
namespace {

namespace app = surefoot::app;

// Limits a headless run, in which the game might never end.
constexpr Tick max_headless_ticks = 60 * 60 * second;

void warn(const std::string& text) {
  std::fputs(fmt::format("zombeesh: warning: {}\n", app::printable(text)).c_str(), stderr);
}

Difficulty difficulty_named(const std::string& name) {
  for (std::size_t i = 0; i < difficulty_specs.size(); ++i) {
    if (name == difficulty_specs[i].name) return static_cast<Difficulty>(i);
  }
  throw app::UsageError("expected easy, normal or hard, not " + app::in_quotes(name));
}

void report(const Game& game) {
  constexpr const char* outcomes[] = {"still playing", "victory", "defeat"};
  const Progress& progress = game.progress;
  app::print(
      app::table_row("outcome", outcomes[static_cast<int>(progress.outcome)]) +
      app::table_row("time", clock_text(progress.now)) +
      app::table_row("wave", fmt::format("{} of {}", progress.wave, wave_count)) +
      app::table_row("killed", app::counted(progress.kills, "zombie")) +
      app::table_row("lost", fmt::format("{}, {}", app::counted(progress.soldiers_lost, "soldier"),
                                         app::counted(progress.buildings_lost, "building"))) +
      app::table_row("hash", fmt::format("{:016x}", state_hash(game))));
}

class Play final : public app::Command {
 public:
  [[nodiscard]] app::Help help() const override {
    return {.name = "zombeesh",
            .summary = "Hold your base against ten waves of zombies. F1 shows the controls.",
            .examples =
                "  zombeesh                                   play in the valley\n"
                "  zombeesh town --difficulty easy            the other bundled map\n"
                "  zombeesh my_map.tmx                        any Tiled map or plain grid\n"
                "  zombeesh --autoplay --skip 1110            watch the last wave\n"
                "  zombeesh --replay won.replay --headless    check a replay's hash\n"};
  }

  void declare(app::Arguments& arguments) override {
    arguments.file("MAP", map_, "A map's file, or valley or town");
    arguments.value(
        "--difficulty", "NAME",
        [this](const std::string& name) { difficulty_ = difficulty_named(name); },
        "easy, normal or hard (default normal)");
    arguments.whole("--seed", seed_, 0, ~std::uint64_t{0}, "Decides where the waves come from");
    arguments.values(
        "--solid", "NAME", [this](const std::string& name) { solid_.push_back(name); },
        "A layer, class or property of the map that blocks");
    arguments.file("--load", load_, "Go on with a saved game");
    arguments.file("--save", options_.save_file, "Where F5 saves and F9 loads");
    arguments.file("--replay", replay_, "Watch a replay");
    arguments.file("--record", options_.replay_file, "Write a replay on leaving, and on F6");
    arguments.flag("--autoplay", autoplay_, "Let the scripted player play");
    arguments.number("--skip", "SECONDS", skip_, 0, 3600,
                     "Play this long before anything is shown");
    arguments.flag("--headless", headless_,
                   "Open no window: play to the end, and print the outcome");
    arguments.whole("--frames", options_.frames, 0, 1'000'000'000,
                    "Leave after this many frames, of a tick each; 0 is never");
    arguments.file("--screenshot", options_.screenshot, "Save the last frame as a PNG");
    arguments.value(
        "--font", "NAME", [this](const std::string& name) { options_.font = name; },
        "A font's name or file");
    arguments.flag("--mute", options_.is_muted, "Start with the sound off; F4 turns it on");
  }

  void run() override {
    check_arguments();
    SavedUi saved_ui;
    Match match = begin(saved_ui);
    const auto play_for = [&match](Tick ticks) {
      for (; ticks > 0 && !match.has_ended(); --ticks) match.tick();
    };
    play_for(static_cast<Tick>(skip_ * second));
    if (headless_) {
      play_for(match.playback() != nullptr ? max_amount : max_headless_ticks);
    } else {
      match = play_in_window(std::move(match), saved_ui, options_);
    }
    if (!options_.replay_file.empty() && match.session() != nullptr) {
      write_replay(options_.replay_file, match.session()->replay());
    }
    if (headless_) report(match.game());
    if (const Playback* playback = match.playback(); headless_ && playback != nullptr) {
      if (!playback->matches()) {
        throw app::InputError(fmt::format("{}: it does not end on the recorded hash, {:016x}",
                                          replay_.string(), playback->replay().hash));
      }
      app::print(app::table_row("replay", "ends on the recorded hash"));
    }
  }

 private:
  void check_arguments() {
    if (!map_.empty() + !load_.empty() + !replay_.empty() > 1) {
      throw app::UsageError("give only one of MAP, --load and --replay");
    }
    if (!replay_.empty() && (autoplay_ || !options_.replay_file.empty())) {
      throw app::UsageError("--replay goes with neither --autoplay nor --record");
    }
    if (headless_ && (options_.frames > 0 || !options_.screenshot.empty())) {
      throw app::UsageError("--frames and --screenshot need a window, so leave out --headless");
    }
    for (const std::filesystem::path& file : {options_.screenshot, options_.replay_file}) {
      if (!file.empty()) app::check_writable(file);
    }
  }

  Match begin(SavedUi& saved_ui) {
    if (!load_.empty()) return {Session::load(load_, saved_ui), autoplay_};
    if (!replay_.empty()) {
      Playback playback(read_replay(replay_));
      if (const std::string text = playback.version_warning(); !text.empty()) warn(text);
      return Match(std::move(playback));
    }
    const Map map = open_map(map_.empty() ? bundled_file("valley.tmx") : map_, solid_);
    for (const std::string& warning : map.warnings) warn(warning);
    return {Session(*new_game(map.terrain, difficulty_, seed_), map.source), autoplay_};
  }

  std::filesystem::path map_, load_, replay_;
  std::vector<std::string> solid_;
  Difficulty difficulty_ = Difficulty::normal;
  std::uint64_t seed_ = 1;
  double skip_ = 0;
  bool autoplay_ = false, headless_ = false;
  WindowOptions options_;
};

}  // namespace
}  // namespace zombeesh

int main(int argc, char** argv) {
  zombeesh::Play command;
  return surefoot::app::run_program(command, argc, argv);
}
