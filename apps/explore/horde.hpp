// Zombies that chase the hero. They have a world of their own, which mirrors the game's moving
// bodies and its hero, so they never block the player or change a recording.
#pragma once

#include <cstddef>
#include <vector>

#include <surefoot/nav_mesh.hpp>

#include "explore/game.hpp"

namespace surefoot::app::explore {

/// A world with the stage's bodies that never move. Throws `InputError`.
World3 static_world(const Stage& stage);

struct Zombie {
  CharacterId id;
  Vec3 position;
  /// The direction that it faces, in degrees.
  double heading = 0;
};

class Horde {
 public:
  static constexpr std::size_t default_size = 2000, max_size = 20'000;

  /// Spawns up to `count` zombies, on at most half of the floor from which the mesh leads to the
  /// hero. Throws `InputError`.
  Horde(const Game& game, const NavMesh& mesh, std::size_t count);

  /// Advances by one frame. `blend` is as in `Game::drawn_pose`.
  void update(const Game& game, double blend, double seconds);
  /// Kills the first zombie that the ray hits, and throws back those around it. False for a miss.
  bool shoot(const Ray3& ray);

  [[nodiscard]] const std::vector<Zombie>& zombies() const { return zombies_; }
  [[nodiscard]] std::size_t kills() const { return kills_; }
  [[nodiscard]] CharacterDef3 settings() const { return world_.nav_mesh().settings().character; }

 private:
  void spawn(Vec3 goal, std::size_t count, double units);

  World3 world_;
  ThreadPool pool_;
  CharacterId hero_;
  std::vector<BodyId> props_;  // As in `Game::moving_props`.
  std::vector<Zombie> zombies_;
  std::size_t kills_ = 0;
};

}  // namespace surefoot::app::explore
