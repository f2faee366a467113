// The levels that ship with Surefoot, each as the text of its file.
#pragma once

#include <string>

namespace surefoot::levels {

/// Three floors and a roof terrace, joined by straight stairs, a spiral and ramps, on fenced
/// ground.
std::string building();

/// Rough terrain with a temple, broken walls and rubble.
std::string ruins();

/// A grid of characters: two rings of walls with gates and houses, on rocky ground.
std::string fortress();

}  // namespace surefoot::levels
