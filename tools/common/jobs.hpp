#pragma once

#include <cstddef>

#include <surefoot/runtime.hpp>

namespace surefoot::app {

/// Runs the jobs from 0 up to `count`, on this thread if the executor is empty.
inline void run_jobs(const Executor& executor, std::size_t count, const Job& job) {
  if (executor) return executor(count, job);
  for (std::size_t i = 0; i < count; ++i) job(i);
}

}  // namespace surefoot::app
