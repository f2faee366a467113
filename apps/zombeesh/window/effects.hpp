// Particles and decals. They are only visual: the rules know nothing of them.
#pragma once

#include <deque>
#include <vector>

#include "zombeesh/window/painter.hpp"

namespace zombeesh {

/// Times are game time in seconds, so effects stand still in a pause.
class Effects {
 public:
  /// Call it after each tick.
  void watch(const Game& game);
  void mark_order(Vec2 at, OrderKind kind, double now);

  void draw_decals(Painter& painter, double now) const;
  void draw_particles(Painter& painter, double now) const;
  /// Where something of the player's has just been bitten.
  [[nodiscard]] std::vector<Vec2> alarms() const;

 private:
  /// A particle drifts, changes from `size` to `last_size`, and fades.
  struct Particle {
    Art art;
    Vec2 at;
    double life;
    double size, last_size = size;
    Color color = {};
    Vec2 velocity = {};
    Vec2 facing = {1, 0};
    /// If this is not 0, `size` is only the length.
    double width = 0;
    double born = 0;
  };

  void show(const GameEvent& event);
  void show_blast(Vec2 at, double radius);
  void emit(Particle particle);
  void decal(Art art, Vec2 at, double size, Color color, double life);
  Vec2 random_direction();

  std::vector<Particle> particles_;
  std::deque<Particle> decals_;
  std::deque<std::pair<Vec2, double>> alarms_;
  surefoot::app::Random random_{1};
  double now_ = 0;
};

}  // namespace zombeesh
