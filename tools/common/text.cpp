#include "common/text.hpp"

#include <cmath>

#include <fmt/core.h>

namespace surefoot::app {

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string point_text(Vec3 point) {
  // Adding zero turns -0 into 0.
  const auto rounded = [](double number) { return std::round(number * 1000) / 1000 + 0.0; };
  return fmt::format("{},{},{}", rounded(point.x), rounded(point.y), rounded(point.z));
}

std::string table_row(std::string_view label, std::string_view value) {
  return fmt::format("{:<13}{}\n", label, printable(value));
}

}  // namespace surefoot::app
