// What a game might ask of the characters of a generated scene, drawn at random. Lengths are in
// metres at a person's size.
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
CharacterDef<D> any_settings(const Layout<D>& layout, Random& random);

/// The same character crouched, stood up, resized, reshaped or with `up` turned.
template <int D>
CharacterDef<D> any_change(CharacterDef<D> def, Random& random);

/// The position of a character whose soles are at `soles`.
template <int D>
Vec<D> standing_at(const CharacterDef<D>& def, Vec<D> soles) {
  if constexpr (D == 2) return soles + def.up * (def.size.y / 2);
  return soles;
}

/// One character's actions: it stands, walks, jumps, drops and is thrown, each for a while.
template <int D>
class Script {
 public:
  explicit Script(std::uint64_t seed) : random_(seed) {}

  /// Half of its walks set out along `toward`, which may have any length.
  Action<D> next(const CharacterDef<D>& def, Vec<D> toward, double dt);

 private:
  Action<D> begin_leg(const CharacterDef<D>& def, Vec<D> toward);
  Vec<D> any_heading(const CharacterDef<D>& def, Vec<D> toward);

  Random random_;
  Vec<D> velocity_;
  /// In seconds: what is left of this leg, and of the press of the jump button.
  double time_left_ = 0, press_left_ = 0;
  bool dashed_ = false;
};

}  // namespace surefoot::app::soak
