// Each part builds on those before it.
// clang-format off
#include "spatial/bvh_build.inl"
#include "spatial/bvh_traversal.inl"
#include "spatial/bvh_pairs.inl"
#include "spatial/triangle_culling.inl"
#include "spatial/solid_culling.inl"
#include "spatial/separating_planes.inl"
#include "spatial/mesh_traversal.inl"
#include "spatial/mesh_contacts.inl"
#include "spatial/mesh_raycast.inl"
#include "spatial/mesh_ray_waves.inl"
// clang-format on

template <int D>
constexpr BvhKernels<D> bvh_table = {traverse_box<D>, traverse_sweep<D>, traverse_pairs<D>,
                                     has_large_optimisations ? list_along_ray<D> : nullptr};

template <class Culler>
constexpr ColliderKernels collider_table = {cull_triangles<Culler>, is_separated<Culler>,
                                            separate<Culler>};

constexpr SpatialKernels table = {
    .bvh2 = bvh_table<2>,
    .bvh3 = bvh_table<3>,
    .mesh = {traverse_mesh_box, traverse_mesh_ray, mesh_ray_hits_any, traverse_mesh_sweep,
             has_large_optimisations ? traverse_mesh_contacts : traverse_mesh_sweep},
    .triangles = {measure_triangles, collider_table<CapsuleCuller>,
                  has_large_optimisations ? collider_table<SolidCuller> : ColliderKernels{}},
    .build = {build::measure, build::split},
    .waves =
        has_large_optimisations ? WaveKernels{trace_wave<false>, trace_wave<true>} : WaveKernels{},
};
