#include "simd/dispatch.hpp"

#include <surefoot/log.hpp>

#include "base/errors.hpp"
#include "simd/targets.hpp"

namespace surefoot {
namespace {

constexpr Simd widest_first[] = {Simd::avx2, Simd::sse2, Simd::neon, Simd::wasm, Simd::scalar};

#ifdef SUREFOOT_X86
bool has_avx2() {
#ifdef _MSC_VER
  int registers[4];
  __cpuid(registers, 1);
  const bool system_saves_avx = (registers[2] & (1 << 27)) != 0 && (_xgetbv(0) & 6) == 6;
  __cpuidex(registers, 7, 0);
  return system_saves_avx && (registers[1] & (1 << 5)) != 0;
#else
  __builtin_cpu_init();  // A game may query from a static constructor.
  return __builtin_cpu_supports("avx2") != 0;
#endif
}
#endif

bool is_supported(Simd set) {
#ifdef SUREFOOT_X86
  if (set == Simd::sse2 || (set == Simd::avx2 && has_avx2())) return true;
#elif defined(SUREFOOT_NEON)
  if (set == Simd::neon) return true;
#elif defined(SUREFOOT_WASM)
  if (set == Simd::wasm) return true;
#endif
  return set == Simd::scalar && detail::has_scalar_kernels;
}

}  // namespace

constinit std::atomic<int> detail::chosen_simd = -1;

Simd detail::choose_widest_simd() {
  for (const Simd set : widest_first) {
    int none = -1;
    if (is_supported(set)) chosen_simd.compare_exchange_strong(none, static_cast<int>(set));
  }
  return static_cast<Simd>(chosen_simd.load());
}

Simd simd() { return detail::active_simd(); }

Status set_simd(Simd set) {
  if (!is_supported(set)) {
    const MutedLog muted;  // Trying a set is the way to learn whether the machine has it.
    return Error{ErrorCode::unsupported, "this machine does not have that instruction set"};
  }
  detail::chosen_simd = static_cast<int>(set);
  return {};
}

const char* simd_name(Simd set) {
  switch (set) {
    case Simd::avx2:
      return "avx2";
    case Simd::sse2:
      return "sse2";
    case Simd::neon:
      return "neon";
    case Simd::wasm:
      return "wasm";
    default:
      return "scalar";
  }
}

Result<Simd> simd_from_name(std::string_view name) {
  for (const Simd set : widest_first) {
    if (name == simd_name(set)) return set;
  }
  return detail::invalid("there are kernels for scalar, sse2, avx2, neon and wasm only");
}

}  // namespace surefoot
