// A game with whoever plays it: a person, the scripted player, or a replay.
#pragma once

#include <variant>

#include "zombeesh/files/session.hpp"

namespace zombeesh {

class Match {
 public:
  Match(Session session, bool scripted) : source_(std::move(session)), scripted_(scripted) {}
  explicit Match(Playback playback) : source_(std::move(playback)) {}

  /// The reference is valid until the next tick or save.
  [[nodiscard]] const Game& game() const;
  [[nodiscard]] const MapSource& map() const;
  [[nodiscard]] bool is_scripted() const { return scripted_; }

  /// One of these is null.
  [[nodiscard]] Session* session() { return std::get_if<Session>(&source_); }
  [[nodiscard]] const Playback* playback() const { return std::get_if<Playback>(&source_); }

  CommandError give(const Command& command);
  void tick();
  [[nodiscard]] bool has_ended() const;

 private:
  std::variant<Session, Playback> source_;
  bool scripted_ = false;
};

/// A time as "12:05".
std::string clock_text(Tick ticks);

}  // namespace zombeesh
