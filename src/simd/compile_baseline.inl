// Compiles a subsystem's kernels for every instruction set that needs no compiler flag.
//
// A kernel is written once, against `Lanes`. A subsystem lists its kernels in a `table` of function
// pointers at the end of its kernels.inl. Its kernels.cpp names that file as SUREFOOT_KERNELS and
// includes this one, which compiles it once for each `Lanes`. Its kernels_avx2.cpp does the same
// with compile_avx2.inl. SUREFOOT_ACTIVE_TABLE then picks the table for the set in use.
#include <cmath>
#include <cstdint>
#include <cstring>

#include "simd/dispatch.hpp"
#include "simd/targets.hpp"

#ifdef SUREFOOT_X86
#include <emmintrin.h>
#elif defined(SUREFOOT_NEON)
#include <arm_neon.h>
#elif defined(SUREFOOT_WASM)
#include <wasm_simd128.h>
#endif

namespace surefoot::detail {
namespace {

namespace scalar {
#include "simd/lanes_scalar.inl"

#include SUREFOOT_KERNELS
}  // namespace scalar

#if defined(SUREFOOT_X86) || defined(SUREFOOT_NEON) || defined(SUREFOOT_WASM)
namespace simd128 {
#ifdef SUREFOOT_X86
#include "simd/lanes_sse2.inl"
#elif defined(SUREFOOT_NEON)
#include "simd/lanes_neon.inl"
#else
#include "simd/lanes_wasm.inl"
#endif

#include SUREFOOT_KERNELS
}  // namespace simd128
#else
namespace simd128 = scalar;
#endif

const auto& baseline_table() {
  if constexpr (has_scalar_kernels) {
    if (active_simd() == Simd::scalar) return scalar::table;
  }
  return simd128::table;
}

}  // namespace
}  // namespace surefoot::detail

#ifdef SUREFOOT_X86
#define SUREFOOT_ACTIVE_TABLE(avx2_table) \
  (active_simd() == Simd::avx2 ? (avx2_table) : baseline_table())
#else
#define SUREFOOT_ACTIVE_TABLE(avx2_table) baseline_table()
#endif
