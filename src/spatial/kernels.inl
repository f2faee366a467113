// Each part builds on those before it.
// clang-format off
#include "spatial/bvh_build.inl"
#include "spatial/bvh_traversal.inl"
#include "spatial/bvh_pairs.inl"
#include "spatial/triangle_culling.inl"
#include "spatial/mesh_traversal.inl"
#include "spatial/mesh_raycast.inl"
// clang-format on

constexpr SpatialKernels table = {
    .bvh2 = {walk_box<2>, walk_sweep<2>, walk_pairs<2>},
    .bvh3 = {walk_box<3>, walk_sweep<3>, walk_pairs<3>},
    .mesh = {walk_mesh_box, walk_mesh_ray, mesh_stops_ray, walk_mesh_sweep},
    .triangles = {measure_triangles, cull_triangles},
    .build = {build::measure, build::split},
};
