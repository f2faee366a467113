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

/// Throws the engine's refusal, if it is one. `place` names what was refused.
inline void require(const Status& status, std::string_view place) {
  if (!status) throw InputError(std::string(place) + ": " + status.error().message);
}

/// The value, or the engine's refusal thrown. `place` names what was refused.
template <class T>
T require(Result<T> result, std::string_view place) {
  if (!result) require(Status(result.error()), place);
  return std::move(result).value();
}

/// What a loader read, or its message thrown.
template <class T>
T require(Loaded<T> loaded) {
  if (!loaded) throw InputError(loaded.error().message);
  return std::move(loaded).value();
}

}  // namespace surefoot::app
