// Error handling for file readers. They throw `InputError`, and each level of the reader adds its
// place to the message.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include <surefoot/result.hpp>

namespace surefoot::io {

// A file cannot be read, understood or written.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw InputError(fmt::format(format, std::forward<Args>(args)...));
}

// Runs `work`. If that fails, "`place`: " is put in front of the error's message.
template <class Work>
decltype(auto) with_context(std::string_view place, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    fail("{}: {}", place, error.what());
  }
}

// Counts uses of a limited resource. Call `spend` before the memory or the time is used.
class Budget {
 public:
  Budget(std::uint64_t limit, const char* what) : limit_(limit), what_(what) {}

  void spend(std::uint64_t amount) {
    if (amount > limit_ - spent_) fail("more {} than the limit of {}", what_, limit_);
    spent_ += amount;
  }

 private:
  std::uint64_t limit_, spent_ = 0;
  const char* what_;
};

// The value that a call to the core returned. Its error is thrown.
template <class T>
T value_or_fail(Result<T> result) {
  if (!result) fail("{}", result.error().message);
  return *std::move(result);
}

}  // namespace surefoot::io
