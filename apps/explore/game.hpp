// The explorer's world, tick by tick: a stage, the hero, and all that moves by itself.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "explore/machines.hpp"
#include "explore/stage.hpp"

namespace surefoot::app::explore {

/// A character, and its last two ticks.
struct Actor {
  CharacterId id;
  CharacterMove3 move;
  CharacterState3 before;
  /// Where it faces, in degrees.
  double heading = 0;
  bool is_crate = false;
};

/// A prop that moves.
struct MovingProp {
  /// Its place in the stage's props.
  std::size_t prop = 0;
  Machine machine;
  BodyId id = {}, trigger = {};
  /// How many characters are in the trigger.
  int callers = 0;
  Vec3 position_before = {};
  double angle_before = 0;
};

/// What a body is called.
struct Names {
  std::string_view object, material;
};

class Game {
 public:
  /// The hero starts at `hero.position`. Throws `InputError` if the engine refuses it.
  Game(std::shared_ptr<const Stage> stage, const CharacterDef3& hero);

  /// Moves the bodies, then the hero, then the others. `orders` are for the hero. Returns whether
  /// it took new settings, which it does only if there is room.
  bool tick(const Tuning& tuning, const Buttons& buttons, const Look& look,
            const Orders<3>& orders = {});

  /// Lets a jump or a fall that was under way in the last world go on, at this upward speed.
  void keep_falling(double speed);

  /// From here on every tick is noted. The world is first built anew, just as a scenario's is, so
  /// that a replay has nothing else to remember. Bodies keep their ids.
  void start_recording();
  /// Null unless it is recording. The bodies are the stage's props, or else its level. The hero is
  /// the first character.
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

  [[nodiscard]] Names names_of(BodyId body, std::uint32_t primitive) const;
  /// Where to draw a body, `blend` of the way from the last tick but one to the last.
  [[nodiscard]] Pose3 drawn_pose(BodyId body, double blend) const;

 private:
  Scenario<3> build_world(const std::vector<CharacterDef3>& characters);
  void move_props();
  bool move_hero(const Tuning& tuning, const Buttons& buttons, const Look& look, Orders<3> orders);
  void note(std::size_t character, const HeldInput<3>& held);

  std::shared_ptr<const Stage> stage_;
  World3 world_;
  std::vector<MovingProp> moving_;
  std::vector<Actor> actors_;
  std::vector<Wanderer> wanderers_;
  // By a body's index: its place in `moving_`, if it has one.
  std::vector<std::optional<std::size_t>> moving_of_body_;
  std::optional<Vec3> carried_velocity_;
  std::optional<Scenario<3>> recording_;
  std::uint64_t ticks_ = 0, recorded_ticks_ = 0;
  MoveMode hero_mode_ = MoveMode::walk;
};

}  // namespace surefoot::app::explore
