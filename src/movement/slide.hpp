// Collide and slide over the true planes of what is met, whether wall, floor or ceiling.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

template <int D>
using GoesOn = std::type_identity_t<FunctionRef<bool(const Contact<D>&)>>;

template <int D>
using FootingAt =
    std::type_identity_t<FunctionRef<std::optional<Footing<D>>(const Contact<D>&, Vec<D> at)>>;

// Moves `at` by `displacement`, and returns the planes that it ends on. `goes_on` is told of each
// contact, and returns false to stop there.
template <int D>
Planes<D> slide(const MoveContext<D>& context, Vec<D>& at, Vec<D> displacement, GoesOn<D> goes_on);

template <int D>
struct Descent {
  Vec<D> position;
  std::optional<Footing<D>> footing;  // Empty if it found nothing to stand on.
  Vec<D> slip = {};                   // The direction in which it was last sliding, if it was.
};

struct Drop {
  double depth = 0;
  double likely_depth = unlimited;  // It looks this far first.
  // The share of gravity that its last slope let through. A flatter one shortens the drop. With 0,
  // none does.
  double gravity_share = 0;
};

// Sinks, sliding down steep faces, until `footing_at` takes a contact for ground or a crease
// between steep faces holds it.
template <int D>
Descent<D> descend(const MoveContext<D>& context, Vec<D> from, Drop drop, FootingAt<D> footing_at);

}  // namespace surefoot::detail::movement
