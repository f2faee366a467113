// Tiled's maps, in XML and JSON, with their tilesets and templates.
#include "helpers/levels.hpp"

namespace surefoot::fuzz {

Verdict fuzz_tiled(std::string_view input) {
  return try_map(write_inputs("map.tmx", input), input.size());
}

}  // namespace surefoot::fuzz
