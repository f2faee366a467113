// One body of a world.
#pragma once

#include <cstdint>

#include <surefoot/scene.hpp>

#include "geometry/tolerance.hpp"

namespace surefoot::detail {

// What a move touches comes first, to share cache lines.
template <int D>
struct alignas(64) Body {
  Pose<D> pose;
  // Where its last `move_body` began. After adding or a teleport it equals `pose`.
  Pose<D> previous_pose;
  // The `dt` of that move. It may be 0, and then the body has no velocity.
  double move_time = 0;
  // `Bodies::clock()` just after its last `move_body`. 0 if there has been none.
  std::uint64_t moved_at = 0;
  // Of its shape, before `pose`.
  Box<D> local_bounds;
  BodyId id;
  std::uint32_t layers = 0;
  // The public calls that move bodies reject a character.
  bool is_character = false;
  bool trigger = false;
  // Its shape is `local_bounds` itself.
  bool aligned_box = false;
  // See `is_untransformed_composite`.
  bool untransformed_composite = false;

  // `Bodies::clock()` just after its last `teleport_body`. 0 if there has been none.
  std::uint64_t teleported_at = 0;
  // The revision of `Bodies::changes()` just after its last entry there, other than for a move.
  std::uint64_t changed_at = 0;
  std::uint64_t user_data = 0;
  Shape<D> shape;
  EventOptions events;

  bool watches() const { return trigger || events.contacts; }
};

// The little that the broad phase reads of a body. It has an array of its own, to save cache
// misses.
template <int D>
struct alignas(D == 3 ? 64 : 8) BodyProxy {
  Box<D> bounds;  // At its pose.
  std::uint32_t layers = 0;
  bool solid_box = false;  // It fills `bounds`.
};

// Further than any two points of a world can be apart.
inline constexpr double beyond_any_body = 16 * max_coordinate;

// The gap at which a character's contact begins, as a fraction of its radius. It is well above the
// gap at which a character stops short of what blocks it.
inline constexpr double character_contact_fraction = 1.0 / 20;

// The gap within which a body counts as in contact with any other.
template <int D>
double min_contact_margin(const Body<D>& body) {
  if (!body.is_character) return 0;
  const Vec<D> size = body.local_bounds.max - body.local_bounds.min;
  // Two of a character's three sides are its width, whether it is tall or squat.
  const double width = D == 2 ? size.x : clamp(size[2], min(size.x, size.y), max(size.x, size.y));
  return width / 2 * character_contact_fraction;
}

// The box, enlarged by the touching tolerance.
template <int D>
Box<D> padded(const Box<D>& box) {
  return inflated(box, touching_tolerance(longest_side(box), 2 * magnitude(box)));
}

// How far a point within `bounds` can be from `position`.
template <int D>
double radius_about(Vec<D> position, const Box<D>& bounds) {
  return norm(max(bounds.max - position, position - bounds.min));
}

inline constexpr Error stale_body = {ErrorCode::stale_handle,
                                     "the body is null, or has been removed"};

}  // namespace surefoot::detail
