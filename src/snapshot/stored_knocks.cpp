// What a stored snapshot holds of the knocks that have yet to fade.
#include "snapshot/saved_crowd.hpp"

namespace surefoot::detail {

void SavedCrowd::write_knocks(ByteWriter& out, const Knockback& knockback) {
  out.count(knockback.knocks.size());
  for (const Knockback::Knock& knock : knockback.knocks) {
    out(knock.unit, knock.velocity, knock.seconds_left);
  }
}

// A handle that names nothing acts as one that has been removed.
void SavedCrowd::read_knocks(ByteReader& in, Knockback& knockback) {
  knockback.knocks.resize(in.count(sizeof(Knockback::Knock)));
  for (Knockback::Knock& knock : knockback.knocks) {
    in(knock.unit, knock.velocity, knock.seconds_left);
    in.require(
        in_range(knock.velocity) && knock.seconds_left > 0 && knock.seconds_left <= knock_seconds,
        "a unit's knockback is out of range");
  }
}

}  // namespace surefoot::detail
