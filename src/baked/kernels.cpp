#include "baked/kernels.hpp"

#define SUREFOOT_KERNELS "baked/kernels.inl"
#include "simd/compile_baseline.inl"

namespace surefoot::detail {

const BakedKernels& baked_kernels() { return SUREFOOT_ACTIVE_TABLE(baked_kernels_avx2); }

}  // namespace surefoot::detail
