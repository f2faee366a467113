// The ranges of settings and input, their scaling, and the list of a state's fields.
#include <cmath>
#include <string>

#include <gtest/gtest.h>

#include "fields/checks.hpp"
#include "fields/public_state.hpp"
#include "scenario/field_lists.hpp"

namespace surefoot::test {
namespace {

using detail::check_fields;

// Makes each number of `part` invalid in turn, and returns their count. `part` is `whole` or a
// member of it.
template <class Whole, class Part>
int expect_bad_numbers_to_be_named(Whole& whole, Part& part) {
  int count = 0;
  const auto spoil = [&]<class T>(const app::Field& field, T& value) {
    if constexpr (std::is_same_v<T, Feel>) {
      count += expect_bad_numbers_to_be_named(whole, value);
    } else if constexpr (std::is_same_v<T, double>) {
      const double usual = value;
      for (const double bad : {std::nan(""), -1.0}) {
        value = bad;
        const std::string message = check_fields(whole).message;
        EXPECT_TRUE(message.starts_with(std::string(field.key) + " must be")) << field.key;
      }
      value = usual;
      ++count;
    }
  };
  app::for_each_field(spoil, part);
  return count;
}

TEST(Checks, ANumberOutOfRangeIsNamed) {
  CharacterDef2 flat;
  CharacterDef3 solid;
  CharacterInput3 input;
  EXPECT_FALSE(check_fields(flat) || check_fields(solid) || check_fields(input));
  EXPECT_GE(expect_bad_numbers_to_be_named(flat, flat), 16);
  EXPECT_GE(expect_bad_numbers_to_be_named(solid, solid), 17);
  EXPECT_GE(expect_bad_numbers_to_be_named(input, input), 2);
}

TEST(Checks, TheEndsOfRanges) {
  EXPECT_FALSE(check_fields(CharacterDef3{.feel = {.air_jumps = 255}}));
  EXPECT_STREQ(check_fields(CharacterDef3{.feel = {.air_jumps = 256}}).message,
               "air_jumps must be from 0 to 255");
  EXPECT_STREQ(check_fields(CharacterDef2{.max_push_speed = 0}).message,
               "max_push_speed must be above 0");
  EXPECT_STREQ(check_fields(CharacterDef2{.size = {1, 0}}).message,
               "size must be from 1e-6 to 1e9");
  EXPECT_STREQ(check_fields(CharacterDef2{.up = {}}).message, "up must be finite and not zero");
  EXPECT_FALSE(check_fields(CharacterInput2{.mode = MoveMode::slide}));
  EXPECT_STREQ(check_fields(CharacterInput2{.mode = static_cast<MoveMode>(200)}).message,
               "mode is not a MoveMode");
}

TEST(Checks, RulesThatTieFieldsTogether) {
  EXPECT_TRUE(check_fields(CharacterDef3{.radius = 1, .height = 1.9}));
  EXPECT_TRUE(check_fields(CharacterDef2{.size = {1, 2}, .shape = CharacterShape2::circle}));
  EXPECT_TRUE(check_fields(CharacterInput3{.jump = 1, .jump_height = 1}));
}

TEST(Checks, ScalingTakesLengthsAndSpeedsOnly) {
  const CharacterDef3 def = detail::scaled_fields(
      CharacterDef3{.position = {1, 2, 3},
                    .feel = {.coyote_time = 0.5, .air_jumps = 2, .wall_jump_speed = 3},
                    .ledge_catch = 0.25},
      100);
  EXPECT_EQ(def.height, 180);
  EXPECT_EQ(def.feel.wall_jump_speed, 300);
  EXPECT_EQ(def.ledge_catch, 25);
  EXPECT_EQ(def.position, (Vec3{1, 2, 3}));
  EXPECT_EQ(def.slope, 50);
  EXPECT_EQ(def.feel.coyote_time, 0.5);
  EXPECT_EQ(def.feel.air_jumps, 2U);
  EXPECT_EQ(def.max_push_speed, unlimited);
}

TEST(PublicState, PairsUpTheFieldsAndLeavesTheMemory) {
  CharacterState2 from = {.crushed = true, .ground = {.material = 7}, .frame_velocity = {4, 5}}, to;
  from.memory.sine_time = 1;
  detail::visit_public_state([](auto& copy, const auto& field) { copy = field; }, to, from);
  EXPECT_TRUE(to.crushed);
  EXPECT_EQ(to.ground.material, 7U);
  EXPECT_EQ(to.frame_velocity, (Vec2{4, 5}));
  EXPECT_EQ(to.memory.sine_time, 0);
}

}  // namespace
}  // namespace surefoot::test
