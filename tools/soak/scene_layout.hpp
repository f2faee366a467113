// The description of a generated scene, shared by the world and the judge. It is in metres, in a
// room whose floor is at height 0.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <surefoot/shape.hpp>

#include "common/random.hpp"
#include "soak/vector_math.hpp"

namespace surefoot::app::soak {

enum class SceneKind : std::uint8_t { rubble, one_way, movers, characters, settings, frame, mixed };

inline constexpr std::array<std::string_view, 7> scene_kind_names = {
    "rubble", "one_way", "movers", "characters", "settings", "frame", "mixed"};

/// A convex part of a body: all points within `radius` of the hull of `points`.
template <int D>
struct Piece {
  Shape<D> shape;
  std::vector<Vec<D>> points;
  double radius = 0;
  /// The face planes, where they are known. The first plane of a one-sided piece is its front.
  std::vector<Plane<D>> planes = {};
  bool one_sided = false;
};

/// A flat part of a static body that no character may cross. It is used to detect tunneling.
template <int D>
struct Barrier {
  Plane<D> plane;
  /// The corners of a convex polygon, or in 2D two ends. A wall of the room has none.
  std::vector<Vec<D>> rim = {};
  bool one_sided = false;
};

/// A body's animation: it oscillates by the offset `swing` and the angle `tilt`, and turns steadily
/// by `spin`.
template <int D>
struct Motion {
  Vec<D> swing = {};
  /// The period in seconds, the share of it at which the body starts, and the share spent pausing.
  double period = 1, phase = 0, pause = 0;
  /// Whether the body eases in and out. Otherwise it starts and stops abruptly.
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
  /// Ignored if the body has a `motion`.
  std::vector<Barrier<D>> barriers = {};
  Pose<D> pose = {};
  std::optional<Motion<D>> motion = {};
  /// The body is static, but `move_body` is called with its unchanged pose every tick.
  bool synced = false;
};

template <int D>
struct Layout {
  Box<D> room;
  std::vector<Prop<D>> props = {};
  /// Every character's `step`; all rubble is lower. With 0, each character gets a random `step`.
  double step = 0;
  /// Only in 2D: the characters have no gravity.
  bool top_down = false;
};

template <int D>
Layout<D> make_layout(SceneKind kind, Random& random);

}  // namespace surefoot::app::soak
