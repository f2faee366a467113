#ifdef SUREFOOT_IN_AVX2
#include "baked/open_mesh_avx2.inl"
#else
#include "baked/open_mesh.inl"
#endif

constexpr BakedKernels table = {fold_words, copy_vertices, mismatched_triangles, quantize_leaf};
