#include <optional>

#include "links.hpp"

namespace surefoot::nav_builder {
namespace {

// A character that moves less than this fraction of a tick's run, for this many ticks, is held.
constexpr double held_fraction = 0.05;
constexpr int held_ticks = 2;

// Lets the character down onto the ground at a point of the mesh.
std::optional<CharacterState3> stand_at(const Site& site, Vec3 point) {
  const CharacterDef3& def = site.settings.character;
  CharacterState3 state = {.position = point + upward * (def.radius / 2)};
  const double seconds = site.settings.jump_length(def.radius) / site.settings.speed;
  const Result<CharacterMove3> move = site.world.predict(site.character, state, {}, seconds);
  if (!move || !move->grounded || ground_distance(move->position, point) > def.radius / 10 ||
      move->position.y < point.y - def.step - def.radius) {
    return std::nullopt;
  }
  return *move;
}

bool crosses(const Site& site, const NavLink& link, CharacterState3 state, double dt) {
  const NavSettings& settings = site.settings;
  int held = 0;
  for (double elapsed = 0; held < held_ticks;) {
    const CharacterInput3 input = link_input(settings, link, state.position, elapsed, dt);
    const Result<CharacterMove3> move = site.world.predict(site.character, state, input, dt);
    if (!move) return false;
    const bool is_still =
        distance(move->position, state.position) < held_fraction * settings.speed * dt;
    held = is_still && move->grounded ? held + 1 : 0;
    state = *move;
    elapsed += dt;
    const LinkProgress progress =
        link_progress(settings, link, state.position, state.grounded, elapsed);
    if (progress != LinkProgress::under_way) return progress == LinkProgress::crossed;
  }
  return false;
}

}  // namespace

bool prove_link(const Site& site, const NavLink& link) {
  const std::optional<CharacterState3> start = stand_at(site, link.from);
  return start && crosses(site, link, *start, 1.0 / 30) && crosses(site, link, *start, 1.0 / 60);
}

}  // namespace surefoot::nav_builder
