#include "movement/context.hpp"

namespace surefoot::detail::movement {

template <int D>
void MoveContext<D>::note_touch(const Contact<D>& contact) const {
  const Touch<D> touch = touch_of(contact, around.origin());
  for (const Touch<D>& known : report.touches) {
    if (known.body == touch.body && known.part == touch.part && known.material == touch.material &&
        dot(known.normal, touch.normal) > 1 - tolerance::same_surface) {
      return;
    }
  }
  report.touches.add(touch);
  ++report.touch_count;
}

template struct MoveContext<2>;
template struct MoveContext<3>;

}  // namespace surefoot::detail::movement
