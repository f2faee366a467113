// The levels that ship with Surefoot, each as the text of its OBJ file.
#pragma once

#include <string>

namespace surefoot::levels {

/// Three floors and a roof terrace, joined by straight stairs, a spiral and ramps, on fenced
/// ground.
std::string building();

/// Rough terrain with a temple, broken walls and rubble.
std::string ruins();

}  // namespace surefoot::levels
