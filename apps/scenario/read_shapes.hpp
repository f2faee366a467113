// The geometry of a scenario file.
#pragma once

#include <filesystem>

#include "common/json_reader.hpp"
#include "scenario/scenario.hpp"

namespace surefoot::app {

/// Reads an element of `shapes`.
ScenarioBody read_body(const JsonValue& json);

/// Loads what `level` names. A relative path starts from `folder`.
Shape3 read_level(const JsonValue& json, const std::filesystem::path& folder);

}  // namespace surefoot::app
