/// How loaders report failure.
#pragma once

#include <string>

#include <surefoot/result.hpp>

namespace surefoot {

/// Why a file could not be read.
struct LoadError {
  /// The file, the place in it and the cause: "hall.obj: line 12: a face needs three vertices".
  std::string message;
};

/// What was read, or why it was not.
template <class T>
using Loaded = Result<T, LoadError>;

}  // namespace surefoot
