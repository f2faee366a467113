// Wavefront OBJ. Material files are never opened.
#include "helpers/levels.hpp"

namespace surefoot::fuzz {

Verdict fuzz_obj(std::string_view input) {
  return try_level(write_input("level.obj", input), input.size());
}

}  // namespace surefoot::fuzz
