/// What a game may replace or choose: memory, threads and the instruction set. All have defaults.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <surefoot/callback.hpp>
#include <surefoot/result.hpp>

namespace surefoot {

/// Determinism: builds that share this number give bit-identical results on every machine, with any
/// instruction set and any number of threads. Lockstep multiplayer and replays should compare it.
inline constexpr std::uint32_t simulation_version = 5;

/// Where the core's memory comes from. Both functions may be called from any thread.
struct Allocator {
  /// Returns null when there is no memory left, which is fatal.
  Callback<void*(std::size_t size, std::size_t alignment)> allocate = {};
  /// Is given the size and the alignment that `allocate` was.
  Callback<void(void* memory, std::size_t size, std::size_t alignment)> release = {};
};

/// Replaces the allocator; `{}` brings the default back. Fails while the core holds memory.
Status set_allocator(const Allocator& allocator);

/// Replaces what is done before aborting, when memory runs out or a failed result is read.
/// The default, which null brings back, prints the message to standard error.
void set_fatal_handler(void (*handler)(const char* message));

/// The instruction sets that there are kernels for. All give the same bits.
enum class Simd : std::uint8_t { scalar, sse2, avx2, neon, wasm };

/// All of them, whether or not this machine has them.
inline constexpr Simd all_simd[] = {Simd::scalar, Simd::sse2, Simd::avx2, Simd::neon, Simd::wasm};

/// The set in use: the widest that the processor has, unless `set_simd` chose another.
Simd simd();

/// Chooses the set for the whole program. Fails, and not logged, if this machine lacks it.
Status set_simd(Simd set);

/// "scalar", "sse2", "avx2", "neon" or "wasm".
const char* simd_name(Simd set);

/// The set that `simd_name` spells this way.
Result<Simd> simd_from_name(std::string_view name);

/// One of the jobs of a batch.
using Job = Callback<void(std::size_t index)>;

/// Runs a batch: calls `job` once for each index below `count`, in any order and on any threads,
/// and returns when all are done. An empty executor runs them on the caller's thread.
using Executor = Callback<void(std::size_t count, const Job& job)>;

/// An executor for games that have no job system of their own.
class ThreadPool {
 public:
  static constexpr unsigned max_threads = 1024;

  /// `threads` counts the caller, which works too; 0 means one for each core.
  explicit ThreadPool(unsigned threads = 0);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  /// How many threads work on a batch.
  unsigned threads() const;

  /// Valid while the pool lives. A batch that finds the pool busy runs on its caller's thread.
  operator Executor() const;

 private:
  struct Workers;
  Workers* workers_;
};

}  // namespace surefoot
