// What counts as ground, and how a character follows it.
#pragma once

#include "movement/across.hpp"

namespace surefoot::detail::movement {

// One stride of a grounded walker, by the level displacement `wish`: across, then down onto the
// ground, if that is within a step.
template <int D>
Crossing<D> walk(Walker<D>& walker, Vec<D> wish);

// The footing that a falling walker finds at a contact. A ledge's edge catches it only if `wish`
// is toward the ledge.
template <int D>
std::optional<Footing<D>> landing_at(const Walker<D>& walker, const Contact<D>& contact,
                                     Vec<D> wish);

}  // namespace surefoot::detail::movement
