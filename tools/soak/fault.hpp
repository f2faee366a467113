// What the soak's judges can find. docs/soak.md defines each fault.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace surefoot::app::soak {

enum class Fault : std::uint8_t {
  not_finite,
  inside,
  escaped,
  shakes,
  tunneled,
  stuck,
  crushed,
  merged,
  blocked,
  held,
  overshoot,
  frame
};

inline constexpr std::array<std::string_view, 12> fault_names = {
    "not_finite", "inside", "escaped", "shakes", "tunneled",  "stuck",
    "crushed",    "merged", "blocked", "held",   "overshoot", "frame"};

inline std::string_view name_of(Fault fault) {
  return fault_names.at(static_cast<std::size_t>(fault));
}

/// The deepest that a move may end in anything, in metres for a human-sized character.
inline constexpr double max_depth = 1e-3;

struct Finding {
  Fault fault = Fault::inside;
  /// Which character, against what, and by how much.
  std::string detail;
};

/// Empty if nothing is wrong.
using Verdict = std::optional<Finding>;

}  // namespace surefoot::app::soak
