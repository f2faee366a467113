// For a public call that does its arithmetic in line. Compilers know nothing of float modes, and
// move such arithmetic past the end of a `PlainFloats`. A call that they cannot see into stays put.
#pragma once

#include "base/float_mode.hpp"

namespace surefoot::detail {

template <class Compute>
auto compute_apart(Compute compute) {
  using Value = decltype(compute());
  Value (*const volatile unseen)(const Compute&) = [](const Compute& hidden) { return hidden(); };
  const PlainFloats plain;
  return unseen(compute);
}

// What `compute` gives in the IEEE default mode.
template <class Compute>
inline auto plainly(Compute compute) {
  if (!floats_are_plain()) [[unlikely]] {
    return compute_apart(compute);
  }
  return compute();
}

}  // namespace surefoot::detail
