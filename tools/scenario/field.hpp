// The key and the valid values of one character setting or input in a scenario file.
#pragma once

#include <concepts>
#include <string_view>
#include <type_traits>
#include <vector>

namespace surefoot::app {

struct Field {
  std::string_view key;
  /// The range of a number, or of each coordinate.
  double low = 0, high = 0;
  bool excludes_low = false;
  /// For an enum, the names of its enumerators in order of value.
  std::vector<std::string_view> words = {};
};

/// `T` is one of `Plain`, const or not.
template <class T, class... Plain>
concept SameAs = (std::same_as<std::remove_const_t<T>, Plain> || ...);

}  // namespace surefoot::app
