// Embree's side of the mesh rows. Rays are single, in a static scene of the highest build quality.
// Embree advises packets only for coherent rays, and these go in random directions.
#include <embree4/rtcore.h>

#include <algorithm>
#include <memory>

#include "workloads/casts.hpp"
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

// From -1 to 1 on each axis.
LevelMesh cube_mesh() {
  LevelMesh mesh;
  for (int corner = 0; corner < 8; ++corner) {
    Vec3& at = mesh.vertices.emplace_back();
    for (int axis = 0; axis < 3; ++axis) at[axis] = (corner >> axis & 1) * 2.0 - 1;
  }
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const std::uint32_t u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3;
    for (const std::uint32_t first : {0U, 1U << axis}) {
      mesh.triangles.push_back({first, first + u, first + u + v});
      mesh.triangles.push_back({first, first + u + v, first + v});
    }
  }
  return mesh;
}

// An instance is Embree's way to place something that may move as a rigid body.
void add_crate(RTCDevice device, RTCScene scene, RTCScene cube, const Crate& crate) {
  const auto& [position, turn] = crate.pose;
  const double half = crate.half_side;
  const Vec3 columns[] = {turn * Vec3{half, 0, 0}, turn * Vec3{0, half, 0}, turn * Vec3{0, 0, half},
                          position};
  float matrix[12];
  for (int i = 0; i < 12; ++i) matrix[i] = static_cast<float>(columns[i / 3][i % 3]);
  RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
  rtcSetGeometryInstancedScene(instance, cube);
  rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, matrix);
  rtcCommitGeometry(instance);
  rtcAttachGeometry(scene, instance);
  rtcReleaseGeometry(instance);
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

Sample cast_rays(RTCScene scene, CastKind kind, std::span<const Cast> casts) {
  if (kind == CastKind::any_ray) {
    return time_casts(casts, [&](const Cast& cast) {
      RTCRay ray = ray_of(cast);
      rtcOccluded1(scene, &ray);
      return ray.tfar < 0 ? std::optional(0.0) : std::nullopt;
    });
  }
  return time_casts(casts, [&](const Cast& cast) -> std::optional<double> {
    RTCRayHit query = {ray_of(cast), {}};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    return query.ray.tfar;
  });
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

RayCaster build_embree_scene(const LevelMesh& mesh, std::span<const Crate> crates,
                             EmbreeMode mode) {
  const std::shared_ptr<RTCDeviceTy> device(rtcNewDevice("threads=1"), rtcReleaseDevice);
  const auto scene_of = [&](const LevelMesh& triangles) {
    // The deleter holds the device, which must outlive its scenes.
    std::shared_ptr<RTCSceneTy> scene(rtcNewScene(device.get()),
                                      [device](RTCScene made) { rtcReleaseScene(made); });
    rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_HIGH);
    if (mode == EmbreeMode::robust) rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
    add_mesh(device.get(), scene.get(), triangles);
    return scene;
  };
  const std::shared_ptr<RTCSceneTy> cube = scene_of(cube_mesh());
  rtcCommitScene(cube.get());
  const std::shared_ptr<RTCSceneTy> scene = scene_of(mesh);
  for (const Crate& crate : crates) add_crate(device.get(), scene.get(), cube.get(), crate);
  rtcCommitScene(scene.get());
  return [cube, scene](CastKind kind, std::span<const Cast> casts) {
    return cast_rays(scene.get(), kind, casts);
  };
}

}  // namespace surefoot::bench
