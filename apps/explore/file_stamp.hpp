// Tells whether a level has been saved again.
#pragma once

#include <filesystem>
#include <string>

namespace surefoot::app::explore {

/// Sizes and times that change whenever a level's file does, or a buffer, tileset or template
/// beside it.
std::string file_stamp(const std::filesystem::path& file);

}  // namespace surefoot::app::explore
