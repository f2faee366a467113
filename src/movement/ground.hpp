// What counts as ground, and how a character follows it.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail {

// One stride of a grounded walker, by the level displacement `wish`: across, then down onto the
// ground, if that is within a step. Returns the level directions that walls closed.
Limits walk(Walker& walker, Vec3 wish);

// The footing that a falling walker finds at a contact. A ledge's edge catches it only if `wish`
// is toward the ledge.
std::optional<Footing> landing_at(const Walker& walker, const Contact& contact, Vec3 wish);

}  // namespace surefoot::detail
