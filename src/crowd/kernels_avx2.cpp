#include "crowd/kernels.hpp"

#ifdef SUREFOOT_X86
#define SUREFOOT_KERNELS "crowd/kernels.inl"
#include "simd/compile_avx2.inl"

constinit const surefoot::detail::CrowdKernels surefoot::detail::crowd_kernels_avx2 = avx2::table;
#endif
