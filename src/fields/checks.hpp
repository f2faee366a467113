// Checks a character's settings and input: each field's range, then the rules that tie fields
// together. `scaled_fields` comes with the ranges.
#pragma once

#include "fields/ranges.hpp"

namespace surefoot::detail {

inline Error check_fields(const CharacterDef2& def) {
  if (const Error error = check_ranges(def)) return error;
  if (def.shape == CharacterShape2::circle && def.size.x != def.size.y) {
    return invalid("a circle's size must be its diameter twice; use a capsule to make it taller");
  }
  return {};
}

inline Error check_fields(const CharacterDef3& def) {
  if (const Error error = check_ranges(def)) return error;
  if (def.shape == CharacterShape3::capsule && def.height < 2 * def.radius) {
    return invalid("a capsule's height must be at least twice its radius");
  }
  return {};
}

template <int D>
inline Error check_fields(const CharacterInput<D>& input) {
  if (const Error error = check_ranges(input)) return error;
  if (input.jump > 0 && input.jump_height > 0) return invalid("give jump or jump_height, not both");
  return {};
}

}  // namespace surefoot::detail
