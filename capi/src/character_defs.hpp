// A character's settings, to and from C.
#pragma once

#include "calls.hpp"

namespace surefoot::capi {

// It copies either way.
template <class From, class To>
void copy_shared_settings(const From& from, To& to) {
  to.position = from.position;
  to.step = from.step;
  to.slope = from.slope;
  to.gravity = from.gravity;
  to.max_fall_speed = from.max_fall_speed;
  to.ground_friction = from.ground_friction;
  to.up = from.up;
  const auto& [acceleration, air_control, jump_cut, sine_time, coyote, buffer, eye] = from.feel;
  to.feel = {acceleration, air_control, jump_cut, sine_time, coyote, buffer, eye};
  to.user_data = from.user_data;
  to.layers = from.layers;
  to.mask = from.mask;
  to.keep_platform_velocity = from.keep_platform_velocity;
}

// By `sft_character_shape`.
inline constexpr CharacterShape2 outlines2[] = {CharacterShape2::capsule, CharacterShape2::box,
                                                CharacterShape2::circle};
inline constexpr CharacterShape3 outlines3[] = {CharacterShape3::capsule, CharacterShape3::box,
                                                CharacterShape3::ellipsoid};

inline constexpr Error unknown_outline = {ErrorCode::invalid_argument,
                                          "a character's shape must be a capsule, a box or round"};

template <class Outline>
std::uint32_t number_of(Outline outline, const Outline (&all)[3]) {
  return outline == all[SFT_CAPSULE] ? SFT_CAPSULE : outline == all[SFT_BOX] ? SFT_BOX : SFT_ROUND;
}

inline Result<CharacterDef2> from_c(const sft2_character_def& from) {
  if (from.shape > SFT_ROUND) return unknown_outline;
  CharacterDef2 def = {.size = from.size, .shape = outlines2[from.shape], .nudge = from.nudge};
  copy_shared_settings(from, def);
  return def;
}

inline Result<CharacterDef3> from_c(const sft3_character_def& from) {
  if (from.shape > SFT_ROUND) return unknown_outline;
  CharacterDef3 def = {
      .radius = from.radius, .height = from.height, .shape = outlines3[from.shape]};
  copy_shared_settings(from, def);
  return def;
}

inline sft2_character_def to_c(const CharacterDef2& from) {
  sft2_character_def def = {};
  copy_shared_settings(from, def);
  def.size = from.size;
  def.nudge = from.nudge;
  def.shape = number_of(from.shape, outlines2);
  return def;
}

inline sft3_character_def to_c(const CharacterDef3& from) {
  sft3_character_def def = {};
  copy_shared_settings(from, def);
  def.radius = from.radius;
  def.height = from.height;
  def.shape = number_of(from.shape, outlines3);
  return def;
}

}  // namespace surefoot::capi
