#include "base/float_env.hpp"

#include <cfloat>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Surefoot's own files must be compiled with -fno-fast-math -ffp-contract=off"
#endif
static_assert(FLT_EVAL_METHOD == 0, "x87 arithmetic gives other bits: use -msse2 -mfpmath=sse");

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(__EMSCRIPTEN__)
#include <xmmintrin.h>

namespace surefoot::detail {

// In MXCSR: flush to zero, the rounding mode, and denormals are zero.
constexpr std::uint32_t mode_bits = 0x8000 | 0x6000 | 0x40;

std::uint32_t float_mode() { return _mm_getcsr() & mode_bits; }
void set_float_mode(std::uint32_t mode) { _mm_setcsr((_mm_getcsr() & ~mode_bits) | mode); }

}  // namespace surefoot::detail

#elif defined(__aarch64__) && defined(__GNUC__)

namespace surefoot::detail {
namespace {

// In FPCR: flush to zero, the rounding mode, alternate handling, and flush inputs to zero.
constexpr std::uint32_t mode_bits = 1U << 24 | 3U << 22 | 1U << 1 | 1U;

std::uint64_t control_register() {
  std::uint64_t all = 0;
  asm volatile("mrs %0, fpcr" : "=r"(all));
  return all;
}

}  // namespace

std::uint32_t float_mode() { return static_cast<std::uint32_t>(control_register()) & mode_bits; }

void set_float_mode(std::uint32_t mode) {
  asm volatile("msr fpcr, %0" : : "r"((control_register() & ~std::uint64_t{mode_bits}) | mode));
}

}  // namespace surefoot::detail

#else

// WebAssembly has no modes. On any other processor, the caller must keep the default.
namespace surefoot::detail {

std::uint32_t float_mode() { return 0; }
void set_float_mode(std::uint32_t /*mode*/) {}

}  // namespace surefoot::detail

#endif
