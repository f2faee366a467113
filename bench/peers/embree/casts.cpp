// Embree's side of the mesh rows. Rays are single, in a static scene of the highest build quality.
#include "workloads/casts.hpp"

#include <embree3/rtcore.h>

#include <algorithm>
#include <memory>

#include "workloads/mesh_build.hpp"

namespace surefoot::bench {
namespace {

void add_mesh(RTCDevice device, RTCScene scene, const LevelMesh& mesh) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  auto* coordinates = static_cast<float*>(
      rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                              3 * sizeof(float), mesh.vertices.size()));
  for (const Vec3& vertex : mesh.vertices) {
    for (int axis = 0; axis < 3; ++axis) *coordinates++ = static_cast<float>(vertex[axis]);
  }
  std::copy(mesh.triangles.begin(), mesh.triangles.end(),
            static_cast<TriangleIndices*>(
                rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                        sizeof(TriangleIndices), mesh.triangles.size())));
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
}

RTCRay ray_of(const Cast& cast) {
  RTCRay ray = {};
  ray.org_x = static_cast<float>(cast.origin.x);
  ray.org_y = static_cast<float>(cast.origin.y);
  ray.org_z = static_cast<float>(cast.origin.z);
  ray.dir_x = static_cast<float>(cast.direction.x);
  ray.dir_y = static_cast<float>(cast.direction.y);
  ray.dir_z = static_cast<float>(cast.direction.z);
  ray.tfar = static_cast<float>(cast.length);
  ray.mask = ~0U;
  return ray;
}

}  // namespace

BuildCost build_with_embree(const LevelMesh& mesh) {
  const std::shared_ptr<RTCDeviceTy> device(rtcNewDevice("threads=1"), rtcReleaseDevice);
  const auto count_bytes = [](void* sum, ssize_t bytes, bool /*after*/) {
    *static_cast<double*>(sum) += static_cast<double>(bytes);
    return true;
  };
  double held = 0;
  const std::shared_ptr<RTCSceneTy> scene(rtcNewScene(device.get()), rtcReleaseScene);
  // Embree's leaves hold their own vertices, so its copy of the mesh is left out of both figures.
  add_mesh(device.get(), scene.get(), mesh);
  rtcSetDeviceMemoryMonitorFunction(device.get(), count_bytes, &held);
  const double start = thread_seconds();
  rtcCommitScene(scene.get());
  const BuildCost built = {thread_seconds() - start, held};
  rtcSetDeviceMemoryMonitorFunction(device.get(), nullptr, nullptr);
  return built;
}

Sample cast_with_embree(const LevelMesh& mesh, CastKind kind, std::span<const Cast> casts) {
  const std::shared_ptr<RTCDeviceTy> device(rtcNewDevice("threads=1"), rtcReleaseDevice);
  const std::shared_ptr<RTCSceneTy> scene(rtcNewScene(device.get()), rtcReleaseScene);
  rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_HIGH);
  add_mesh(device.get(), scene.get(), mesh);
  rtcCommitScene(scene.get());
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);

  if (kind == CastKind::any_ray) {
    return time_casts(casts, [&](const Cast& cast) {
      RTCRay ray = ray_of(cast);
      rtcOccluded1(scene.get(), &context, &ray);
      return ray.tfar < 0 ? std::optional(0.0) : std::nullopt;
    });
  }
  return time_casts(casts, [&](const Cast& cast) -> std::optional<double> {
    RTCRayHit query = {ray_of(cast), {}};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene.get(), &context, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    return query.ray.tfar;
  });
}

}  // namespace surefoot::bench
