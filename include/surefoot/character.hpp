/// The character controller in 2D and 3D: its settings, its input and its state. `World` has the
/// calls. A character is kinematic: it slides along walls, climbs steps and slopes and rides moving
/// platforms, with no tunneling at any speed and no jitter in corners.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <surefoot/detail/character_memory.hpp>
#include <surefoot/hit.hpp>
#include <surefoot/math.hpp>

namespace surefoot {

/// Names a character. A character is also a body, so this serves wherever a `BodyId` does.
struct CharacterId : BodyId {};

/// The layer that characters are in unless they are given others.
inline constexpr std::uint32_t character_layer = 1U << 31;

/// A character's collision shape. It stays upright and does not rotate.
enum class CharacterShape3 : std::uint8_t { capsule, box, ellipsoid };
enum class CharacterShape2 : std::uint8_t { box, circle, capsule };

/// How a character responds to its input. The defaults obey at once. Times are in seconds.
struct Feel {
  /// How fast the walking velocity approaches the wanted one, in units/s²: on the ground, in the
  /// air and in flight. On the ground, `Surface::friction` may lower it.
  double acceleration = unlimited;
  /// How much the input steers the character in the air: 1 fully, and 0 not at all, so that it
  /// keeps the velocity that it left the ground with.
  double air_control = 1;
  /// The fraction of a jump's rising speed that is kept when `jump_held` goes false. Below 1, a tap
  /// gives a lower jump than a long press: a variable jump height.
  double jump_cut = 1;
  /// Above 0, a jump rises along a quarter of a sine wave that takes this long, and then falls.
  double sine_jump_time = 0;
  /// How long after walking off a ledge a jump still works.
  double coyote_time = 0;
  /// Jump buffering: how long a jump that is pressed in the air waits for the ground.
  double jump_buffer_time = 0;
  /// About how long `eye_offset` takes to catch up after a step. 0 keeps it at zero.
  double eye_smoothing_time = 0;
  /// How many more times the character can jump before it lands: 1 is a double jump. At most 255.
  std::uint32_t air_jumps = 0;
  /// Above 0, the character can wall jump, and leaves the wall at this speed.
  double wall_jump_speed = 0;
};

/// A character's settings.
template <int D>
struct CharacterDef;

/// Lengths are in world units. In 3D the defaults suit a person in metres; see `scaled` for other
/// units.
template <>
struct CharacterDef<3> {
  /// Where the character starts: the middle of its feet, which is a capsule's lowest point.
  Vec3 position = {};
  /// Half the character's width. Every tolerance is a fraction of this, so any scale works.
  double radius = 0.3;
  /// From feet to head. A capsule's height is at least twice its radius.
  double height = 1.8;
  /// The step height: the highest ledge that the character steps up onto, and the deepest that it
  /// steps down without falling.
  double step = 0.35;
  /// The steepest walkable slope in degrees, from 0 to 89.
  double slope = 50;
  /// Downward acceleration in units/s². For ladders and swimming, see `MoveMode`.
  double gravity = 20;
  /// The fastest that it falls, in units/s.
  double max_fall_speed = unlimited;
  /// How fast the ground slows the horizontal velocity from `add_velocity` or `set_velocity`, in
  /// units/s². The air does not slow it.
  double ground_friction = 30;
  /// Against gravity, of any length.
  Vec3 up = {0, 1, 0};
  /// A capsule is quickest, and rides over seams and corners best.
  CharacterShape3 shape = CharacterShape3::capsule;
  /// Whether it keeps a moving platform's velocity when it jumps or walks off, until it lands.
  bool keep_platform_velocity = true;
  /// Acceleration, air control and forgiving jumps.
  Feel feel = {};
  /// The collision layers that the character is in. With 0, no query, trigger or other character
  /// sees it, and it is cheapest to move.
  std::uint32_t layers = character_layer;
  /// The layers that block it. `~character_layer` lets it pass through other characters.
  std::uint32_t mask = ~0U;
  /// Reported with every hit on it.
  std::uint64_t user_data = 0;
  /// In the air, the character mounts a ledge that it moves toward and that is up to this far above
  /// its feet.
  double ledge_catch = 0;
  /// Whether the walking speed is measured along a slope. Otherwise it is measured horizontally.
  bool constant_speed = false;
  /// Whether characters that walk into it push it along, as a crate.
  bool pushable = false;
  /// The fastest that it can be pushed, in units/s. A heavy crate is slow.
  double max_push_speed = unlimited;

  /// The same character in a level that has `units` to the metre: 100 for centimetres, about 32
  /// for Quake. Sizes, speeds and accelerations are multiplied; `position` is not.
  [[nodiscard]] CharacterDef scaled(double units) const;
};

/// In 2D the defaults suit a hero in tile units; see `scaled` for pixels. Settings without a
/// comment are as in 3D.
template <>
struct CharacterDef<2> {
  /// Where its middle starts.
  Vec2 position = {};
  /// Its width and height. A circle's are equal; a capsule lies along the longer.
  Vec2 size = {0.8, 0.8};
  /// A box stands on a ledge by its corner. A circle slides around corners.
  CharacterShape2 shape = CharacterShape2::box;
  /// In units/s². With 0 the game is top-down: the character walks in both axes, and has no ground
  /// and no jump. Above 0 it is a platformer, and the character falls against `up`.
  double gravity = 0;
  double step = 0.25;
  double slope = 50;
  /// Corner correction: how far the character slips aside to get around a corner, or into a
  /// corridor, that it would just miss. In a platformer, that is around a ceiling's corner or onto
  /// a ledge while in the air.
  double nudge = 0;
  double max_fall_speed = unlimited;
  double ground_friction = 30;
  Vec2 up = {0, -1};
  bool keep_platform_velocity = true;
  Feel feel = {};
  std::uint32_t layers = character_layer;
  std::uint32_t mask = ~0U;
  std::uint64_t user_data = 0;
  double ledge_catch = 0;
  bool constant_speed = false;
  bool pushable = false;
  double max_push_speed = unlimited;

