// Breaks arches: the jams in which units wedge each other in front of free ground, as at a gate.
//
// Now and then each tired unit probes ahead. If it finds room to stand, it squeezes through to
// there, overlapping others on the way. It goes only where it can stay, so a crowd around a goal
// fills its gaps and then rests. Units of higher rank get through a packed crowd in the same way.
#pragma once

#include "crowd/units.hpp"
#include "crowd/walls.hpp"

namespace surefoot::detail {

// For the units from `begin` to `end`, whose moves have been planned and not yet made. They take
// turns by the number of the `step`.
void start_squeezes(const Units& units, const UnitArrays& plans, const Walls& walls,
                    std::uint32_t begin, std::uint32_t end, std::uint32_t step);

}  // namespace surefoot::detail
