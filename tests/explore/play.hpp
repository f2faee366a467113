// Plays the explorer without its window, and makes small levels for it.
#pragma once

#include <string>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "explore/explorer.hpp"
#include "support/scratch_files.hpp"
#include "support/virtual_display.hpp"

namespace surefoot::test {

using namespace app::explore;

/// Slightly more than a tick, so that each such frame runs exactly one.
inline constexpr double one_tick = 1 / tick_rate + 1e-12;

inline Vec3 feet(const Explorer& explorer) { return explorer.game().hero().move.position; }

inline std::string ground_of(const Explorer& explorer) {
  const CharacterMove3& move = explorer.game().hero().move;
  if (!move.grounded) return "nothing";
  return std::string(
      explorer.game().names_of(move.ground.body, move.ground.part, move.ground.primitive).object);
}

inline void hold(Explorer& explorer, double seconds, const Buttons& buttons = {}) {
  for (int tick = 0; tick < seconds * tick_rate; ++tick) explorer.update(one_tick, buttons);
}

/// Walks toward a place on the plan for up to five seconds, and says whether it got there.
inline bool walk_to(Explorer& explorer, double x, double z, Buttons buttons = {}) {
  buttons.ahead = 1;
  for (int tick = 0; tick < 300; ++tick) {
    const Vec3 way = Vec3{x, feet(explorer).y, z} - feet(explorer);
    if (length(way) < 0.07 * explorer.stage()->source.units) return true;
    explorer.camera.look = Look::toward(way);
    explorer.update(one_tick, buttons);
  }
  return false;
}

inline void put(Explorer& explorer, Vec3 place) {
  explorer.go_to(place);
  explorer.update(one_tick, {});
}

/// Runs the explorer until a notice contains `words`, and returns that notice.
inline Notice await_notice(Explorer& explorer, const std::string& words) {
  Notice found;
  EXPECT_TRUE(eventually([&] {
    hold(explorer, 0.1);
    for (const Notice& notice : explorer.take_notices()) {
      if (notice.text.find(words) != std::string::npos) found = notice;
    }
    return !found.text.empty();
  })) << words;
  return found;
}

/// An OBJ object whose material is its name with "_paint".
inline std::string obj_box(const std::string& name, const Box3& box) {
  std::string text = fmt::format("o {0}\nusemtl {0}_paint\n", name);
  for (int i = 0; i < 8; ++i) {
    text += fmt::format("v {} {} {}\n", (i & 1) != 0 ? box.max.x : box.min.x,
                        (i & 2) != 0 ? box.max.y : box.min.y, (i & 4) != 0 ? box.max.z : box.min.z);
  }
  return text +
         "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 "
         "-2\n";
}

/// A walled floor from -4 to 4 with a crate on it, times `scale` and then moved by `offset`.
inline std::string obj_yard(double scale = 1, Vec3 offset = {}, bool with_hole = false) {
  const auto box = [&](const char* name, Vec3 min, Vec3 max) {
    return obj_box(name, {min * scale + offset, max * scale + offset});
  };
  return box("floor", {-4, -1, -4}, {4, 0, 2.5}) +
         box("floor", {with_hole ? -2.5 : -4, -1, 2.5}, {4, 0, 4}) +
         box("crate", {1, 0, 1}, {2.25, 0.75, 2}) + box("wall", {-5, 0, -5}, {5, 4, -4}) +
         box("wall", {-5, 0, 4}, {5, 4, 5}) + box("wall", {-5, 0, -4}, {-4, 4, 4}) +
         box("wall", {4, 0, -4}, {5, 4, 4});
}

inline std::string program(const char* name) { return std::string(PROGRAMS_FOLDER "/") + name; }

}  // namespace surefoot::test
