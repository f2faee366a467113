// LDtk projects, with their level files.
#include "helpers/levels.hpp"

namespace surefoot::fuzz {

Verdict fuzz_ldtk(std::string_view input) {
  return try_map(write_inputs("map.ldtk", input), input.size());
}

}  // namespace surefoot::fuzz
