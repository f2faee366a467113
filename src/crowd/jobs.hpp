// Cuts a run of units into jobs for an executor.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/parallel.hpp"

namespace surefoot::detail {

// Units in a job: enough that handing it to a thread costs little beside them.
inline constexpr std::uint32_t units_per_job = 512;

// Calls `work(first, last)` for runs of at most `units_per_job`, a multiple of eight apart.
template <class Work>
void in_jobs(const Executor& executor, std::size_t begin, std::size_t end, const Work& work) {
  parallel_for(executor, (end - begin + units_per_job - 1) / units_per_job, 1,
               [&](std::size_t job) {
                 const std::size_t first = begin + job * units_per_job;
                 work(static_cast<std::uint32_t>(first),
                      static_cast<std::uint32_t>(std::min(first + units_per_job, end)));
               });
}

// A run in a few equal parts, for work that has a result for each. Without threads it is one.
class Parts {
 public:
  static constexpr std::uint32_t most = 32;

  Parts(const Executor& executor, std::uint32_t begin, std::uint32_t end)
      : executor_(executor),
        begin_(begin),
        size_(end - begin),
        count_(executor ? std::clamp(size_ / units_per_job & ~1U, 1U, most) : 1) {}

  std::uint32_t count() const { return count_; }
  // For `count`, the end of the run.
  std::uint32_t begin(std::uint32_t part) const {
    return begin_ + static_cast<std::uint32_t>(std::uint64_t{size_} * part / count_);
  }

  template <class Work>
  void each(const Work& work) const {
    parallel_for(executor_, count_, 1,
                 [&](std::size_t part) { work(static_cast<std::uint32_t>(part)); });
  }

 private:
  const Executor& executor_;
  std::uint32_t begin_, size_, count_;
};

}  // namespace surefoot::detail
