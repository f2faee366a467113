// Determinism needs the default floating-point environment: round to nearest, with denormals kept.
// Games and their middleware often change it, so every public call that computes, and every job,
// begins with `const DefaultFloatEnv float_env;`.
#pragma once

#include <cstdint>

#if defined(__SSE2__) && !defined(__EMSCRIPTEN__)
#include <emmintrin.h>
#endif

namespace surefoot::detail {

// The thread's control bits that change results. All are clear in the IEEE default.
std::uint32_t float_mode();
void set_float_mode(std::uint32_t mode);

inline bool is_default_float_env() {
#if defined(__SSE2__) && !defined(__EMSCRIPTEN__)
  // Reading the control register takes 8 ns on AMD's Zen 3. One addition is quicker and shows the
  // same: its first lane has a denormal operand and result, and the next two must round up and
  // down.
  __m128 sum = _mm_setr_ps(0x1p-126F, 1, 1, 0);
  asm volatile("" : "+x"(sum));
  sum = _mm_add_ps(sum, _mm_setr_ps(-0x1p-149F, 0x3p-25F, 0x1p-25F, 0));
  const __m128i exact = _mm_setr_epi32(0x007fffff, 0x3f800001, 0x3f800000, 0);
  return _mm_movemask_epi8(_mm_cmpeq_epi32(_mm_castps_si128(sum), exact)) == 0xffff;
#else
  return float_mode() == 0;
#endif
}

// Puts the thread in the default floating-point environment until the end of the scope.
class DefaultFloatEnv {
 public:
  DefaultFloatEnv() {
    if (!is_default_float_env()) [[unlikely]] {
      callers_mode_ = float_mode();
      set_float_mode(0);
    }
  }
  ~DefaultFloatEnv() {
    if (callers_mode_ != 0) [[unlikely]] {
      set_float_mode(callers_mode_);
    }
  }
  DefaultFloatEnv(const DefaultFloatEnv&) = delete;
  DefaultFloatEnv& operator=(const DefaultFloatEnv&) = delete;

 private:
  std::uint32_t callers_mode_ = 0;
};

// The volatile function pointer keeps the compiler from inlining `compute`.
template <class Compute>
auto compute_out_of_line(Compute compute) {
  using Value = decltype(compute());
  Value (*const volatile unseen)(const Compute&) = [](const Compute& hidden) { return hidden(); };
  const DefaultFloatEnv float_env;
  return unseen(compute);
}

// Returns `compute()` as the default environment gives it, for public calls whose arithmetic is
// inlined. A `DefaultFloatEnv` is not enough there: compilers know nothing of the environment, and
// move inlined arithmetic past the end of its scope.
template <class Compute>
inline auto in_default_float_env(Compute compute) {
  if (!is_default_float_env()) [[unlikely]] {
    return compute_out_of_line(compute);
  }
  return compute();
}

}  // namespace surefoot::detail
