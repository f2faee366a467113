// The options that several commands share.
#pragma once

#include <cstdint>

#include <surefoot/level2.hpp>
#include <surefoot/level3.hpp>

#include "common/arguments.hpp"

namespace surefoot::app {

/// `--threads`, and `--simd`, which takes effect as it is read.
void declare_engine_options(Arguments& arguments, std::uint64_t& threads);

/// `--scale`, `--up`, `--skip`, `--ignore-name-hints` and `--ignore-physics`.
void declare_level_options(Arguments& arguments, LevelOptions& options);
/// Whether any of those was given.
bool has_level_options(const LevelOptions& options);

/// `--solid`, `--one-way` and `--passable`.
void declare_map_options(Arguments& arguments, MapOptions& options);
/// Whether any of those was given.
bool has_map_options(const MapOptions& options);

/// `--picture`. The name must end in .png, so that a mistyped command cannot overwrite a level.
void declare_picture_option(Arguments& arguments, std::filesystem::path& file,
                            const std::string& help, const std::string& option = "--picture");

}  // namespace surefoot::app
