// The explorer's simulation: a stage, the hero, and everything that moves by itself.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "explore/movers.hpp"
#include "explore/stage.hpp"

namespace surefoot::app::explore {

/// A character, with its states after the last two ticks.
struct Actor {
  CharacterId id;
  CharacterMove3 move;
  CharacterState3 before;
  /// The direction that the character faces, in degrees.
  double heading = 0;
  bool is_crate = false;
};

/// A prop that moves.
struct MovingProp {
  /// The index in `Stage::props`.
  std::size_t prop = 0;
  PropMover mover;
  BodyId id = {}, trigger = {};
  /// How many characters are in the trigger.
  int occupants = 0;
  Vec3 position_before = {};
  double angle_before = 0;
};

/// The names of a body's object and material.
struct Names {
  std::string_view object, material;
};

class Game {
 public:
  /// The hero starts at `hero.position`. Throws `InputError` if its settings are invalid.
  Game(std::shared_ptr<const Stage> stage, const CharacterDef3& hero);

  /// Moves the bodies, then the hero, then the other characters. `orders` are for the hero. Returns
  /// whether new settings were applied, which needs room for them.
  bool tick(const Tuning& tuning, const Buttons& buttons, const Look& look,
            const Orders<3>& orders = {});

  /// Gives the hero this upward speed on the next tick, so that a jump or fall outlasts a rebuilt
  /// world.
  void keep_falling(double speed);

  /// Records every tick from now on. The world is first rebuilt as a scenario's would be, so that a
  /// replay needs no hidden state. Bodies keep their ids.
  void start_recording();
  /// Null unless recording. The bodies are the stage's props, or else its level. The hero is the
  /// first character.
  [[nodiscard]] const Scenario<3>* recording() const { return recording_ ? &*recording_ : nullptr; }
  [[nodiscard]] std::uint64_t recorded_ticks() const { return recorded_ticks_; }
  void stop_recording() { recording_.reset(); }

  [[nodiscard]] const Stage& stage() const { return *stage_; }
  [[nodiscard]] const World3& world() const { return world_; }
  /// The hero comes first, then the wanderers, then the crates.
  [[nodiscard]] const std::vector<Actor>& actors() const { return actors_; }
  [[nodiscard]] const Actor& hero() const { return actors_[0]; }
  [[nodiscard]] CharacterDef3 hero_settings() const { return world_.settings(hero().id).value(); }
  [[nodiscard]] const std::vector<MovingProp>& moving_props() const { return moving_; }
  /// How the hero moved in the last tick.
  [[nodiscard]] MoveMode hero_mode() const { return hero_mode_; }
  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

  [[nodiscard]] Names names_of(BodyId body, std::uint32_t part, std::uint32_t primitive) const;
  /// Where to draw a body: its poses after the last two ticks, interpolated by `blend`.
  [[nodiscard]] Pose3 drawn_pose(BodyId body, double blend) const;

 private:
  Scenario<3> build_world(const std::vector<CharacterDef3>& characters);
  void move_props();
  bool move_hero(const Tuning& tuning, const Buttons& buttons, const Look& look, Orders<3> orders);
  void record_input(std::size_t character, const HeldInput<3>& held);

  std::shared_ptr<const Stage> stage_;
  World3 world_;
  std::vector<MovingProp> moving_;
  std::vector<Actor> actors_;
  std::vector<Wanderer> wanderers_;
  // For each body index, the index in `moving_`, if any.
  std::vector<std::optional<std::size_t>> moving_of_body_;
  std::optional<Vec3> carried_velocity_;
  std::optional<Scenario<3>> recording_;
  std::uint64_t ticks_ = 0, recorded_ticks_ = 0;
  MoveMode hero_mode_ = MoveMode::walk;
};

}  // namespace surefoot::app::explore
