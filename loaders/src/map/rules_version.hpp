// The versions of the rules that decide what blocks in a map.
#pragma once

#include <cstdint>

namespace surefoot::loaders {

// A baked map is parsed again on loading, so it records the version that it was baked with, and is
// always read by that version. docs/file-formats.md lists the differences.
enum class RulesVersion : std::uint8_t { v1 = 1, v2 = 2, latest = v2 };

}  // namespace surefoot::loaders
