// Each part builds on those before it.
// clang-format off
#include "spatial/bvh_build.inl"
#include "spatial/bvh_traversal.inl"
#include "spatial/bvh_pairs.inl"
#include "spatial/triangle_culling.inl"
#include "spatial/solid_culling.inl"
#include "spatial/mesh_traversal.inl"
#include "spatial/mesh_raycast.inl"
// clang-format on

constexpr SpatialKernels table = {
    .bvh2 = {traverse_box<2>, traverse_sweep<2>, traverse_pairs<2>},
    .bvh3 = {traverse_box<3>, traverse_sweep<3>, traverse_pairs<3>},
    .mesh = {traverse_mesh_box, traverse_mesh_ray, mesh_ray_hits_any, traverse_mesh_sweep},
    .triangles = {measure_triangles, cull_triangles<CapsuleCuller>,
                  culls_solids ? cull_triangles<SolidCuller, FloatSolidSweep> : nullptr},
    .build = {build::measure, build::split},
};
