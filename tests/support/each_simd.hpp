#pragma once

#include <gtest/gtest.h>

#include <surefoot/runtime.hpp>

namespace surefoot::test {

// Calls `body` once under each instruction set that this machine has.
template <class Body>
void for_each_simd(const Body& body) {
  const Simd before = simd();
  for (const Simd set : all_simd) {
    if (!set_simd(set)) continue;
    SCOPED_TRACE(simd_name(set));
    body();
  }
  set_simd(before);
}

}  // namespace surefoot::test
