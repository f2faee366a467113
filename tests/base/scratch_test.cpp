// The pool of scratch memory gives each holder a block of its own, and allocates only when it is
// empty.
#include "base/scratch.hpp"

#include <gtest/gtest.h>

#include <array>

#include "support/counted_memory.hpp"

namespace surefoot::detail {
namespace {

TEST(Scratch, GivesSeparateBlocksAndAllocatesOnlyBeyondThePool) {
  const test::CountedMemory memory;
  for (std::size_t round = 1; round <= 2; ++round) {
    std::array<Scratch<std::size_t>, scratch_blocks + 3> held;
    for (std::size_t i = 0; i < held.size(); ++i) held[i].emplace(i);
    for (std::size_t i = 0; i < held.size(); ++i) EXPECT_EQ(*held[i].get(), i);
    EXPECT_EQ(memory.allocations, 3 * round);
  }
}

}  // namespace
}  // namespace surefoot::detail
