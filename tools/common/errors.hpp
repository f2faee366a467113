// How the programs fail. `main` prints the message and picks the exit code.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <surefoot/load_error.hpp>
#include <surefoot/result.hpp>

#include "io/error.hpp"

namespace surefoot::app {

/// A file cannot be read, understood or written: exit code 1.
using io::InputError;

/// The command line is wrong: exit code 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws if the engine returned an error. `place` starts the message.
inline void require(const Status& status, std::string_view place) {
  if (!status) throw InputError(std::string(place) + ": " + status.error().message);
}

/// Returns the value, or throws the engine's error. `place` starts the message.
template <class T>
T require(Result<T> result, std::string_view place) {
  if (!result) require(Status(result.error()), place);
  return std::move(result).value();
}

/// Returns what a loader read, or throws its error.
template <class T>
T require(Loaded<T> loaded) {
  if (!loaded) throw InputError(loaded.error().message);
  return std::move(loaded).value();
}

}  // namespace surefoot::app
