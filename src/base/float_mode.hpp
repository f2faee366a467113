// Keeps a thread's flush-to-zero, denormals-are-zero and rounding mode out of the results. Every
// public call that computes begins with `const PlainFloats plain;`, and so does every job.
#pragma once

#include <cstdint>

#if defined(__SSE2__) && !defined(__EMSCRIPTEN__)
#include <emmintrin.h>
#endif

namespace surefoot::detail {

// The thread's control bits that change results. All are clear in the IEEE default.
std::uint32_t float_mode();
void set_float_mode(std::uint32_t mode);

inline bool floats_are_plain() {
#if defined(__SSE2__) && !defined(__EMSCRIPTEN__)
  // Reading the control register takes 8 ns on AMD's Zen 3, and one addition shows as much: its
  // first lane has a denormal operand and result, and the next two must round up and down.
  __m128 sum = _mm_setr_ps(0x1p-126F, 1, 1, 0);
  asm volatile("" : "+x"(sum));
  sum = _mm_add_ps(sum, _mm_setr_ps(-0x1p-149F, 0x3p-25F, 0x1p-25F, 0));
  const __m128i exact = _mm_setr_epi32(0x007fffff, 0x3f800001, 0x3f800000, 0);
  return _mm_movemask_epi8(_mm_cmpeq_epi32(_mm_castps_si128(sum), exact)) == 0xffff;
#else
  return float_mode() == 0;
#endif
}

// While it lives, the thread computes in the IEEE default.
class PlainFloats {
 public:
  PlainFloats() {
    if (!floats_are_plain()) [[unlikely]] {
      callers_mode_ = float_mode();
      set_float_mode(0);
    }
  }
  ~PlainFloats() {
    if (callers_mode_ != 0) [[unlikely]] {
      set_float_mode(callers_mode_);
    }
  }
  PlainFloats(const PlainFloats&) = delete;
  PlainFloats& operator=(const PlainFloats&) = delete;

 private:
  std::uint32_t callers_mode_ = 0;
};

}  // namespace surefoot::detail
