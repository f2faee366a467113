// Parses JSON under the limits of size and nesting.
#pragma once

#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace surefoot::loaders {

// Comments are allowed. Refusals give the line and column.
nlohmann::json parse_json(std::string_view text);

// Words the parser's complaint, made after it had read so many bytes.
[[noreturn]] void refuse_json(std::string_view text, std::size_t read, std::string_view message);

}  // namespace surefoot::loaders
