#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <surefoot/runtime.hpp>

#include "base/memory.hpp"

namespace surefoot {

struct ThreadPool::Workers {
  void serve() {
    std::unique_lock lock(mutex);
    for (std::uint64_t served = 0;; served = batch) {
      wake.wait(lock, [&] { return closing || (job != nullptr && batch != served); });
      if (closing) return;
      ++helping;
      lock.unlock();
      take_jobs();
      lock.lock();
      if (--helping == 0) done.notify_one();
    }
  }

  void take_jobs() {
    for (std::size_t i = next++; i < count; i = next++) (*job)(i);
  }

  void run(std::size_t job_count, const Job& new_job) {
    if (busy.exchange(true)) {
      for (std::size_t i = 0; i < job_count; ++i) new_job(i);
      return;
    }
    std::unique_lock lock(mutex);
    job = &new_job;
    count = job_count;
    next = 0;
    ++batch;
    lock.unlock();
    wake.notify_all();
    take_jobs();
    lock.lock();
    done.wait(lock, [&] { return helping == 0; });
    job = nullptr;  // A worker that wakes late finds nothing to join.
    busy = false;
  }

  detail::Array<std::thread> threads;
  std::mutex mutex;
  std::condition_variable wake, done;
  const Job* job = nullptr;
  std::size_t count = 0;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> busy = false;
  std::uint64_t batch = 0;
  unsigned helping = 0;
  bool closing = false;
};

ThreadPool::ThreadPool(unsigned threads) : workers_(detail::create<Workers>()) {
  if (threads == 0) threads = std::thread::hardware_concurrency();
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  threads = 1;  // Without -pthread, starting a thread aborts.
#endif
  for (unsigned i = 1; i < std::min(threads, max_threads); ++i) {
    workers_->threads.emplace_back([workers = workers_] { workers->serve(); });
  }
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(workers_->mutex);
    workers_->closing = true;
  }
  workers_->wake.notify_all();
  for (std::thread& thread : workers_->threads) thread.join();
  detail::destroy(workers_);
}

unsigned ThreadPool::threads() const { return static_cast<unsigned>(workers_->threads.size()) + 1; }

ThreadPool::operator Executor() const {
  if (workers_->threads.empty()) return {};
  return [workers = workers_](std::size_t count, const Job& job) { workers->run(count, job); };
}

}  // namespace surefoot
