// Motion that slides along whatever it meets, whether wall, floor or ceiling.
#pragma once

#include "movement/walker.hpp"

namespace surefoot::detail::movement {

template <int D>
using GoesOn = std::type_identity_t<FunctionRef<bool(const Contact<D>&)>>;

template <int D>
using FootingAt =
    std::type_identity_t<FunctionRef<std::optional<Footing<D>>(const Contact<D>&, Vec<D> at)>>;

// Moves `at` by `displacement`. `goes_on` is told of each contact, and returns false to stop there.
template <int D>
void slide(const Walker<D>& walker, Vec<D>& at, Vec<D> displacement, GoesOn<D> goes_on);

// Rises by `distance`. Returns false if a ceiling ended it.
template <int D>
bool rise(Walker<D>& walker, double distance);

template <int D>
struct Descent {
  Vec<D> position;
  std::optional<Footing<D>> footing;  // Empty if it found nothing to stand on.
  double slide = 1;                   // The sine of the slope that it was last sliding down.
};

// Sinks by `depth`, sliding down steep faces, until `footing_at` takes a contact for ground or
// steep faces hold it with nowhere to slide. It looks as far as `likely_depth` first.
template <int D>
Descent<D> descend(const Walker<D>& walker, Vec<D> from, double depth, double likely_depth,
                   FootingAt<D> footing_at);

}  // namespace surefoot::detail::movement
