// What `surefoot info` says of an LDtk project, before the rules that all maps have.
#pragma once

#include <string>

#include <surefoot/level2.hpp>

#include "common/json_writer.hpp"

namespace surefoot::app {

void add_ldtk_json(JsonObject& json, const Level2& map);
std::string ldtk_text(const Level2& map);

}  // namespace surefoot::app
