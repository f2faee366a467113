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

fs::path save_file(const Table& table) { return own_file(table.options.save_file, "game.save"); }
fs::path lull_file(const Table& table) { return save_file(table) += ".lull"; }

Session& session_of(Table& table) {
  if (table.match.session() == nullptr) throw InputError("A replay cannot be saved");
  return *table.match.session();
}

void save(Table& table) {
  if (table.game().progress.outcome == Outcome::defeat) {
    return table.tell("A lost game is not saved, so that your last save is kept", true);
  }
  session_of(table).save(save_file(table), table.desk());
  table.tell("Saved to " + surefoot::app::printable(save_file(table).string()));
}

void load(Table& table, const fs::path& file) {
  Desk desk;
  Session session = Session::load(file, desk);
  table.begin({std::move(session), false}, desk);
  table.is_paused = true;
  table.tell("Loaded");
}

void save_replay(Table& table) {
  const fs::path file = own_file(table.options.replay_file, "game.replay");
  write_replay(file, session_of(table).replay());
  table.tell("The replay is in " + surefoot::app::printable(file.string()));
}

// Each game has the next seed, so its waves come from other sides.
void start(Table& table, const Terrain& terrain, const MapSource& map) {
  const auto game = new_game(terrain, table.difficulty, table.game().progress.seed + 1);
  table.begin({Session(*game, map), table.match.is_scripted()});
}

const char* other_map(const Table& table) {
  return bundled_maps[fs::path(table.match.map().file).stem() == bundled_maps[0] ? 1 : 0];
}

void change_map(Table& table) {
  const Map map = open_map(bundled_file(fmt::format("{}.tmx", other_map(table))));
  start(table, map.terrain, map.source);
}

void change_difficulty(Table& table) {
  const std::size_t next = static_cast<std::size_t>(table.difficulty) + 1;
  table.difficulty = static_cast<Difficulty>(next % difficulty_specs.size());
}

void attempt(Table& table, void (*action)(Table&)) {
  try {
    action(table);
  } catch (const InputError& error) {
    const std::string message = surefoot::app::printable(error.what());
    std::fputs(fmt::format("zombeesh: {}\n", message).c_str(), stderr);
    table.tell(message, true);
  }
}

}  // namespace

void autosave(Table& table) {
  if (table.match.session() == nullptr || table.match.is_scripted() || table.options.frames > 0)
    return;
  attempt(table, [](Table& on) { session_of(on).save(lull_file(on), on.desk()); });
}

void add_game_actions(const Table& table, std::vector<Action>& actions) {
  const bool is_open = table.sheet == Sheet::menu && table.wall_clock >= table.menu_works_at;
  int row = 0;
  const auto add = [&](std::string label, SDL_Keycode key, void (*action)(Table&)) {
    const Box2 button =
        table.layout.box(table.layout.dialog().min, {40, 146 + 37.0 * row++}, {300, 31});
    actions.push_back({std::move(label), key, [action](Table& on) { attempt(on, action); },
                       is_open ? button : Box2{}});
  };
  add(table.match.has_ended() ? "Look at the map" : "Play on", SDLK_UNKNOWN,
      [](Table& on) { on.sheet = Sheet::none; });
  add("Save (F5)", SDLK_F5, save);
  add("Load (F9)", SDLK_F9, [](Table& on) { load(on, save_file(on)); });
  add("Back to the last lull (F8)", SDLK_F8, [](Table& on) { load(on, lull_file(on)); });
  add("Save a replay (F6)", SDLK_F6, save_replay);
  // Only from the menu, so that a slip of the finger cannot end a game.
  add("Restart (Enter)", is_open ? SDLK_RETURN : SDLK_UNKNOWN,
      [](Table& on) { start(on, on.game().terrain, on.match.map()); });
  add(fmt::format("Start in the {}", other_map(table)), SDLK_UNKNOWN, change_map);
  add(fmt::format("Next game: {}", spec(table.difficulty).name), SDLK_UNKNOWN, change_difficulty);
  add("Quit", SDLK_UNKNOWN, [](Table& on) { on.is_leaving = true; });
}

}  // namespace zombeesh
