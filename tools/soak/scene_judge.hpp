// Judges the characters of a generated scene. Lengths are in metres at a person's size.
#pragma once

#include <array>
#include <vector>

#include "soak/fault.hpp"
#include "soak/jitter.hpp"
#include "soak/scene_geometry.hpp"

namespace surefoot::app::soak {

inline constexpr std::size_t max_scene_characters = 4;

/// One move of one character.
template <int D>
struct MoveRecord {
  CharacterInput<D> input = {};
  double dt = 0;
  /// As its state had it when the move began; and whether the game had just changed it.
  Vec<D> start_velocity = {};
  bool thrown = false;
  CharacterMove<D> outcome = {};
  bool on_character = false;
  /// How many moves it makes in a tick, and whether this is the last of them.
  int moves_per_tick = 1;
  bool ends_tick = true;
};

/// Characters are numbered from 0, in the order in which they are first placed.
template <int D>
class SceneJudge {
 public:
  /// `geometry` must outlive it.
  explicit SceneJudge(const Geometry<D>& geometry) : geometry_(&geometry) {}

  /// Whether it would be clear of all bodies and other characters at `def.position`.
  [[nodiscard]] bool has_room(std::size_t who, const CharacterDef<D>& def) const;
  /// It was put at `def.position`, at rest.
  void place(std::size_t who, const CharacterDef<D>& def);

  Verdict moved(std::size_t who, const MoveRecord<D>& move);
  /// The move of `carrier`, which has been judged, took it to `position`.
  Verdict carried(std::size_t who, Vec<D> position, std::size_t carrier);
  /// It was given these settings, which left it at `def.position`.
  Verdict changed(std::size_t who, const CharacterDef<D>& def);
  /// These settings were refused as `blocked`.
  [[nodiscard]] Verdict refused(std::size_t who, const CharacterDef<D>& def) const;
  /// Every character has made its moves of this tick.
  Verdict ended_tick();

  [[nodiscard]] Vec<D> middle(std::size_t who) const { return tracks_[who].middle; }

 private:
  /// What is remembered of a character.
  struct Track {
    CharacterDef<D> def;
    Volume<D> volume;
    Vec<D> middle, wanted;
    /// How far its last move took it, with any ride since; and its speed by that or its own report.
    double last_travel = 0, speed = 0;
    /// The fastest that the body which it rides or last left can have been.
    double frame_speed = 0;
    /// Of its last jumps; and for how many more seconds they, and `drop_through`, may still act.
    double jump_speed = 0, jump_time = 0, drop_time = 0;
    bool grounded = false, crushed = false, near_mover = false;
    /// How deep its last tick left it in a moving body.
    double mover_depth = 0;
    /// For each barrier, whether it is one-sided and the character has cleared its front.
    std::vector<char> in_front;
    /// It is in or behind a one-sided side of the room that need not block it.
    bool leaving_room = false;
    /// For each earlier character, how much overlap with it is left from a crush or a push.
    std::array<double, max_scene_characters> excused_overlap = {};
    JitterWatch<D> jitter;
    /// Where it was when it last began to be watched for progress, and for how long since.
    Vec<D> anchor;
    double watched_time = 0, strayed = 0;
  };

  /// What can have moved a character besides itself.
  struct Neighbours {
    bool mover = false, character = false, moving_character = false;
    /// Whether it began in a body that has stopped, which it may leave by any way.
    bool may_depenetrate = false;
    /// The sum of the near bodies' travel in this tick, and the speed of the fastest character.
    double mover_travel = 0, character_speed = 0;
    /// The largest radius of a character that blocks it, and of any.
    double blocking_radius = 0, any_radius = 0;
  };

  /// How far a move may go: across `up`, and along it.
  struct Allowance {
    double level = 0, vertical = 0;
  };

  [[nodiscard]] Neighbours neighbours_of(std::size_t who, Vec<D> to, double own_travel) const;
  static double own_speed(Track& track, const MoveRecord<D>& move);
  static Allowance allowance_of(Track& track, const MoveRecord<D>& move, double own_travel,
                                const Neighbours& near);
  Verdict go_to(Track& track, const CharacterDef<D>& def, const Volume<D>& volume, Vec<D> to,
                Allowance allowance);
  Verdict check_barriers(Track& track, const CharacterDef<D>& def, const Volume<D>& volume,
                         Vec<D> to, double longest_way) const;
  Verdict check_flags(std::size_t who, const MoveRecord<D>& move, const Neighbours& near,
                      double reach);
  Verdict check_progress(Track& track, const MoveRecord<D>& move, const Neighbours& near) const;
  static void restart_watch(Track& track);
  [[nodiscard]] int count_near(std::size_t who, double margin) const;

  const Geometry<D>* geometry_;
  std::vector<Track> tracks_;
};

}  // namespace surefoot::app::soak
