#include "simd/dispatch.hpp"

#include <atomic>

#include <surefoot/log.hpp>
#include <surefoot/runtime.hpp>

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

// Null if this machine cannot run the set.
const detail::Kernels* kernels_for(Simd set) {
#ifdef SUREFOOT_X86
  if (set == Simd::avx2 && has_avx2()) return &detail::avx2_kernels;
  if (set == Simd::sse2) return &detail::sse2_kernels;
#elif defined(SUREFOOT_NEON)
  if (set == Simd::neon) return &detail::neon_kernels;
#elif defined(SUREFOOT_WASM)
  if (set == Simd::wasm) return &detail::wasm_kernels;
#endif
#ifndef SUREFOOT_NO_SCALAR  // For a build that must be small, and has another set.
  if (set == Simd::scalar) return &detail::scalar_kernels;
#endif
  return nullptr;
}

constinit std::atomic<const detail::Kernels*> chosen = nullptr;

const detail::Kernels& choose_widest() {
  for (const Simd set : widest_first) {
    const detail::Kernels* none = nullptr;
    chosen.compare_exchange_strong(none, kernels_for(set));
  }
  return *chosen;
}

}  // namespace

const detail::Kernels& detail::kernels() {
  const Kernels* current = chosen.load(std::memory_order_relaxed);
  return current != nullptr ? *current : choose_widest();
}

Simd simd() {
  for (const Simd set : widest_first) {
    if (kernels_for(set) == &detail::kernels()) return set;
  }
  return Simd::scalar;
}

Status set_simd(Simd set) {
  const detail::Kernels* kernels = kernels_for(set);
  if (kernels == nullptr) {
    const MutedLog muted;  // Trying a set is the way to learn whether the machine has it.
    return Error{ErrorCode::unsupported, "this machine does not have that instruction set"};
  }
  chosen = kernels;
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
