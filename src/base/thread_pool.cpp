#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <surefoot/runtime.hpp>

#include "base/memory.hpp"

namespace surefoot {

struct ThreadPool::Workers {
  // Each thread starts on the same range of every batch, whose data its cache still holds. When
  // that is done it steals jobs from the other ranges.
  struct alignas(64) JobRange {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  explicit Workers(unsigned thread_count) : ranges(thread_count) {}

  // Spins briefly before it sleeps, because waking a thread takes longer than many batches do. It
  // does not yield while it spins: on a busy machine that would cost a whole time slice.
  template <class Condition>
  void await(std::condition_variable& signal, const Condition& condition) {
    using Clock = std::chrono::steady_clock;
    for (const auto end = Clock::now() + std::chrono::microseconds(100); Clock::now() < end;) {
      if (condition()) return;
    }
    std::unique_lock lock(mutex);
    signal.wait(lock, condition);
  }

  void notify(std::condition_variable& signal) {
    const std::lock_guard lock(mutex);
    signal.notify_all();
  }

  void serve(std::size_t thread) {
    for (std::uint64_t served = 0;;) {
      await(wake, [&] { return closing || batch != served; });
      if (closing) return;
      served = batch;
      ++active_workers;
      if (open) take_jobs(thread);
      if (--active_workers == 0) notify(done);
    }
  }

  void take_jobs(std::size_t thread) {
    for (std::size_t turn = 0; turn < range_count; ++turn) {
      JobRange& range = ranges[(thread + turn) % range_count];
      for (std::size_t i = range.next++; i < range.end; i = range.next++) (*job)(i);
    }
  }

  void run(std::size_t count, const Job& new_job) {
    if (busy.exchange(true)) {
      for (std::size_t i = 0; i < count; ++i) new_job(i);
      return;
    }
    job = &new_job;
    range_count = std::min(count, ranges.size());
    for (std::size_t i = 0, first = 0; i < range_count; first = ranges[i++].end) {
      ranges[i].next = first;
      ranges[i].end = first + (count - first) / (range_count - i);
    }
    open = true;
    ++batch;
    notify(wake);
    take_jobs(0);
    open = false;  // A worker that comes late finds nothing to join.
    await(done, [&] { return active_workers == 0; });
    busy = false;
  }

  detail::Array<std::thread> threads;
  std::mutex mutex;
  std::condition_variable wake, done;
  // These three are written only while the batch is not open and no worker helps.
  const Job* job = nullptr;
  detail::Array<JobRange> ranges;
  std::size_t range_count = 0;
  std::atomic<std::uint64_t> batch = 0;
  std::atomic<unsigned> active_workers = 0;
  std::atomic<bool> busy = false, open = false, closing = false;
};

ThreadPool::ThreadPool(unsigned threads) {
  if (threads == 0) threads = std::thread::hardware_concurrency();
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  threads = 1;  // Without -pthread, starting a thread aborts.
#endif
  threads = std::clamp(threads, 1U, max_threads);
  workers_ = detail::create<Workers>(threads);
  for (unsigned i = 1; i < threads; ++i) {
    workers_->threads.emplace_back([workers = workers_, i] { workers->serve(i); });
  }
}

ThreadPool::~ThreadPool() {
  workers_->closing = true;
  workers_->notify(workers_->wake);
  for (std::thread& thread : workers_->threads) thread.join();
  detail::destroy(workers_);
}

unsigned ThreadPool::threads() const { return static_cast<unsigned>(workers_->threads.size()) + 1; }

ThreadPool::operator Executor() const {
  if (workers_->threads.empty()) return {};
  return [workers = workers_](std::size_t count, const Job& job) { workers->run(count, job); };
}

}  // namespace surefoot
