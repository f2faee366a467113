#include "crowd/kernels.hpp"

#define SUREFOOT_KERNELS "crowd/kernels.inl"
#include "simd/compile_baseline.inl"

namespace surefoot::detail {

const CrowdKernels& crowd_kernels() { return SUREFOOT_ACTIVE_TABLE(crowd_kernels_avx2); }

}  // namespace surefoot::detail
