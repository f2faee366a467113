/// The bodies, queries and events that `World2` and `World3` have in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <surefoot/callback.hpp>
#include <surefoot/debug_draw.hpp>
#include <surefoot/events.hpp>
#include <surefoot/hit.hpp>
#include <surefoot/result.hpp>
#include <surefoot/runtime.hpp>
#include <surefoot/shape.hpp>

namespace surefoot {

namespace detail {
template <int D>
class Bodies;
}

/// The most bodies, characters included, that one world holds.
inline constexpr std::uint32_t max_bodies = 100'000'000;

/// Where floors are looked for unless told otherwise: -Y in 3D, and +Y in 2D.
template <int D>
inline constexpr Vec<D> default_down = {0, -1, 0};
template <>
inline constexpr Vec2 default_down<2> = {0, 1};

/// A body: a shape in a world. It is static until the game moves it, and then it is a kinematic
/// body.
template <int D>
struct BodyDef {
  /// Rotates the shape about its origin, and then moves that to `pose.position`.
  Pose<D> pose = {};
  /// The collision layers that the body is in, one bit each.
  std::uint32_t layers = 1;
  /// Reported with every hit on it.
  std::uint64_t user_data = 0;
  /// A trigger (or sensor) blocks nothing, and reports what enters and leaves it.
  bool trigger = false;
  /// Which events are reported for the body.
  EventOptions events = {};
};

using BodyDef2 = BodyDef<2>;
using BodyDef3 = BodyDef<3>;

/// A body as it is now. With its shape, it can be added to another world.
template <int D>
struct BodyInfo : BodyDef<D> {
  Shape<D> shape = {};
  /// Of its origin, in units/s, in its last `move_body`. It is zero after a teleport, a move of no
  /// time or a move to the same pose, and for a character, whose state has its velocity.
  Vec<D> velocity = {};
  /// Whether it is a character. `CharacterId{body}` then names it.
  bool character = false;
};

using BodyInfo2 = BodyInfo<2>;
using BodyInfo3 = BodyInfo<3>;

/// Which bodies a query sees.
struct Filter {
  /// A body is seen if it is in one of these layers.
  std::uint32_t mask = ~0U;
  /// One body to leave out, such as the shooter.
  BodyId ignore = {};
  /// If set, decides about each body that passes the other tests. It must not change the world. It
  /// is called in no fixed order, also for bodies that turn out to be missed, and in a batch from
  /// many threads.
  Callback<bool(BodyId body, std::uint64_t user_data)> accept = {};
  /// Whether triggers are seen too.
  bool triggers = false;
};

/// How many hits a body gives to a list.
enum class HitsPer : std::uint8_t {
  body,   ///< Its nearest one.
  piece,  ///< One for each triangle, edge or part of it that is hit: every wall of a level.
};

/// Two bodies that touch or overlap.
struct BodyPair {
  BodyId a = {};
  BodyId b = {};
};

/// A set of bodies, in a broad phase of dynamic BVHs. Every change is seen by the next query.
/// Queries allocate nothing, and may run on many threads at once while nothing changes the world.
///
/// Results are deterministic: ties, and lists of hits, go by distance, then the body's index, then
/// part and primitive. A call that fills a list returns the total count. That may be more than the
/// list holds, and then the list has the first ones. A query's shape is in world space; see
/// `Shape::placed`.
template <int D>
class Scene {
 public:
  Scene() = default;
  ~Scene();
  /// A world that has been moved from is empty, and may be used again.
  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;

  /// Adds a body, which keeps a copy of the shape.
  Result<BodyId> add(const Shape<D>& shape, const BodyDef<D>& body = {});
  /// Removes a body or a character. Whatever it was inside reports that it left.
  Status remove(BodyId body);
  /// Moves a kinematic body, such as a moving platform, over `dt` seconds. It carries and pushes
  /// characters, pushes units, and passes through triggers on the way.
  Status move_body(BodyId body, const Pose<D>& pose, double dt);
  /// Moves each body to its pose, with exactly the result of `move_body` calls in this order, but
  /// quicker for many bodies. If any is invalid, none moves, and the error has its index.
  Status move_bodies(std::span<const BodyId> ids, std::span<const Pose<D>> poses, double dt);
  /// Puts a body somewhere without passing through the space between.
  Status teleport_body(BodyId body, const Pose<D>& pose);

