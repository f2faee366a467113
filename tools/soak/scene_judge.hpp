// Checks the moves in a generated scene for faults. Lengths are in metres, for a human-sized
// character.
#pragma once

#include <vector>

#include "soak/fault.hpp"
#include "soak/scene_allowance.hpp"
#include "soak/scene_geometry.hpp"

namespace surefoot::app::soak {

/// Characters are numbered from 0, in the order in which they are first placed.
template <int D>
class SceneJudge {
 public:
  /// `geometry` must outlive the judge.
  explicit SceneJudge(const Geometry<D>& geometry) : geometry_(&geometry) {}

  /// Whether character `who` would be clear of all bodies and other characters at `def.position`.
  [[nodiscard]] bool has_room(std::size_t who, const CharacterDef<D>& def) const;
  /// The character was spawned or teleported to `def.position`.
  void place(std::size_t who, const CharacterDef<D>& def);

  Verdict moved(std::size_t who, const MoveRecord<D>& move);
  /// The character was carried or pushed to `position` by `carrier`, whose move is already judged.
  Verdict carried(std::size_t who, Vec<D> position, std::size_t carrier);
  /// The character was given these settings, which left it at `def.position`.
  Verdict changed(std::size_t who, const CharacterDef<D>& def);
  /// These settings were rejected as `blocked`.
  [[nodiscard]] Verdict refused(std::size_t who, const CharacterDef<D>& def) const;
  /// Every character has made its moves of this tick.
  Verdict ended_tick();

  [[nodiscard]] Vec<D> middle(std::size_t who) const { return histories_[who].middle; }

 private:
  using History = CharacterHistory<D>;

  [[nodiscard]] Neighbours neighbours_of(std::size_t who, Vec<D> to, double own_travel) const;
  Verdict check_path(History& history, const CharacterDef<D>& def, const Volume<D>& volume,
                     Vec<D> to, Allowance allowance);
  [[nodiscard]] Vec<D> start_of_deepest_point(const History& history, const CharacterDef<D>& def,
                                              const Volume<D>& volume, Vec<D> to,
                                              const PlacedBarrier<D>& barrier) const;
  Verdict check_barriers(History& history, const CharacterDef<D>& def, const Volume<D>& volume,
                         Vec<D> to, double longest_path) const;
  Verdict check_flags(std::size_t who, const MoveRecord<D>& move, const Neighbours& near,
                      double reach);
  Verdict check_progress(History& history, const MoveRecord<D>& move, const Neighbours& near) const;
  static void restart_progress_checks(History& history);
  [[nodiscard]] int count_near(std::size_t who, double margin) const;

  const Geometry<D>* geometry_;
  std::vector<History> histories_;
};

}  // namespace surefoot::app::soak
