/// How calls report failure. Nothing throws.
#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

namespace surefoot {

/// The kinds of failure.
enum class ErrorCode : std::uint8_t {
  none,
  invalid_argument,  ///< NaN, a negative size, an index out of range and the like.
  stale_handle,      ///< The handle is null, or its object has been removed.
  too_large,         ///< Past one of the documented limits.
  unsupported,       ///< This machine, or this pair of shapes, cannot do it.
  blocked,           ///< There is no room for it in the world.
  bad_data,          ///< Stored bytes are damaged, cut short, or of another kind.
  missing_shape,     ///< A stored snapshot names a shape that is not here: another level, say.
};

/// Why a call failed. A failed call changes nothing.
struct Error {
  static constexpr std::uint32_t no_index = 0xffffffff;

  ErrorCode code = ErrorCode::none;
  /// In English. It lives as long as the program.
  const char* message = "";
  /// Where a list was given, the position of the element at fault.
  std::uint32_t index = no_index;
  /// The log callback has had it (see log.hpp), so passing it on does not log it again.
  bool is_logged = false;

  /// True if something went wrong.
  explicit constexpr operator bool() const { return code != ErrorCode::none; }
};

/// Passes `message` to the fatal handler (see runtime.hpp), then aborts.
[[noreturn]] void fatal(const char* message);

namespace detail {

/// Gives an error to the log callback as it enters a result.
Error log_once(Error error);

}  // namespace detail

/// A value, or the reason why there is none.
template <class T, class E = Error>
class Result {
 public:
  Result(const T& value) : value_(value) {}
  Result(T&& value) : value_(std::move(value)) {}
  Result(E error) : error_(std::move(error)) {
    if constexpr (std::is_same_v<E, Error>) {
      if (error_) error_ = detail::log_once(error_);
    }
  }

  /// True on success.
  explicit operator bool() const { return value_.has_value(); }
  const E& error() const { return error_; }

  /// The value. Asking a failed result for it is fatal, with the error's message.
  T& value() & { return check(), *value_; }
  const T& value() const& { return check(), *value_; }
  T value() && { return check(), std::move(*value_); }
  T& operator*() & { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(*this).value(); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

 private:
  void check() const {
    if (!value_) fatal(&error_.message[0]);
  }

  std::optional<T> value_;
  E error_ = {};
};

/// Success, or an error.
class Status {
 public:
  Status() = default;
  Status(Error error) : error_(error ? detail::log_once(error) : error) {}

  /// True on success.
  explicit operator bool() const { return !error_; }
  const Error& error() const { return error_; }

 private:
  Error error_;
};

/// What a query found. It is false on a miss. It is also false if the query was invalid, and then
/// `error()` is true and says why.
template <class T>
class Found : public Result<T> {
 public:
  using Result<T>::Result;
  /// A miss.
  Found() : Result<T>(Error{ErrorCode::none, "the query found nothing"}) {}
};

/// Yes or no. An invalid query gives a no whose `error()` is true and says why.
class Answer {
 public:
  Answer(bool yes) : yes_(yes) {}
  Answer(Error error) : error_(detail::log_once(error)) {}

  /// True for yes.
  explicit operator bool() const { return yes_; }
  const Error& error() const { return error_; }

 private:
  bool yes_ = false;
  Error error_;
};

}  // namespace surefoot
