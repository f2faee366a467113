// What every part of the audit works with: the level in a world, the character, and the threads.
#pragma once

#include <functional>
#include <type_traits>
#include <vector>

#include <surefoot/world3.hpp>

#include "audit/audit.hpp"
#include "audit/grid.hpp"
#include "bot/bot.hpp"

namespace surefoot::app::audit {

using bot::Bot;
using bot::Manoeuvre;
using bot::Outcome;
using bot::Trace;

/// Moves are deterministic, so a route is stored as its manoeuvres, and its inputs are recovered by
/// replaying them with this.
Trace append_inputs_to(std::vector<HeldInput<3>>& inputs);

/// The side of a grid cell. Any hole that the character fits through contains a cell's centre, and
/// no cell has room for the character on both sides of a wall.
inline double cell_size(const CharacterDef3& character) { return character.radius * 4 / 3; }

/// Thrown when the user cancels.
struct Cancelled : std::exception {};

class Context {
 public:
  /// Throws `InputError` for settings that make no sense.
  Context(const Level& audited, const AuditSettings& settings, const Executor& executor,
          AuditProgress progress);

  const Level& level;
  const CharacterDef3 def;
  const double jump, speed;
  const Grid grid;
  World3 world;

  /// Adds a character on no layer, so that no query hits it.
  CharacterId add_ghost(CharacterDef3 character);
  /// Its manoeuvres end below the level.
  [[nodiscard]] Bot bot_for(CharacterId character) const;

  /// The highest ledge that the character can jump or step onto.
  [[nodiscard]] double climb() const { return climb_; }
  /// How far a jump carries the character before it is `drop` below its take-off point.
  [[nodiscard]] double jump_length(double drop) const { return reach_.jump_length(drop); }
  [[nodiscard]] bool is_walkable(Vec3 normal) const { return normal.y >= min_cosine_; }
  [[nodiscard]] Found<Hit3> ray(Vec3 from, Vec3 direction, double length = unlimited) const {
    return world.cast_ray({from, direction, length});
  }
  [[nodiscard]] bool is_clear(Vec3 from, Vec3 to) const {
    return !world.cast_ray_any({from, to - from, distance(from, to)});
  }
  /// Whether the character fits with its feet here.
  [[nodiscard]] bool has_room(Vec3 feet) const;

  /// Reports the fraction done, which never goes back. Throws `Cancelled`.
  void report_progress(double fraction = 0) const;

  /// Returns `work(i)` for each index below `count`, computed in parallel.
  template <class Work>
  auto map(std::size_t count, const Work& work) const {
    using Value = decltype(work(Index()));
    static_assert(!std::is_same_v<Value, bool>, "threads cannot share a vector<bool>");
    std::vector<Value> results(count);
    run(count, [&](Index i) { results[i] = work(i); });
    return results;
  }

 private:
  void run(std::size_t count, const std::function<void(Index)>& work) const;

  double min_cosine_;
  NavSettings reach_;
  double climb_;
  Executor executor_;
  AuditProgress progress_;
  mutable double fraction_done_ = 0;
};

}  // namespace surefoot::app::audit
