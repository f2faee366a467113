// How a scenario file spells one setting or input of a character.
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
  /// An enum's enumerators, by their values.
  std::vector<std::string_view> words = {};
};

/// `T` is `Plain`, const or not.
template <class T, class Plain>
concept SameAs = std::same_as<std::remove_const_t<T>, Plain>;

}  // namespace surefoot::app
