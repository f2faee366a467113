// Collide and slide over the true planes of what is met, whether wall, floor or ceiling.
#pragma once

#include "movement/context.hpp"

namespace surefoot::detail::movement {

template <int D>
using ShouldContinue = std::type_identity_t<FunctionRef<bool(const Contact<D>&)>>;

template <int D>
using FootingAt =
    std::type_identity_t<FunctionRef<std::optional<Footing<D>>(const Contact<D>&, Vec<D> at)>>;

// Moves `at` by `displacement`, and returns the planes that it ends on. `continues` is told of each
// contact, and returns false to stop there.
template <int D>
Planes<D> slide(const MoveContext<D>& context, Vec<D>& at, Vec<D> displacement,
                ShouldContinue<D> continues);

template <int D>
struct Descent {
  Vec<D> position;
  std::optional<Footing<D>> footing;  // Empty if there was nothing to stand on.
  Vec<D> slip = {};                   // The direction of the last slide, or zero.
};

struct Drop {
  double depth = 0;
  double likely_depth = unlimited;  // A shorter sweep that is tried first.
  // The fraction of gravity that acted along the previous slope. A flatter slope shortens the drop,
  // unless this is 0.
  double gravity_share = 0;
};

// Moves the character down, sliding along steep faces, until `footing_at` accepts a contact as
// ground or a crease between steep faces holds the character.
template <int D>
Descent<D> descend(const MoveContext<D>& context, Vec<D> from, Drop drop, FootingAt<D> footing_at);

}  // namespace surefoot::detail::movement
