// What a stored snapshot holds of events: which bodies touch, the moves that are not yet resolved,
// and the events that are not yet collected. In 2D, the same for units.
#pragma once

#include "base/bytes.hpp"
#include "scene/bodies.hpp"

namespace surefoot::detail {

template <int D>
class StoredEvents {
 public:
  static void write(ByteWriter& out, const EventTracker<D>& events);
  // `events` is new, and `bodies` are all there.
  static void read(ByteReader& in, const Bodies<D>& bodies, EventTracker<D>& events);

 private:
  using Tracker = EventTracker<D>;

  static void read_links(ByteReader& in, const Bodies<D>& bodies, Tracker& events);
  static void read_motions(ByteReader& in, const Bodies<D>& bodies, Tracker& events);
  static void write_units(ByteWriter& out, const UnitEvents& units);
  static void read_units(ByteReader& in, UnitEvents& units);
};

}  // namespace surefoot::detail
