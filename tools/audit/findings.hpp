// Reads the findings off a finished search.
#pragma once

#include <string>
#include <vector>

#include <fmt/core.h>

#include "audit/places.hpp"

namespace surefoot::app::audit {

/// A rough length or area for a message: two digits, or all that are before the point.
inline std::string size_text(double size) {
  return size < 10 ? fmt::format("{:.2g}", size) : fmt::format("{:.0f}", size);
}

/// One finding for each hole, gap or stretch of rim that the falls went through.
std::vector<Finding> find_leaks(const Site& site, const Pilot& pilot, const Places& places);

/// One finding for each region with no way back to the start.
std::vector<Finding> find_traps(const Site& site, const Pilot& pilot, const Places& places);

/// Steps, slopes and doorways that a slightly abler character gets past. It adds those to the site.
std::vector<Finding> find_near_misses(Site& site, const Places& places);

/// Triangles without area, anywhere in the level.
std::vector<Finding> find_degenerate_triangles(const Site& site);

/// The area of the floor that was reached, up to its walls and edges, seen from above.
double measure_area(const Site& site, const Places& places);

}  // namespace surefoot::app::audit
