// Counts the program's calls for heap memory, by `malloc` and its kin and so by `operator new` too.
// Include it in just one file of a program.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdlib>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SUREFOOT_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SUREFOOT_SANITIZED
#endif
#endif

namespace surefoot::test {

inline std::atomic<long> heap_calls = 0;
// While it is set, this thread's calls are not counted.
inline thread_local bool heap_is_excused = false;

inline void count_heap_call() {
  if (!heap_is_excused) heap_calls.fetch_add(1, std::memory_order_relaxed);
}

}  // namespace surefoot::test

// NOLINTBEGIN: these names are the C library's and the sanitizers'.
#if defined(SUREFOOT_SANITIZED)

inline constexpr bool heap_calls_are_counted = true;
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*,
                                                                  std::size_t),
                                                         void (*)(const volatile void*));
inline const int heap_hooks = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void*, std::size_t) { surefoot::test::count_heap_call(); },
    [](const volatile void*) {});

#elif defined(__GLIBC__)

inline constexpr bool heap_calls_are_counted = true;
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);

void* malloc(std::size_t size) noexcept {
  surefoot::test::count_heap_call();
  return __libc_malloc(size);
}
void* calloc(std::size_t count, std::size_t size) noexcept {
  surefoot::test::count_heap_call();
  return __libc_calloc(count, size);
}
void* realloc(void* memory, std::size_t size) noexcept {
  surefoot::test::count_heap_call();
  return __libc_realloc(memory, size);
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  surefoot::test::count_heap_call();
  return __libc_memalign(alignment, size);
}
int posix_memalign(void** memory, std::size_t alignment, std::size_t size) noexcept {
  *memory = aligned_alloc(alignment, size);
  return *memory == nullptr;
}
}

#else

inline constexpr bool heap_calls_are_counted = false;

#endif
// NOLINTEND
