// How many seeds a property test tries.
#pragma once

#include <cstdlib>

namespace surefoot::test {

// SUREFOOT_SEEDS makes a longer run.
inline int seed_count(int usual) {
  const char* wanted = std::getenv("SUREFOOT_SEEDS");
  return wanted != nullptr ? std::atoi(wanted) : usual;
}

}  // namespace surefoot::test
