#pragma once

#include <atomic>
#include <cstdint>

namespace surefoot::detail {

// A number that the process has not had before, and never 0. Data gets a new one when it changes
// and keeps it when it is copied, so equal stamps spare a comparison. No result depends on one.
inline std::uint64_t new_stamp() {
  static constinit std::atomic<std::uint64_t> last = 0;
  return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

}  // namespace surefoot::detail
