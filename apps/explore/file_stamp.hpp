// Tells whether a level has been saved again.
#pragma once

#include <filesystem>
#include <string>

namespace surefoot::app::explore {

/// Changes whenever a level's file does, or a buffer, tileset or template in its folder.
std::string file_stamp(const std::filesystem::path& file);

}  // namespace surefoot::app::explore
