// Brush maps of the Quake family.
#include "helpers/levels.hpp"

namespace surefoot::fuzz {

Verdict fuzz_brushes(std::string_view input) {
  return try_level(write_input("level.map", input), input.size());
}

}  // namespace surefoot::fuzz
