// Runs long work, such as the audit, while the window stays responsive.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <utility>

#include <surefoot/runtime.hpp>

namespace surefoot::app::explore {

/// Receives the fraction done, and returns false once the work should stop.
using JobProgress = std::function<bool(double fraction)>;

/// The constructor starts the work, and the destructor cancels it.
template <class Value>
class BackgroundJob {
 public:
  /// It may return nothing only if it was told to stop.
  using Work = std::function<std::optional<Value>(const Executor&, const JobProgress&)>;

  explicit BackgroundJob(Work work)
      : result_(std::async(std::launch::async, [this, work = std::move(work)] {
          const ThreadPool pool;
          return work(pool, [this](double fraction) {
            progress_ = fraction;
            return !cancelled_;
          });
        })) {}
  ~BackgroundJob() { cancelled_ = true; }

  /// From 0 to 1.
  [[nodiscard]] double progress() const { return progress_; }
  void wait() const { result_.wait(); }
  /// Returns the result once it is ready; do not call again after that. Rethrows the work's errors.
  std::optional<Value> poll() {
    if (result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    return result_.get();
  }

 private:
  std::atomic<double> progress_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::future<std::optional<Value>> result_;  // Last: its destructor joins the thread.
};

}  // namespace surefoot::app::explore
