// Parses JSON under the limits of size and nesting.
#pragma once

#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace surefoot::loaders {

// Comments are allowed. Refusals give the line and column.
nlohmann::json parse_json(std::string_view text);

}  // namespace surefoot::loaders
