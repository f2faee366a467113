// Jolt's side of the ray and sweep rows, through the query interface that takes no locks.
#include "peers/jolt/world.hpp"
// Jolt's other headers need that one first.
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include "workloads/casts.hpp"

namespace surefoot::bench {

Sample cast_with_jolt(const LevelMesh& mesh, CastKind kind, std::span<const Cast> casts) {
  JoltWorld world(mesh);
  const JPH::NarrowPhaseQuery& query = world.physics().GetNarrowPhaseQueryNoLock();
  const auto ray_of = [](const Cast& cast) {
    return JPH::RRayCast(to_jolt(cast.origin), to_jolt(cast.direction * cast.length));
  };
  if (kind == CastKind::closest_ray) {
    return time_casts(casts, [&](const Cast& cast) -> std::optional<double> {
      JPH::RayCastResult hit;
      if (!query.CastRay(ray_of(cast), hit)) return std::nullopt;
      return hit.mFraction * cast.length;
    });
  }
  if (kind == CastKind::any_ray) {
    JPH::RayCastSettings both_sides;
    both_sides.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
    return time_casts(casts, [&](const Cast& cast) {
      JPH::AnyHitCollisionCollector<JPH::CastRayCollector> any;
      query.CastRay(ray_of(cast), both_sides, any);
      return any.HadHit() ? std::optional(0.0) : std::nullopt;
    });
  }
  const JPH::Ref<JPH::Shape> capsule = new JPH::CapsuleShape(
      static_cast<float>(cast_capsule_reach), static_cast<float>(cast_capsule_radius));
  JPH::ShapeCastSettings settings;
  settings.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
  // Casts the capsule's axis and adds its radius, which Jolt offers as the quicker way.
  settings.mUseShrunkenShapeAndConvexRadius = true;
  return time_casts(casts, [&](const Cast& cast) -> std::optional<double> {
    const JPH::RRayCast path = ray_of(cast);
    const JPH::RShapeCast sweep(capsule, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(path.mOrigin),
                                path.mDirection);
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> closest;
    query.CastShape(sweep, settings, path.mOrigin, closest);
    if (!closest.HadHit()) return std::nullopt;
    return closest.mHit.mFraction * cast.length;
  });
}

}  // namespace surefoot::bench
