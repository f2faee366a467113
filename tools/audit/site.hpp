// What every part of the audit works with: the level in a world, the character, and the threads.
#pragma once

#include <functional>
#include <type_traits>
#include <vector>

#include <surefoot/world3.hpp>

#include "audit/audit.hpp"
#include "audit/grid.hpp"

namespace surefoot::app::audit {

/// The side of the grid's squares. Any hole that the character fits through holds the middle of
/// one, and none has room for it on both sides of a wall.
inline double square_side(const CharacterDef3& character) { return character.radius * 4 / 3; }

/// Thrown when the user cancels.
struct Cancelled : std::exception {};

class Site {
 public:
  /// Throws `InputError` for settings that make no sense.
  Site(const Level& audited, const AuditSettings& settings, const Executor& executor,
       AuditProgress progress);

  const Level& level;
  const CharacterDef3 def;
  const double jump, speed;
  const Grid grid;
  World3 world;

  /// Adds a character that no query sees.
  CharacterId add_ghost(CharacterDef3 character);

  /// The highest ledge that a jump or a step gets it onto.
  [[nodiscard]] double climb() const { return climb_; }
  /// How far a jump carries it before it is `drop` below where it took off.
  [[nodiscard]] double jump_length(double drop) const;
  [[nodiscard]] bool is_walkable(Vec3 normal) const { return normal.y >= least_cosine_; }
  [[nodiscard]] Found<Hit3> ray(Vec3 from, Vec3 direction, double length = unlimited) const {
    return world.cast_ray({from, direction, length});
  }
  [[nodiscard]] bool is_clear(Vec3 from, Vec3 to) const {
    return !world.cast_ray_any({from, to - from, distance(from, to)});
  }
  /// Whether the character has room with its soles here.
  [[nodiscard]] bool has_room(Vec3 soles) const;

  /// Says how far the audit is. A share below an earlier one is ignored. Throws `Cancelled`.
  void tell_progress(double share = 0) const;

  /// `work(i)` for each index below `count`, worked out on all threads.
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

  double least_cosine_, climb_;
  Executor executor_;
  AuditProgress progress_;
  mutable double share_ = 0;
};

}  // namespace surefoot::app::audit
