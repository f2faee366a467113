// The instruction sets that this build has kernels for.
#pragma once

#include <cstring>

#include "simd/baked_kernels.hpp"
#include "simd/kernels.hpp"
#include "simd/mesh_kernels.hpp"

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(__EMSCRIPTEN__)
#define SUREFOOT_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SUREFOOT_NEON 1
#elif defined(__wasm_simd128__)
#define SUREFOOT_WASM 1
#endif

// SUREFOOT_FLAT marks a function whose lanes must stay in its caller's registers.
#ifdef _MSC_VER
#include <intrin.h>
#define SUREFOOT_FLAT __forceinline
#else
#define SUREFOOT_FLAT [[gnu::always_inline]] inline
#endif

namespace surefoot::detail {

extern const Kernels scalar_kernels;
#ifdef SUREFOOT_X86
extern const Kernels sse2_kernels;
extern const Kernels avx2_kernels;
#elif defined(SUREFOOT_NEON)
extern const Kernels neon_kernels;
#elif defined(SUREFOOT_WASM)
extern const Kernels wasm_kernels;
#endif

}  // namespace surefoot::detail
