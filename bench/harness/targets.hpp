// The performance targets, row by row.
#pragma once

#include <span>
#include <string_view>

#include "harness/bench.hpp"

namespace surefoot::bench {

struct Target {
  /// Prefixes of the comparison's name and of its peer's name.
  std::string_view row, peer;
  /// The minimum of the peer's cost divided by ours; or 0 if the target is `max_cost` instead.
  double ratio = 0;
  /// The row's name in the chart. Empty if it is left out.
  std::string_view title = {};
  double max_cost = 0;

  [[nodiscard]] bool covers(const Outcome& outcome, const Outcome::Peer& other) const {
    return outcome.name.starts_with(row) && other.name.starts_with(peer);
  }
  /// For a peer that did the same work.
  [[nodiscard]] bool is_met(const Outcome& outcome, const Outcome::Peer& other) const {
    return ratio > 0 ? other.sample.cost >= ratio * outcome.ours.cost
                     : outcome.ours.cost <= max_cost;
  }
};

/// In the chart's order.
std::span<const Target> targets();

/// Null if there is none.
const Target* target_of(const Outcome& outcome, const Outcome::Peer& peer);

}  // namespace surefoot::bench
