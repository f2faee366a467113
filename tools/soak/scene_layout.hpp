// A generated scene, as the world is given it and as the judges know it. It is in metres, in a room
// whose floor is at height 0.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <surefoot/shape.hpp>

#include "common/random.hpp"
#include "soak/scene_math.hpp"

namespace surefoot::app::soak {

enum class SceneKind : std::uint8_t { rubble, one_way, movers, characters, settings, frame, mixed };

inline constexpr std::array<std::string_view, 7> scene_kind_names = {
    "rubble", "one_way", "movers", "characters", "settings", "frame", "mixed"};

/// A convex part of a body: all within `radius` of the hull of `points`.
template <int D>
struct Piece {
  Shape<D> shape;
  std::vector<Vec<D>> points;
  double radius = 0;
  /// Its faces, where they are known. The first of a one-sided piece is its front.
  std::vector<Plane<D>> planes = {};
  bool one_sided = false;
};

/// A flat part of something still, which a character can only go round.
template <int D>
struct Barrier {
  Plane<D> plane;
  /// The corners of a convex polygon, or in 2D two ends. A wall of the room has none.
  std::vector<Vec<D>> rim = {};
  bool one_sided = false;
};

/// A body goes to and fro by `swing` and `tilt`, and all the while turns by `spin`.
template <int D>
struct Motion {
  Vec<D> swing = {};
  /// In seconds; and the shares of it at which it starts, and for which it waits at the ends.
  double period = 1, phase = 0, pause = 0;
  /// Whether it eases in and out. Otherwise it starts and stops at once.
  bool eased = false;
  Vec3 axis = {0, 0, 1};
  /// In degrees, and degrees a second.
  double tilt = 0, spin = 0;
};

/// A body. Its shape, pieces and barriers are in its own frame.
template <int D>
struct Prop {
  std::string_view name;
  Shape<D> shape;
  std::vector<Piece<D>> pieces;
  /// They count only if it has no motion.
  std::vector<Barrier<D>> barriers = {};
  Pose<D> pose = {};
  std::optional<Motion<D>> motion = {};
  /// It is still, and is given its unchanged pose every tick.
  bool synced = false;
};

template <int D>
struct Layout {
  Box<D> room;
  std::vector<Prop<D>> props = {};
  /// Every character's `step`, which all rubble is lower than. With 0, each has its own.
  double step = 0;
  /// Only in 2D: its characters have no gravity.
  bool top_down = false;
};

template <int D>
Layout<D> make_layout(SceneKind kind, Random& random);

}  // namespace surefoot::app::soak
