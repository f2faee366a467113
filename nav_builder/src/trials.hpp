// Runs the real character from one point of the mesh.
#pragma once

#include <optional>

#include "bot/bot.hpp"
#include "site.hpp"

namespace surefoot::nav_builder {

// Lets the character down onto the ground at a point. Nothing if it slips or is pushed off it.
std::optional<CharacterState3> stand_at(const Site& site, Vec3 point);

class Trials {
 public:
  // All trials fail if the character cannot stand at `start`. Leaps fail once they are over `reach`
  // from there, along X or Z.
  Trials(const Site& site, Vec3 start, double reach);

  // Whether it crosses a link from the start, at 30 and at 60 ticks a second.
  [[nodiscard]] bool prove(const NavLink& link) const;

  // Where it lands if it jumps in a direction, or runs off that way and turns back.
  [[nodiscard]] std::optional<Vec3> leap(Vec2 heading) const;
  [[nodiscard]] std::optional<Vec3> drop_under(Vec2 heading) const;

 private:
  [[nodiscard]] bot::Bot bot_at(double rate) const;
  [[nodiscard]] std::optional<Vec3> landing_of(const bot::Manoeuvre& manoeuvre) const;

  const Site& site_;
  Box3 bounds_;
  std::optional<CharacterState3> start_;
};

}  // namespace surefoot::nav_builder
