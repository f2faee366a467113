#include "zombeesh/files/match.hpp"

#include <fmt/core.h>

#include "zombeesh/rules/scripted_player.hpp"

namespace zombeesh {

const Game& Match::game() const {
  return std::visit([](const auto& source) -> const Game& { return source.game(); }, source_);
}

const MapSource& Match::map() const {
  return playback() != nullptr ? playback()->replay().map : std::get<Session>(source_).map();
}

CommandError Match::give(const Command& command) {
  return session() != nullptr ? session()->give(command) : "this is a replay";
}

void Match::tick() {
  if (scripted_) play_scripted(game(), [this](const Command& command) { return give(command); });
  std::visit([](auto& source) { source.tick(); }, source_);
}

bool Match::has_ended() const {
  return playback() != nullptr ? playback()->has_ended()
                               : game().progress.outcome != Outcome::playing;
}

std::string clock_text(Tick ticks) {
  return fmt::format("{}:{:02}", ticks / second / 60, ticks / second % 60);
}

}  // namespace zombeesh
