// What a stored snapshot holds of a crowd's dealings with walls: the moves that have yet to push
// units, and what units remember.
#include "snapshot/saved_crowd.hpp"

namespace surefoot::detail {

void SavedCrowd::write_walls(ByteWriter& out, const Crowd& crowd) {
  out(crowd.moving_walls_.clock_);
  out.count(crowd.moving_walls_.movers_.size());
  for (const BodyId id : crowd.moving_walls_.movers_) out(id);
  const Array<std::uint8_t>& bytes = crowd.wall_memory.bytes_;
  for (std::uint32_t slot = 0; slot < bytes.size(); ++slot) {
    if (bytes[slot] != 0) out(slot, bytes[slot]);
  }
  out(Units::none);
}

void SavedCrowd::read_walls(ByteReader& in, Crowd& crowd) {
  WallMemory& memory = crowd.wall_memory;
  in(crowd.moving_walls_.clock_);
  crowd.moving_walls_.movers_.resize(in.count(sizeof(BodyId)));
  for (BodyId& id : crowd.moving_walls_.movers_) in(id);
  std::uint32_t least = 0;
  for (auto slot = in.next<std::uint32_t>(); slot != Units::none; slot = in.next<std::uint32_t>()) {
    if (!in.require(slot >= least && slot < crowd.units.links.size(),
                    "the units' memories of walls are out of order"))
      return;
    least = slot + 1;
    memory.make_room(crowd.units);
    in(memory.bytes_[slot]);
    in.require(memory.bytes_[slot] != 0 && memory.passing(slot) <= Passing::turned,
               "a unit's memory of walls is out of range");
    if (memory.was_crushed(slot)) memory.crushed_slots_.push_back(slot);
  }
}

}  // namespace surefoot::detail
