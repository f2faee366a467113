// Random settings and input for the characters of a generated scene. Lengths are in metres, for a
// human-sized character.
#pragma once

#include <optional>

#include <surefoot/character.hpp>

#include "soak/scene_layout.hpp"

namespace surefoot::app::soak {

/// What the game does for one move.
template <int D>
struct Action {
  CharacterInput<D> input = {};
  std::optional<Vec<D>> set_velocity = {}, add_velocity = {};
};

/// Settings that suit the layout, with the default `up` and no position yet.
template <int D>
CharacterDef<D> random_settings(const Layout<D>& layout, Random& random);

/// The same character crouched, stood up, resized, reshaped or with `up` turned.
template <int D>
CharacterDef<D> random_change(CharacterDef<D> def, Random& random);

/// The `position` of a character whose feet are at `feet`.
template <int D>
Vec<D> standing_at(const CharacterDef<D>& def, Vec<D> feet) {
  if constexpr (D == 2) return feet + def.up * (def.size.y / 2);
  return feet;
}

/// One character's actions, as a series of legs: it stands, walks, jumps, drops or is knocked back.
template <int D>
class Script {
 public:
  explicit Script(std::uint64_t seed) : random_(seed) {}

  /// About half of the legs head along `toward`, which may have any length.
  Action<D> next(const CharacterDef<D>& def, Vec<D> toward, double dt);

 private:
  Action<D> begin_leg(const CharacterDef<D>& def, Vec<D> toward);
  Vec<D> random_heading(const CharacterDef<D>& def, Vec<D> toward);

  Random random_;
  Vec<D> velocity_;
  /// In seconds: what is left of this leg, and of the press of the jump button.
  double time_left_ = 0, press_left_ = 0;
  bool dashed_ = false;
};

}  // namespace surefoot::app::soak
