#include "snapshot/saved_crowd.hpp"

#include <algorithm>

namespace surefoot::detail {

void SavedCrowd::save(const Bodies<2>& bodies) {
  const Crowd* crowd = Crowd::of(bodies);
  if (crowd == nullptr) return crowd_.reset();
  crowd_ = *crowd;
  collect_pending(bodies, *crowd, pending_);
}

void SavedCrowd::collect_pending(const Bodies<2>& bodies, const Crowd& crowd,
                                 PendingWallChanges& pending) {
  pending.forgotten = 0;
  pending.changes.clear();
  if (crowd.units.count() == 0) return;
  const auto add = [&](const ChangeLog<2>::Change& change) { pending.changes.push_back(change); };
  for (std::uint32_t layer = 1; layer != 0; layer <<= 1) {
    if (!bodies.changes().visit_layer_since(layer, crowd.seen_revision_, add))
      pending.forgotten |= layer;
  }
  std::reverse(pending.changes.begin(), pending.changes.end());
}

// The crowd skips the changes that the restore itself has logged. Those that were pending at the
// save are logged again.
void SavedCrowd::restore(Bodies<2>& bodies) const {
  if (!crowd_) return bodies.adopt(nullptr);
  Crowd& crowd = Crowd::made_for(bodies) = *crowd_;
  ChangeLog<2>& log = bodies.changes_;
  crowd.seen_revision_ = log.revision();
  for (const auto& change : pending_.changes) log.add(change.region, change.layers, change.body);
  for (std::uint32_t layer = 1; layer != 0; layer <<= 1) {
    if ((pending_.forgotten & layer) != 0) log.overflow(layer);
  }
}

}  // namespace surefoot::detail
