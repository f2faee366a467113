// Compiles a subsystem's kernels for AVX2; see compile_baseline.inl.
//
// Kernels must have internal linkage, and call no inline function that other files share. Otherwise
// the linker could keep the AVX2 copy of that function, and crash a machine without AVX2.
#include <immintrin.h>

#include <cstdint>
#include <cstring>

#define SUREFOOT_IN_AVX2

namespace surefoot::detail {
namespace {
namespace avx2 {
#include "simd/lanes_avx2.inl"

#include SUREFOOT_KERNELS
}  // namespace avx2
}  // namespace
}  // namespace surefoot::detail
