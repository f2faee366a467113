#pragma once

#include <cstddef>

#include <surefoot/runtime.hpp>

#include "base/float_env.hpp"

namespace surefoot::detail {

// Calls `work(i)` for each i below `count`, handing the executor jobs of `grain` items.
template <class Work>
void parallel_for(const Executor& executor, std::size_t count, std::size_t grain,
                  const Work& work) {
  if (!executor || count <= grain) {
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
  executor((count + grain - 1) / grain, [&work, count, grain](std::size_t job) {
    const DefaultFloatEnv float_env;  // The thread may be the game's, with a mode of its own.
    for (std::size_t i = job * grain; i < count && i < (job + 1) * grain; ++i) work(i);
  });
}

}  // namespace surefoot::detail