  /// The same character in a map that has `units` to the tile, such as 16 pixels.
  [[nodiscard]] CharacterDef scaled(double units) const;
};

/// How a move treats the input's velocity.
enum class MoveMode : std::uint8_t {
  walk,   ///< On the ground and under gravity, with its `Feel`.
  fly,    ///< In any direction, without gravity, sliding along every surface. Also for swimming.
  climb,  ///< As `fly`, and the wall beside it carries it: for ladders.
  slide,  ///< At just that velocity, with steps and ground snap but no gravity, feel or jumps.
};

/// What a character wants in one move.
template <int D>
struct CharacterInput {
  /// The wanted velocity relative to the ground, in units/s. While the character walks, any part
  /// along `up` is ignored, except in a top-down game.
  Vec<D> velocity = {};
  /// Above 0, it jumps with this upward speed, in units/s, if it is grounded.
  double jump = 0;
  /// Above 0, it jumps to this height if it is grounded. Give this or `jump`.
  double jump_height = 0;
  /// Whether the jump button is still down; see `Feel::jump_cut`.
  bool jump_held = true;
  /// The character drops through one-way platforms and one-sided floors. Setting it for one move is
  /// enough.
  bool drop_through = false;
  /// Whether it walks, flies, climbs, or only slides.
  MoveMode mode = MoveMode::walk;
};

/// How a body or a material acts on the characters that stand on it.
template <int D>
struct Surface {
  /// The most that they can speed up or slow down on it, in units/s². Ice is about 3 in metres.
  double friction = unlimited;
  /// How fast it moves them along, as a conveyor belt does. It turns with its body.
  Vec<D> velocity = {};
};

/// A contact: a surface that a character hit.
template <int D>
struct Touch {
  BodyId body = {};
  /// As in `Hit`.
  std::uint32_t part = 0, primitive = 0, material = 0;
  /// On the surface.
  Vec<D> point = {};
  /// The unit normal of the face itself, also where the character stands on its edge.
  Vec<D> normal = {};
};

/// All that a move depends on besides the settings, the input and the world. It is plain data.
template <int D>
struct CharacterState {
  /// In 3D the middle of the character's feet; in 2D its centre.
  Vec<D> position = {};
  /// The character's own velocity in units/s, relative to its ground. On the ground it is
  /// horizontal.
  Vec<D> velocity = {};
  /// Whether it stands on something. Only then does `ground` hold anything.
  bool grounded = false;
  /// The character is inside the level and depenetration found no free place, so it did not move.
  bool stuck = false;
  /// A moving body presses it against something that does not give way.
  bool crushed = false;
  Touch<D> ground = {};
  /// Add this to the camera's height for a view that moves smoothly over steps; see `Feel`.
  double eye_offset = 0;
  /// The velocity of the ground, which the character keeps in the air. Add `velocity` to get the
  /// velocity in the world.
  Vec<D> frame_velocity = {};

  /// What one move hands to the next. Copy it with the state. Its fields may change in any release.
  detail::CharacterMemory<D> memory = {};
};

/// A move's outcome: the new state, and what happened on the way.
template <int D>
struct CharacterMove : CharacterState<D> {
  static constexpr std::uint32_t max_touches = 6;

  /// A jump began.
  bool jumped = false;
  /// It was in the air and is now grounded.
  bool landed = false;
  /// Its downward speed when it landed, in units/s.
  double landing_speed = 0;
  /// A ceiling ended its rise.
  bool bumped_head = false;
  /// How many surfaces stopped or turned it. Above `max_touches`, `touches()` has the first ones.
  std::uint32_t touch_count = 0;
  std::array<Touch<D>, max_touches> touch_list = {};

  /// The surfaces that stopped or turned it, in the order in which it met them.
  [[nodiscard]] std::span<const Touch<D>> touches() const {
    return {touch_list.data(), touch_count < max_touches ? touch_count : max_touches};
  }
};

using CharacterDef2 = CharacterDef<2>;
using CharacterDef3 = CharacterDef<3>;
using CharacterInput2 = CharacterInput<2>;
using CharacterInput3 = CharacterInput<3>;
using CharacterState2 = CharacterState<2>;
using CharacterState3 = CharacterState<3>;
using CharacterMove2 = CharacterMove<2>;
using CharacterMove3 = CharacterMove<3>;
using Surface2 = Surface<2>;
using Surface3 = Surface<3>;
using Touch2 = Touch<2>;
using Touch3 = Touch<3>;

}  // namespace surefoot
