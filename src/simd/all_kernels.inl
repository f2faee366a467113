// Every kernel, written once. Each instruction set's file includes this in its own namespace,
// after it has defined Lanes and Mask.

// The lowest set bit's position; `lanes` is not zero.
int first_lane(unsigned lanes) {
#ifdef _MSC_VER
  unsigned long index = 0;
  _BitScanForward(&index, lanes);
  return static_cast<int>(index);
#else
  return __builtin_ctz(lanes);
#endif
}

#ifdef SUREFOOT_IN_AVX2
#include "simd/baked_kernels_avx2.inl"
#else
#include "simd/baked_kernels.inl"
#endif

#include "simd/build_kernels.inl"
#include "simd/crowd_kernels.inl"
#include "simd/tree_kernels.inl"
// These build on the tree kernels.
#include "simd/pair_kernels.inl"
#include "simd/triangle_kernels.inl"
// And these on the triangle kernels.
#include "simd/mesh_kernels.inl"
#include "simd/ray_kernels.inl"

constexpr MeshKernels mesh_kernels = {walk_mesh_box, walk_mesh_ray, mesh_stops_ray,
                                      walk_mesh_sweep};
constexpr BakedKernels baked_kernels = {fold_words, copy_vertices, leaf_spots_in_doubt, round_leaf};

constexpr Kernels all_kernels = {
    .tree2 = tree_kernels<2>,
    .tree3 = tree_kernels<3>,
    .mesh = &mesh_kernels,
    .baked = &baked_kernels,
    .walk_pairs2 = walk_pairs<2>,
    .walk_pairs3 = walk_pairs<3>,
    .triangles = {measure_triangles, screen_triangles},
    .build = {build::measure, build::split},
    .crowd = {crowd::survey, crowd::find_entries, crowd::sum_up, crowd::show_units,
              crowd::plan_moves, crowd::find_tiles, crowd::add_moves},
};
