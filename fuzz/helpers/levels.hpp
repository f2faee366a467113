// Loads a file and exercises everything in the result. The load options are derived from the
// input's length, so that each input remains an ordinary file that the command line can read.
#pragma once

#include "harness.hpp"

namespace surefoot::fuzz {

Verdict try_level(const std::filesystem::path& file, std::size_t length);
Verdict try_map(const std::filesystem::path& file, std::size_t length);

}  // namespace surefoot::fuzz
