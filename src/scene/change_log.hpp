// Remembers where solid geometry changed lately, so that contact caches, crowds and flow fields can
// update just those regions.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <surefoot/hit.hpp>

#include "base/memory.hpp"

namespace surefoot::detail {

template <int D>
class ChangeLog {
 public:
  struct Change {
    Box<D> region;  // In the world.
    std::uint64_t revision = 0;
    std::uint32_t layers = 0;
    std::uint32_t body = 0;  // Its index. It may have been removed since.
  };

  // How many changes are kept for each layer.
  static constexpr std::size_t capacity = 256;

  // Counts the changes.
  std::uint64_t revision() const { return revision_; }

  // Calls `visit(change)`, in no useful order, for the changes in the layers of `mask` that came
  // after revision `seen`. If some are forgotten it visits none and returns false: rebuild.
  template <class Visit>
  bool visit_since(std::uint64_t seen, std::uint32_t mask, const Visit& visit) const {
    if (seen == revision_) return true;
    for (const Ring& ring : rings_) {
      if ((ring.layers & mask) != 0 && ring.forgotten > seen) return false;
    }
    for (const Ring& ring : rings_) {
      if ((ring.layers & mask) == 0) continue;
      ring.visit_since(seen, [&](const Change& change) {
        if ((change.layers & mask) != 0) visit(change);
      });
    }
    return true;
  }

  // The same for one ring: the changes whose lowest layer is that of `layers`, the newest first.
  // Whether it has overflowed depends only on the changes after `seen`, so a restored world gives
  // the same answer.
  template <class Visit>
  bool visit_layer_since(std::uint32_t layers, std::uint64_t seen, const Visit& visit) const {
    const Ring& ring = rings_[static_cast<std::size_t>(std::countr_zero(layers))];
    if (ring.forgotten > seen) return false;
    ring.visit_since(seen, visit);
    return true;
  }

  // Overflows one layer's ring on purpose, so that its readers rebuild. Restoring a snapshot uses
  // this.
  void overflow(std::uint32_t layer) {
    for (std::size_t i = 0; i <= capacity; ++i) add({}, layer, 0);
  }
  void skip_revision() { ++revision_; }

  // `layers` is not zero.
  void add(const Box<D>& region, std::uint32_t layers, std::uint32_t body) {
    Ring& ring = rings_[static_cast<std::size_t>(std::countr_zero(layers))];
    if (ring.count == 0) ring.changes.resize(capacity);
    Change& slot = ring.changes[ring.count++ % capacity];
    ring.forgotten = slot.revision;
    ring.layers |= layers;
    slot = {region, ++revision_, layers, body};
  }

 private:
  // A ring buffer for each layer. A change goes into that of its lowest layer, so that a swarm of
  // bullets in one layer does not push out changes to the walls in another.
  struct Ring {
    template <class Visit>
    void visit_since(std::uint64_t seen, const Visit& visit) const {
      for (std::uint64_t age = 1; age <= count && age <= capacity; ++age) {
        const Change& change = changes[(count - age) % capacity];
        if (change.revision <= seen) break;
        visit(change);
      }
    }

    Array<Change> changes;
    std::uint64_t count = 0;
    std::uint64_t forgotten = 0;  // The revision of the last change to be overwritten.
    std::uint32_t layers = 0;     // Of all that it has held.
  };

  std::array<Ring, 32> rings_;
  std::uint64_t revision_ = 0;
};

}  // namespace surefoot::detail
