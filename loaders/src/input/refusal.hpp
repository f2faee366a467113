// How readers give up. They throw a `Refusal`; each public call turns it into a `LoadError`.
#pragma once

#include <filesystem>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include <surefoot/load_error.hpp>

namespace surefoot::loaders {

// The place and the cause, without the file's name.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw Refusal(fmt::format(format, std::forward<Args>(args)...));
}

// Keeps text on one line and in UTF-8, and keeps a terminal from obeying it.
std::string printable(std::string_view text);

// Runs `work`, and puts `place` before the cause if it refuses.
template <class Work>
decltype(auto) within(std::string_view place, Work work) {
  try {
    return work();
  } catch (const Refusal& refusal) {
    refuse("{}: {}", place, refusal.what());
  }
}

// Counts something toward its limit, before the memory or the time is taken.
class Allowance {
 public:
  Allowance(std::uint64_t limit, const char* what) : limit_(limit), what_(what) {}

  void spend(std::uint64_t amount) {
    if (amount > limit_ - spent_) refuse("more {} than the limit of {}", what_, limit_);
    spent_ += amount;
  }

 private:
  std::uint64_t limit_, spent_ = 0;
  const char* what_;
};

// The value of a call to the core, whose error becomes a refusal.
template <class T>
T accepted(Result<T> result) {
  if (!result) refuse("{}", result.error().message);
  return *std::move(result);
}

// A file's own text for a message: in quotes, cut short, and with control characters spelled out.
std::string excerpt(std::string_view text);

LoadError error_in(const std::filesystem::path& file, std::string_view cause);

// Runs `read` so that no exception gets past.
template <class T, class Read>
Loaded<T> guarded(const std::filesystem::path& file, Read read) {
  try {
    return read();
  } catch (const std::bad_alloc&) {
    return error_in(file, "there is not enough memory to read it");
  } catch (const std::exception& exception) {
    return error_in(file, exception.what());
  }
}

}  // namespace surefoot::loaders
