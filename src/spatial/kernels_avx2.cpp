#include "base/scratch.hpp"
#include "spatial/kernels.hpp"

#ifdef SUREFOOT_X86
#define SUREFOOT_KERNELS "spatial/kernels.inl"
#include "simd/compile_avx2.inl"

constinit const surefoot::detail::SpatialKernels surefoot::detail::spatial_kernels_avx2 =
    avx2::table;
#endif
