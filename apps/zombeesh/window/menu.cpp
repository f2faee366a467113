// Saving, loading and starting again. A file that fails is reported, and the game goes on.
#include <SDL.h>
#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "zombeesh/window/actions.hpp"

namespace zombeesh {
namespace {

namespace fs = std::filesystem;
using surefoot::app::InputError;

fs::path own_file(const fs::path& chosen, const char* name) {
  if (!chosen.empty()) return chosen;
  const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetPrefPath("Surefoot", "Zombeesh"),
                                                      SDL_free);
  if (!folder) throw InputError(fmt::format("there is no folder for saves: {}", SDL_GetError()));
  return fs::path(folder.get()) / name;
}

fs::path save_file(const UiState& ui) { return own_file(ui.options.save_file, "game.save"); }
fs::path autosave_file(const UiState& ui) { return save_file(ui) += ".lull"; }

Session& session_of(UiState& ui) {
  if (ui.match.session() == nullptr) throw InputError("A replay cannot be saved");
  return *ui.match.session();
}

void save(UiState& ui) {
  if (ui.game().progress.outcome == Outcome::defeat) {
    return ui.notify("A lost game is not saved, so that your last save is kept", true);
  }
  session_of(ui).save(save_file(ui), ui.saved_ui());
  ui.notify("Saved to " + surefoot::app::printable(save_file(ui).string()));
}

void load(UiState& ui, const fs::path& file) {
  SavedUi saved_ui;
  Session session = Session::load(file, saved_ui);
  ui.begin({std::move(session), false}, saved_ui);
  ui.is_paused = true;
  ui.notify("Loaded");
}

void save_replay(UiState& ui) {
  const fs::path file = own_file(ui.options.replay_file, "game.replay");
  write_replay(file, session_of(ui).replay());
  ui.notify("The replay is in " + surefoot::app::printable(file.string()));
}

// Each game has the next seed, so its waves come from other sides.
void start(UiState& ui, const Terrain& terrain, const MapSource& map) {
  const auto game = new_game(terrain, ui.difficulty, ui.game().progress.seed + 1);
  ui.begin({Session(*game, map), ui.match.is_scripted()});
}

const char* other_map(const UiState& ui) {
  return bundled_maps[fs::path(ui.match.map().file).stem() == bundled_maps[0] ? 1 : 0];
}

void change_map(UiState& ui) {
  const Map map = open_map(bundled_file(fmt::format("{}.tmx", other_map(ui))));
  start(ui, map.terrain, map.source);
}

void change_difficulty(UiState& ui) {
  const std::size_t next = static_cast<std::size_t>(ui.difficulty) + 1;
  ui.difficulty = static_cast<Difficulty>(next % difficulty_specs.size());
}

void attempt(UiState& ui, void (*action)(UiState&)) {
  try {
    action(ui);
  } catch (const InputError& error) {
    const std::string message = surefoot::app::printable(error.what());
    std::fputs(fmt::format("zombeesh: {}\n", message).c_str(), stderr);
    ui.notify(message, true);
  }
}

}  // namespace

void autosave(UiState& ui) {
  if (ui.match.session() == nullptr || ui.match.is_scripted() || ui.options.frames > 0) return;
  attempt(ui,
          [](UiState& state) { session_of(state).save(autosave_file(state), state.saved_ui()); });
}

void add_game_actions(const UiState& ui, std::vector<Action>& actions) {
  const bool is_open = ui.dialog == Dialog::menu && ui.wall_clock >= ui.menu_enabled_at;
  int row = 0;
  const auto add = [&](std::string label, SDL_Keycode key, void (*action)(UiState&)) {
    const Box2 button = ui.layout.box(ui.layout.dialog().min, {40, 146 + 37.0 * row++}, {300, 31});
    actions.push_back({std::move(label), key, [action](UiState& state) { attempt(state, action); },
                       is_open ? button : Box2{}});
  };
  add(ui.match.has_ended() ? "Look at the map" : "Play on", SDLK_UNKNOWN,
      [](UiState& state) { state.dialog = Dialog::none; });
  add("Save (F5)", SDLK_F5, save);
  add("Load (F9)", SDLK_F9, [](UiState& state) { load(state, save_file(state)); });
  add("Back to the last lull (F8)", SDLK_F8,
      [](UiState& state) { load(state, autosave_file(state)); });
  add("Save a replay (F6)", SDLK_F6, save_replay);
  // Only from the menu, so that a stray key press cannot end a game.
  add("Restart (Enter)", is_open ? SDLK_RETURN : SDLK_UNKNOWN,
      [](UiState& state) { start(state, state.game().terrain, state.match.map()); });
  add(fmt::format("Start in the {}", other_map(ui)), SDLK_UNKNOWN, change_map);
  add(fmt::format("Next game: {}", spec(ui.difficulty).name), SDLK_UNKNOWN, change_difficulty);
  add("Quit", SDLK_UNKNOWN, [](UiState& state) { state.is_quitting = true; });
}

}  // namespace zombeesh
