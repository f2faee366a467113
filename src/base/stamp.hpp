#pragma once

#include <atomic>
#include <cstdint>

namespace surefoot::detail {

// A version stamp that is unique in the process, and never 0. Data gets a new stamp when it changes
// and keeps it when it is copied, so equal stamps mean equal data. No result depends on a stamp's
// value.
inline std::uint64_t new_stamp() {
  static constinit std::atomic<std::uint64_t> last = 0;
  return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

}  // namespace surefoot::detail
