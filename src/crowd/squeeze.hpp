// Breaks arches. Units that hold each other up in front of free ground would stand for ever, so
// now and then each tired unit looks ahead, and one that sees room squeezes through to it. Since it
// goes only where it will stay, a siege fills its gaps and is then left in peace. Units of higher
// rank get through a packed crowd in the same way.
#pragma once

#include "crowd/units.hpp"
#include "crowd/walls.hpp"

namespace surefoot::detail {

// For the units from `begin` to `end`, whose moves have been planned and not yet made. They take
// turns by the number of the `step`.
void start_squeezes(const Units& units, const UnitArrays& plans, const Walls& walls,
                    std::uint32_t begin, std::uint32_t end, std::uint32_t step);

}  // namespace surefoot::detail