  /// Each changes one property of a body. Of a character, only the event options can be set here.
  /// Of a unit, all but the shape can.
  Status set_shape(BodyId body, const Shape<D>& shape);
  Status set_layers(BodyId body, std::uint32_t layers);
  Status set_user_data(BodyId body, std::uint64_t user_data);
  Status set_events(BodyId body, const EventOptions& events);

  /// Whether the handle names a body or a character that is still here.
  [[nodiscard]] bool contains(BodyId body) const;
  /// Reads a body or a character back.
  [[nodiscard]] Result<BodyInfo<D>> body_info(BodyId body) const;
  /// Just its user data.
  [[nodiscard]] Result<std::uint64_t> user_data(BodyId body) const;
  /// How many bodies there are, triggers and characters included.
  [[nodiscard]] std::size_t body_count() const;
  /// Lists them by index.
  std::size_t list_bodies(std::span<BodyId> list) const;
  /// A box that holds all of them, if there are any. It reads every body.
  [[nodiscard]] std::optional<Box<D>> bounds() const;

  /// Raycasts: the closest hit; whether there is any hit; and all hits.
  [[nodiscard]] Found<Hit<D>> cast_ray(const Ray<D>& ray, const Filter& filter = {}) const;
  [[nodiscard]] Answer cast_ray_any(const Ray<D>& ray, const Filter& filter = {}) const;
  Result<std::size_t> cast_ray_all(const Ray<D>& ray, std::span<Hit<D>> hits,
                                   const Filter& filter = {}, HitsPer per = HitsPer::body) const;

  /// Shape casts: the same for a shape that moves by `displacement` without rotating. They are
  /// continuous, so there is no tunneling at any speed.
  [[nodiscard]] Found<Hit<D>> sweep(const Shape<D>& shape, Vec<D> displacement,
                                    const Filter& filter = {}) const;
  [[nodiscard]] Answer sweep_any(const Shape<D>& shape, Vec<D> displacement,
                                 const Filter& filter = {}) const;
  Result<std::size_t> sweep_all(const Shape<D>& shape, Vec<D> displacement, std::span<Hit<D>> hits,
                                const Filter& filter = {}, HitsPer per = HitsPer::body) const;

  /// Whether anything touches or overlaps a shape; and all that do, the deepest first.
  [[nodiscard]] Answer overlap_any(const Shape<D>& shape, const Filter& filter = {}) const;
  Result<std::size_t> overlap_all(const Shape<D>& shape, std::span<Hit<D>> hits,
                                  const Filter& filter = {}, HitsPer per = HitsPer::body) const;

  /// The body with the least gap to a shape, or the deepest in it, if the gap is at most
  /// `max_distance`. For a point, give a ball of radius 0.
  [[nodiscard]] Found<Hit<D>> nearest(const Shape<D>& shape, double max_distance = unlimited,
                                      const Filter& filter = {}) const;

  /// The first surface at or below a point. Characters are not floors.
  [[nodiscard]] Found<Hit<D>> floor_under(Vec<D> point, const Filter& filter = {},
                                          Vec<D> down = default_down<D>) const;
  /// The Y of that surface.
  [[nodiscard]] Found<double> floor_height(Vec<D> point, const Filter& filter = {}) const;
  /// The position at which a shape rests if it is let down from `pose`. One that starts sunk into
  /// something is first lifted clear. Characters are not ground.
  [[nodiscard]] Found<Vec<D>> place_on_ground(const Shape<D>& shape, const Pose<D>& pose,
                                              const Filter& filter = {},
                                              Vec<D> down = default_down<D>) const;

