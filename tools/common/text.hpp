// Text for messages and tables.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <surefoot/math.hpp>

namespace surefoot::app {

/// The text with control characters, direction overrides and broken UTF-8 written as `\xNN`, so
/// that a name from a file cannot steer a terminal.
std::string printable(std::string_view text);

/// `printable`, in double quotes and cut short if it is long.
std::string in_quotes(std::string_view text);

/// "a, b or c".
std::string either_of(std::span<const std::string_view> words);

/// The word that `typed` looks like a slip for, or nothing.
std::string_view nearest_word(std::string_view typed, std::span<const std::string_view> words);

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

/// "1 tick" or "1,200 ticks".
std::string counted(std::uint64_t number, std::string_view noun);

/// "1.5,0,-2.25": to a thousandth, as an option takes a point.
std::string point_text(Vec3 point);

/// A line of a report: the label, and the value made printable.
std::string table_row(std::string_view label, std::string_view value);

}  // namespace surefoot::app
