#include "movement/walker.hpp"

namespace surefoot::detail::movement {

template <int D>
void Walker<D>::note_touch(const Contact<D>& contact) const {
  const Touch<D> touch = touch_of(contact, around.origin());
  for (const Touch<D>& known : move.touches()) {
    // The triangles of one flat face are one surface.
    if (known.body == touch.body && known.part == touch.part && known.material == touch.material &&
        dot(known.normal, touch.normal) > 1 - 1e-6) {
      return;
    }
  }
  if (move.touch_count < CharacterMove<D>::max_touches) move.touch_list[move.touch_count] = touch;
  ++move.touch_count;
}

template struct Walker<2>;
template struct Walker<3>;

}  // namespace surefoot::detail::movement
