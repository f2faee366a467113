// The report of `surefoot info` on a 2D map.
#pragma once

#include <string>

#include <surefoot/level2.hpp>

namespace surefoot::app {

std::string map_json(const Level2& map);
std::string map_text(const Level2& map);

}  // namespace surefoot::app
