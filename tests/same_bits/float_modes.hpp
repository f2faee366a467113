// The float modes that a game may have set, by this program's own means.
#pragma once

#include <cstdint>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace surefoot::same_bits {

struct FloatMode {
  const char* name;
  std::uint32_t bits;
};

#if defined(__x86_64__)
inline constexpr FloatMode float_modes[] = {
    {"default floats", 0},          {"flush to zero", 0x8040},     {"round toward zero", 0x6000},
    {"flush results only", 0x8000}, {"flush operands only", 0x40}, {"round up", 0x4000}};
inline std::uint32_t thread_mode() { return _mm_getcsr() & 0xe040; }
inline void set_thread_mode(std::uint32_t bits) { _mm_setcsr((_mm_getcsr() & ~0xe040U) | bits); }
#elif defined(__aarch64__)
inline constexpr FloatMode float_modes[] = {
    {"default floats", 0}, {"flush to zero", 1U << 24}, {"round toward zero", 3U << 22}};
inline std::uint32_t thread_mode() {
  std::uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return static_cast<std::uint32_t>(bits);
}
inline void set_thread_mode(std::uint32_t bits) {
  asm volatile("msr fpcr, %0" : : "r"(std::uint64_t{bits}));
}
#else
inline constexpr FloatMode float_modes[] = {{"default floats", 0}};
inline std::uint32_t thread_mode() { return 0; }
inline void set_thread_mode(std::uint32_t /*bits*/) {}
#endif

}  // namespace surefoot::same_bits
