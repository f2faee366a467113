// Parses JSON under the limits of size and nesting.
#pragma once

#include <memory>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace surefoot::loaders {

// Empties a value without taking memory. Its destructor takes some, and ends the program if there
// is none.
void dismantle(nlohmann::json& value) noexcept;

// Comments are allowed. Refusals give the line and column.
std::shared_ptr<nlohmann::json> parse_json(std::string_view text);

// The same for text whose size and nesting have been checked.
std::shared_ptr<nlohmann::json> build_json(std::string_view text);

// Words the parser's complaint, made after it had read so many bytes.
[[noreturn]] void refuse_json(std::string_view text, std::size_t read, std::string_view message);

}  // namespace surefoot::loaders
