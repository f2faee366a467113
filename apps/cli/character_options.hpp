// The options that describe a character who runs and jumps, for the audit and for navigation.
#pragma once

#include <optional>

#include <surefoot/nav_settings.hpp>

#include "common/arguments.hpp"

namespace surefoot::app {

class CharacterOptions {
 public:
  /// `--radius`, `--height`, `--step`, `--slope`, `--jump`, `--ledge-catch`, `--speed` and
  /// `--gravity`.
  void declare(Arguments& arguments);
  /// Throws `UsageError` for a height that does not suit the radius.
  [[nodiscard]] NavSettings settings() const;

 private:
  NavSettings settings_;
  std::optional<double> speed_, gravity_;
};

}  // namespace surefoot::app
