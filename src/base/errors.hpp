#pragma once

#include <cstddef>
#include <cstdint>

#include <surefoot/result.hpp>

namespace surefoot::detail {

inline Error invalid(const char* message) { return {ErrorCode::invalid_argument, message}; }

inline Error unequal_lengths() { return invalid("the lists of a batch must be of one length"); }
inline Error bad_size() { return invalid("a radius or a height must be from 0 to 1e12"); }

// The same error, blamed on one element of a list.
inline Error at_index(Error error, std::size_t index) {
  error.index = static_cast<std::uint32_t>(index);
  return error;
}

}  // namespace surefoot::detail
