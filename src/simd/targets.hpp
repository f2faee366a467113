// The instruction sets that this build has kernels for.
#pragma once

#include "simd/kernels.hpp"

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(__EMSCRIPTEN__)
#define SUREFOOT_X86 1
#endif

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace surefoot::detail {

extern const Kernels scalar_kernels;
#ifdef SUREFOOT_X86
extern const Kernels sse2_kernels;
extern const Kernels avx2_kernels;
#endif

}  // namespace surefoot::detail
