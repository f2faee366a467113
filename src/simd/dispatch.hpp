#pragma once

#include "simd/kernels.hpp"

namespace surefoot::detail {

// The kernels of the instruction set in use.
const Kernels& kernels();

template <int D>
const TreeKernels<D>& tree_kernels() {
  if constexpr (D == 2) {
    return kernels().tree2;
  } else {
    return kernels().tree3;
  }
}

}  // namespace surefoot::detail
