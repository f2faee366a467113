#include "baked/kernels.hpp"

#ifdef SUREFOOT_X86
#define SUREFOOT_KERNELS "baked/kernels.inl"
#include "simd/compile_avx2.inl"

constinit const surefoot::detail::BakedKernels surefoot::detail::baked_kernels_avx2 = avx2::table;
#endif
