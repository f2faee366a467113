// Rays and capsule sweeps from the floors of a level, in random directions.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "harness/bench.hpp"

namespace surefoot::bench {

inline constexpr double cast_capsule_radius = 0.3;
/// From the capsule's centre to the centre of either of its ends.
inline constexpr double cast_capsule_reach = 0.6;

struct Cast {
  /// Where a ray starts, and where a capsule's centre does.
  Vec3 origin;
  /// A unit vector.
  Vec3 direction;
  double length;
};

enum class CastKind : std::uint8_t { closest_ray, any_ray, capsule };

/// From a metre above the level's floors, in random directions.
std::vector<Cast> plan_casts(const app::Level& level, std::size_t count, double length);

inline std::optional<double> distance_of(const Found<Hit3>& hit) {
  return hit ? std::optional(hit->distance) : std::nullopt;
}

/// Times `cast_one`, which returns the hit distance (0 for an any-hit query), or nothing for a
/// miss.
template <class CastOne>
Sample time_casts(std::span<const Cast> casts, const CastOne& cast_one) {
  double hits = 0;
  double distance = 0;
  const double start = thread_seconds();
  for (const Cast& cast : casts) {
    if (const std::optional<double> hit_distance = cast_one(cast)) {
      hits += 1;
      distance += *hit_distance;
    }
  }
  const double seconds = thread_seconds() - start;
  // The peers work in floats, and so differ on a few casts that graze an edge.
  constexpr double tolerance = 0.002;
  return {seconds * 1e9 / static_cast<double>(casts.size()),
          {{"hits", hits, tolerance}, {"metres to them", distance, tolerance}}};
}

/// A cube that is a body of its own.
struct Crate {
  Pose3 pose;
  double half_side;
};

/// In its robust mode, no ray slips between two triangles, as in Surefoot.
enum class EmbreeMode : std::uint8_t { by_default, robust };

/// Times rays through a scene that it holds.
using RayCaster = std::function<Sample(CastKind kind, std::span<const Cast> casts)>;

/// Each is defined in its peer's folder.
Sample cast_with_jolt(const LevelMesh& mesh, CastKind kind, std::span<const Cast> casts);
RayCaster build_embree_scene(const LevelMesh& mesh, std::span<const Crate> crates, EmbreeMode mode);

}  // namespace surefoot::bench
