/// The bodies, queries and events that `World2` and `World3` have in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <surefoot/callback.hpp>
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

/// How a shape enters a world.
template <int D>
struct BodyDef {
  Pose<D> pose = {};
  /// The layers that it is in, one bit each.
  std::uint32_t layers = 1;
  /// Reported with every hit on it.
  std::uint64_t user_data = 0;
  /// It blocks nothing, and reports what enters and leaves it.
  bool trigger = false;
};

/// Which bodies a query sees.
struct Filter {
  /// A body is seen if it is in one of these layers.
  std::uint32_t mask = ~0U;
  /// One body to leave out, such as the shooter.
  BodyId ignore = {};
  /// If set, it has the last word. It must not change the world.
  Callback<bool(BodyId body, std::uint64_t user_data)> accept = {};
};

/// A set of bodies. Every change is seen by the next query. Queries allocate nothing, and may run
/// on many threads at once while nothing changes the world.
template <int D>
class Scene {
 public:
  Scene() = default;
  ~Scene();
  /// A world that has been moved from is empty, and may be used again.
  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;

  Result<BodyId> add(const Shape<D>& shape, const BodyDef<D>& body = {});
  Status remove(BodyId body);
  /// Moves a body over `dt` seconds: it carries and pushes characters and crosses triggers.
  Status move_body(BodyId body, const Pose<D>& pose, double dt);
  /// Puts a body somewhere without passing through the space between.
  Status teleport_body(BodyId body, const Pose<D>& pose);

  [[nodiscard]] Found<Hit<D>> cast_ray(const Ray<D>& ray, const Filter& filter = {}) const;
  [[nodiscard]] Found<Hit<D>> sweep(const Shape<D>& shape, Vec<D> displacement,
                                    const Filter& filter = {}) const;
  [[nodiscard]] Answer overlap_any(const Shape<D>& shape, const Filter& filter = {}) const;
  /// Returns how many there are, which may be more than `hits` holds.
  Result<std::size_t> overlap_all(const Shape<D>& shape, std::span<Hit<D>> hits,
                                  const Filter& filter = {}) const;

 protected:
  detail::Bodies<D>& bodies();
  const detail::Bodies<D>& bodies() const;

 private:
  detail::Bodies<D>* bodies_ = nullptr;  // Null until the first change.
};

}  // namespace surefoot
