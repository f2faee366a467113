#include "movement/walker.hpp"

namespace surefoot::detail {

Touch Walker::report(const Contact& contact) const {
  const PieceLabel& label = contact.source.label;
  return {contact.source.body->id,         label.part,     label.primitive, label.material,
          contact.point + around.origin(), contact.surface};
}

void Walker::note_touch(const Contact& contact) const {
  const Touch touch = report(contact);
  for (const Touch& known : move.touches()) {
    // The triangles of one flat face are one surface.
    if (known.body == touch.body && known.part == touch.part && known.material == touch.material &&
        dot(known.normal, touch.normal) > 1 - 1e-6) {
      return;
    }
  }
  if (move.touch_count < CharacterMove::max_touches) move.touch_list[move.touch_count] = touch;
  ++move.touch_count;
}

}  // namespace surefoot::detail
