// Text for messages and tables.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <surefoot/math.hpp>

#include "io/text.hpp"

namespace surefoot::app {

using io::either_of;
using io::in_quotes;
using io::printable;

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

/// "1 tick" or "1,200 ticks".
std::string counted(std::uint64_t number, std::string_view noun);

/// "1.5,0,-2.25": rounded to a thousandth, in the form that options accept.
std::string point_text(Vec3 point);

/// A line of a report: the label, and the value made printable.
std::string table_row(std::string_view label, std::string_view value);

}  // namespace surefoot::app
