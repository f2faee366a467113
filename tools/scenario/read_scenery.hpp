// The level and the tiles of a scenario file.
#pragma once

#include <filesystem>
#include <vector>

#include <surefoot/shape.hpp>

#include "common/json_reader.hpp"

namespace surefoot::app {

/// The shapes of a scenario's `level` and `tiles`. Paths are relative to `folder`.
template <int D>
std::vector<Shape<D>> read_scenery(const JsonValue& scenario, const std::filesystem::path& folder);

template <>
std::vector<Shape2> read_scenery(const JsonValue& scenario, const std::filesystem::path& folder);
template <>
std::vector<Shape3> read_scenery(const JsonValue& scenario, const std::filesystem::path& folder);

}  // namespace surefoot::app
