#include "zombeesh/files/session.hpp"

#include "zombeesh/files/records.hpp"
#include "zombeesh/files/state.hpp"

namespace zombeesh {
namespace {

constexpr std::string_view save_magic = "ZOMBSAVE";

void transfer(Archive& archive, SavedUi& saved_ui) {
  archive.vector(saved_ui.camera, max_place, "the camera's place");
  archive.real(saved_ui.zoom, 0, 10'000, "the camera's zoom");
  transfer(archive, saved_ui.selection);
  for (std::vector<Entity>& group : saved_ui.groups) transfer(archive, group);
  archive.list(saved_ui.ruins, max_entities, "the number of ruins",
               [&](Build& ruin) { transfer(archive, ruin); });
}

}  // namespace

Session::Session(const Game& game, MapSource map) : Session(copy_of(game), std::move(map)) {}

Session::Session(std::unique_ptr<Game> fresh, MapSource map) : game_(std::move(fresh)) {
  Archive start;
  write_state(start, *game_);
  record_.map = std::move(map);
  record_.start = start.bytes();
}

Session Session::load(const std::filesystem::path& file, SavedUi& saved_ui) {
  Archive archive = Archive::open(file, save_magic, "save");
  MapSource map;
  transfer(archive, map);
  std::unique_ptr<Game> game = read_state(archive);
  SavedUi saved;
  transfer(archive, saved);
  archive.require_end();
  saved_ui = std::move(saved);
  return {std::move(game), std::move(map)};
}

CommandError Session::give(const Command& command) {
  const CommandError error = apply(*game_, command);
  if (error.empty()) record_.steps.push_back({game_->progress.now, command});
  return error;
}

void Session::save(const std::filesystem::path& file, const SavedUi& saved_ui) {
  // Copy first: a game that cannot be read back must not replace a good save.
  std::unique_ptr<Game> copy = copy_of(*game_);
  Archive archive;
  transfer(archive, record_.map);
  write_state(archive, *game_);
  SavedUi written = saved_ui;
  transfer(archive, written);
  archive.commit(file, save_magic);
  game_ = std::move(copy);
  record_.steps.push_back({game_->progress.now, std::nullopt});
}

Replay Session::replay() const {
  Replay replay = record_;
  replay.end = game_->progress.now;
  replay.hash = state_hash(*game_);
  return replay;
}

}  // namespace zombeesh
