// The instruction sets that this build has kernels for.
#pragma once

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(__EMSCRIPTEN__)
#define SUREFOOT_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SUREFOOT_NEON 1
#elif defined(__wasm_simd128__)
#define SUREFOOT_WASM 1
#endif

// SUREFOOT_INLINE forces inlining, for functions whose lanes must stay in the caller's registers.
#ifdef _MSC_VER
#include <intrin.h>
#define SUREFOOT_INLINE __forceinline
#else
#define SUREFOOT_INLINE [[gnu::always_inline]] inline
#endif

namespace surefoot::detail {

// Kernels always work on eight floats at a time, whatever the hardware has, so that sums come in
// one order everywhere.
inline constexpr int lane_count = 8;

// What the gathering loads return, for the `Lanes` of any instruction set.
template <class Lanes>
struct TwoRows {
  Lanes x, y;
};
template <class Lanes>
struct FourRows {
  Lanes row[4];
};

// The WebAssembly module must be small, so it leaves out optimisations that take much code.
#ifdef __wasm__
inline constexpr bool has_large_optimisations = false;
#else
inline constexpr bool has_large_optimisations = true;
#endif

// A build that must be small, and has another instruction set, may leave the scalar kernels out.
#ifdef SUREFOOT_NO_SCALAR
inline constexpr bool has_scalar_kernels = false;
#else
inline constexpr bool has_scalar_kernels = true;
#endif

}  // namespace surefoot::detail
