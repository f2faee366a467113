#include "spatial/kernels.hpp"

#include "base/scratch.hpp"

#define SUREFOOT_KERNELS "spatial/kernels.inl"
#include "simd/compile_baseline.inl"

namespace surefoot::detail {

const SpatialKernels& spatial_kernels() { return SUREFOOT_ACTIVE_TABLE(spatial_kernels_avx2); }

}  // namespace surefoot::detail