  /// The broad phase and the narrow phase in one call: all pairs of bodies that touch or overlap,
  /// in order of `a`'s index and then `b`'s. `a` has the lower index.
  Result<std::size_t> overlapping_pairs(std::span<BodyPair> pairs, const Filter& filter = {},
                                        const Executor& executor = {}) const;
  /// The pairs between two groups, such as bullets and enemies: `a` passes `first` and `b` passes
  /// `second`. A pair that would do either way round is listed once, with the lower index as `a`.
  Result<std::size_t> overlapping_pairs_between(const Filter& first, const Filter& second,
                                                std::span<BodyPair> pairs,
                                                const Executor& executor = {}) const;

  /// Batches: each answer is that of the single call, on any executor. The lists must have the same
  /// length. An invalid query gets its error as its answer, and the rest are answered.
  Status cast_ray(std::span<const Ray<D>> rays, std::span<Found<Hit<D>>> answers,
                  const Filter& filter = {}, const Executor& executor = {}) const;
  Status cast_ray_any(std::span<const Ray<D>> rays, std::span<Answer> answers,
                      const Filter& filter = {}, const Executor& executor = {}) const;
  Status sweep(std::span<const Shape<D>> shapes, std::span<const Vec<D>> displacements,
               std::span<Found<Hit<D>>> answers, const Filter& filter = {},
               const Executor& executor = {}) const;
  Status sweep_any(std::span<const Shape<D>> shapes, std::span<const Vec<D>> displacements,
                   std::span<Answer> answers, const Filter& filter = {},
                   const Executor& executor = {}) const;
  Status overlap_any(std::span<const Shape<D>> shapes, std::span<Answer> answers,
                     const Filter& filter = {}, const Executor& executor = {}) const;
  Status nearest(std::span<const Shape<D>> shapes, std::span<Found<Hit<D>>> answers,
                 double max_distance = unlimited, const Filter& filter = {},
                 const Executor& executor = {}) const;
  Status floor_under(std::span<const Vec<D>> points, std::span<Found<Hit<D>>> answers,
                     const Filter& filter = {}, Vec<D> down = default_down<D>,
                     const Executor& executor = {}) const;
  Status place_on_ground(const Shape<D>& shape, std::span<const Pose<D>> poses,
                         std::span<Found<Vec<D>>> answers, const Filter& filter = {},
                         Vec<D> down = default_down<D>, const Executor& executor = {}) const;

  /// Batches of lists: `hits` is cut into equal parts, one for each query, and `counts` gets what
  /// the single call returns. Invalid queries get a count of 0, and the first of their errors is
  /// returned, with its index.
  Status cast_ray_all(std::span<const Ray<D>> rays, std::span<Hit<D>> hits,
                      std::span<std::size_t> counts, const Filter& filter = {},
                      HitsPer per = HitsPer::body, const Executor& executor = {}) const;
  Status sweep_all(std::span<const Shape<D>> shapes, std::span<const Vec<D>> displacements,
                   std::span<Hit<D>> hits, std::span<std::size_t> counts, const Filter& filter = {},
                   HitsPer per = HitsPer::body, const Executor& executor = {}) const;
  Status overlap_all(std::span<const Shape<D>> shapes, std::span<Hit<D>> hits,
                     std::span<std::size_t> counts, const Filter& filter = {},
                     HitsPer per = HitsPer::body, const Executor& executor = {}) const;

  /// What entered and left triggers, and began and ended contacts, since the last collection.
  /// Something that passed through in between gives both an enter and a leave.
  Events collect_events();

  /// Draws the world in lines and triangles.
  Status draw(const DebugDraw<D>& renderer) const;

 protected:
  detail::Bodies<D>& bodies();
  const detail::Bodies<D>& bodies() const;

 private:
  detail::Bodies<D>* bodies_ = nullptr;  // Null until the first change.
};

}  // namespace surefoot
