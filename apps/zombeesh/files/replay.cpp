#include "zombeesh/files/replay.hpp"

#include <fmt/core.h>

#include "zombeesh/files/records.hpp"
#include "zombeesh/files/state.hpp"

namespace zombeesh {
namespace {

constexpr std::string_view replay_magic = "ZOMBPLAY";
constexpr int max_steps = 2'000'000;
constexpr Tick longest_replay = 24 * 60 * 60 * second;

void transfer(Archive& archive, Move& move) {
  transfer(archive, move.soldiers);
  archive.vector(move.to, max_place, "a destination");
  if (archive.version() >= 3) archive.flag(move.is_queued, "a flag");
}
void transfer(Archive& archive, AttackMove& move) {
  archive.require(archive.version() >= 3, "a command's kind");
  transfer(archive, move.soldiers);
  archive.vector(move.to, max_place, "a destination");
  archive.flag(move.is_queued, "a flag");
}
void transfer(Archive& archive, Attack& attack) {
  transfer(archive, attack.soldiers);
  archive.entity(attack.target);
  if (archive.version() >= 3) archive.flag(attack.is_queued, "a flag");
}
void transfer(Archive& archive, Halt& halt) { transfer(archive, halt.soldiers); }
void transfer(Archive& archive, Demolish& demolish) { archive.entity(demolish.building); }
void transfer(Archive& archive, Train& train) {
  archive.entity(train.barracks);
  archive.choice(train.kind, soldier_specs.size(), "a recruit's kind");
}
void transfer(Archive& archive, Rally& rally) {
  archive.entity(rally.barracks);
  archive.vector(rally.to, max_place, "a rally point");
}
void transfer(Archive&, Upgrade&) {}
void transfer(Archive&, CallWave&) {}

template <std::size_t... Kinds>
Command blank_command(std::size_t kind, std::index_sequence<Kinds...>) {
  return std::array{Command(std::in_place_index<Kinds>)...}[kind];
}

void transfer(Archive& archive, std::optional<Command>& command) {
  constexpr std::size_t kinds = std::variant_size_v<Command>;
  std::size_t kind = command ? command->index() + 1 : 0;
  archive.choice(kind, kinds + 1, "a command's kind");
  if (kind == 0) return;
  if (archive.is_reading()) command = blank_command(kind - 1, std::make_index_sequence<kinds>());
  std::visit([&](auto& given) { transfer(archive, given); }, *command);
}

// Transfers the first state, and returns its time. `Replay::start` is always in the current format,
// whatever the file's was.
Tick transfer_start(Archive& archive, std::string& start) {
  if (archive.is_reading()) {
    const std::unique_ptr<Game> game = read_state(archive);
    Archive current;
    write_state(current, *game);
    start = current.bytes();
    return game->progress.now;
  }
  Archive kept(start, "the replay's start");
  GameRecord record;
  transfer(kept, record);
  transfer(archive, record);
  return record.progress.now;
}

void transfer(Archive& archive, Replay& replay) {
  archive.bits(replay.simulation);
  archive.bits(replay.rules);
  transfer(archive, replay.map);
  Tick latest = transfer_start(archive, replay.start);
  archive.whole(replay.end, latest, latest + longest_replay, "the replay's length");
  archive.bits(replay.hash);
  archive.list(replay.steps, max_steps, "the number of commands", [&](Replay::Step& step) {
    archive.whole(step.when, latest, replay.end, "a command's time");
    latest = step.when;
    transfer(archive, step.command);
  });
}

}  // namespace

void write_replay(const std::filesystem::path& file, Replay replay) {
  Archive archive;
  transfer(archive, replay);
  archive.commit(file, replay_magic);
}

Replay read_replay(const std::filesystem::path& file) {
  Archive archive = Archive::open(file, replay_magic, "replay");
  Replay replay;
  transfer(archive, replay);
  archive.require_end();
  return replay;
}

Playback::Playback(Replay replay) : replay_(std::move(replay)) {
  Archive start(replay_.start, "the replay's start");
  game_ = read_state(start);
  take_due_steps();
}

void Playback::tick() {
  if (has_ended()) return;
  zombeesh::tick(*game_);
  take_due_steps();
}

void Playback::take_due_steps() {
  for (; next_step_ < replay_.steps.size(); ++next_step_) {
    const Replay::Step& step = replay_.steps[next_step_];
    if (step.when > game_->progress.now) break;
    if (step.command) {
      apply(*game_, *step.command);
    } else {
      game_ = copy_of(*game_);
    }
  }
}

bool Playback::has_ended() const {
  return game_->progress.now >= replay_.end || game_->progress.outcome != Outcome::playing;
}

bool Playback::matches() const { return state_hash(*game_) == replay_.hash; }

std::string Playback::version_warning() const {
  if (replay_.simulation == surefoot::simulation_version && replay_.rules == rules_version)
    return {};
  return fmt::format(
      "the replay was recorded with simulation version {} and rules version {}, but this build has "
      "{} and {}, so it may play out differently",
      replay_.simulation, replay_.rules, surefoot::simulation_version, rules_version);
}

}  // namespace zombeesh
