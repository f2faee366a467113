// The benchmark's ratios as a picture.
#pragma once

#include <span>
#include <string>

#include "harness/bench.hpp"

namespace surefoot::bench {

/// An SVG with a bar for each target that has a title and a ratio. Where there are several ratios,
/// as on several levels, it shows their range. The heading gives the range over all bars, and names
/// the worst. Throws `UsageError` if there is no ratio at all.
std::string draw_chart(std::span<const Outcome> outcomes);

}  // namespace surefoot::bench
