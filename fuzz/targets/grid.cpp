// Plain grids of characters or numbers, and Moving AI's maps.
#include "helpers/levels.hpp"

namespace surefoot::fuzz {

Verdict fuzz_grid(std::string_view input) {
  return try_map(write_input("map.txt", input), input.size());
}

}  // namespace surefoot::fuzz
