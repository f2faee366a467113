// GLB, or glTF with the files of its buffers.
#include "helpers/levels.hpp"

namespace surefoot::fuzz {

Verdict fuzz_gltf(std::string_view input) {
  return try_level(write_inputs("level.gltf", input), input.size());
}

}  // namespace surefoot::fuzz
