#pragma once

#include <cstddef>

#include <surefoot/runtime.hpp>

#include "base/float_env.hpp"
#include "base/function_ref.hpp"

namespace surefoot::detail {

// Calls `work(first, end)` for ranges that make up 0 to `count`: as jobs of `grain` items, or as
// one.
inline void parallel_for_ranges(const Executor& executor, std::size_t count, std::size_t grain,
                                FunctionRef<void(std::size_t, std::size_t)> work) {
  if (!executor || count <= grain) return work(0, count);
  executor((count + grain - 1) / grain, [&work, count, grain](std::size_t job) {
    const DefaultFloatEnv float_env;  // The thread may be the game's, with a mode of its own.
    work(job * grain, count - job * grain < grain ? count : (job + 1) * grain);
  });
}

// Calls `work(i)` for each i below `count`, handing the executor jobs of `grain` items.
template <class Work>
void parallel_for(const Executor& executor, std::size_t count, std::size_t grain,
                  const Work& work) {
  parallel_for_ranges(executor, count, grain, [&work](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) work(i);
  });
}

}  // namespace surefoot::detail
