// The libFuzzer entry point for one target. libFuzzer's own time limits use wall-clock time, which
// is unreliable on a busy machine, so the limits here use CPU time.
#include <sys/time.h>

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <new>

#include "harness.hpp"

namespace surefoot::fuzz {

Target FUZZ_TARGET;

namespace {

constexpr time_t seconds_per_input = 10;

// A small input may describe a huge level that is within the limits. Allocations above
// `scarce_bytes` fail, to keep runs quick. One above `absurd_bytes` is a bug: no valid file needs
// that much.
constexpr std::size_t scarce_bytes = std::size_t{16} << 20, absurd_bytes = std::size_t{4} << 30;
bool in_target = false;

void set_alarm(time_t seconds) {
  const itimerval alarm = {.it_interval = {}, .it_value = {.tv_sec = seconds, .tv_usec = 0}};
  setitimer(ITIMER_PROF, &alarm, nullptr);
}

void stop_when_time_is_up() {
  static const char* const seconds = std::getenv("FUZZ_CPU_SECONDS");
  if (seconds != nullptr && std::clock() / CLOCKS_PER_SEC >= std::atol(seconds))
    std::raise(SIGUSR1);
}

}  // namespace
}  // namespace surefoot::fuzz

void* operator new(std::size_t size) {
  using namespace surefoot::fuzz;
  expect(size < absurd_bytes, "a request for memory that no limit has checked");
  void* const block = in_target && size > scarce_bytes ? nullptr : std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return std::malloc(size); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace surefoot::fuzz;
  std::signal(SIGPROF, [](int) { report("one input takes too long"); });
  set_alarm(seconds_per_input);
  in_target = true;
  FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  in_target = false;
  set_alarm(0);
  stop_when_time_is_up();
  return 0;
}
