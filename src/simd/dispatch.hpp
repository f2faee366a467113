// Chooses the instruction set at run time.
#pragma once

#include <atomic>

#include <surefoot/runtime.hpp>

namespace surefoot::detail {

// A `Simd`, or negative until the first kernel is called.
extern constinit std::atomic<int> chosen_simd;

// Chooses the widest set that the processor has, unless another thread has just chosen.
Simd choose_widest_simd();

inline Simd active_simd() {
  const int chosen = chosen_simd.load(std::memory_order_relaxed);
  return chosen >= 0 ? static_cast<Simd>(chosen) : choose_widest_simd();
}

}  // namespace surefoot::detail
