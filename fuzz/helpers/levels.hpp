// Loads a file and uses all that comes of it. The options go by the input's length, which leaves
// each input a plain file that the command line can read too.
#pragma once

#include "frame.hpp"

namespace surefoot::fuzz {

Verdict try_level(const std::filesystem::path& file, std::size_t length);
Verdict try_map(const std::filesystem::path& file, std::size_t length);

}  // namespace surefoot::fuzz
