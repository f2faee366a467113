// The benchmark's results, for people and for programs.
#pragma once

#include <span>
#include <string>

#include "harness/bench.hpp"

namespace surefoot::bench {

/// A line for each peer of each comparison. A peer that did different work gets no ratio.
std::string report_table(std::span<const Outcome> outcomes);

std::string report_json(std::span<const Outcome> outcomes);

}  // namespace surefoot::bench
