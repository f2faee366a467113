// The crowd of a stored snapshot. The order of the units decides later results, so it is kept
// exactly, with the gaps of removed units and the ends of the sorted batches.
#include "snapshot/saved_crowd.hpp"

namespace surefoot::detail {
namespace {

// The least room that a unit's slot takes.
constexpr std::size_t min_unit_slot_size = 4;

// Sorted batches halve in size, or nearly.
constexpr std::uint32_t max_batches = 64;

// What the solver hands from one step to the next.
void write_memory(ByteWriter& out, const Units& units, std::uint32_t i) {
  out(units.move_x[i], units.move_y[i], units.wall_x[i], units.wall_y[i], units.swerve[i],
      units.effort[i], units.stall[i], units.press[i], units.delay[i]);
}

// Returns whether it is in range. The limits have room to spare, but keep the kernels' floats
// finite.
bool read_memory(ByteReader& in, Units& units, std::uint32_t i) {
  const auto within = [](float value, double limit) { return abs(value) <= limit; };
  in(units.move_x[i], units.move_y[i], units.wall_x[i], units.wall_y[i], units.swerve[i],
     units.effort[i], units.stall[i]);
  if (in.version() >= 3) in(units.press[i]);
  if (in.version() >= 4) in(units.delay[i]);
  const bool is_valid = within(units.move_x[i], 4 * max_coordinate) &&
                        within(units.move_y[i], 4 * max_coordinate) &&
                        within(units.wall_x[i], 1.001) && within(units.wall_y[i], 1.001) &&
                        within(units.swerve[i], 1000) && within(units.effort[i], 1000) &&
                        within(units.stall[i], 1000) && within(units.press[i], 0x1p24) &&
                        within(units.delay[i], 1000);
  // Earlier versions hold the timers of another solver.
  if (in.version() < 3) units.swerve[i] = units.effort[i] = units.stall[i] = 0;
  return is_valid;
}

void read_pending(ByteReader& in, PendingWallChanges& pending) {
  in(pending.forgotten);
  pending.changes.resize(in.count(40));
  for (ChangeLog<2>::Change& change : pending.changes) {
    in(change.region, change.layers, change.body);
    in.require(in_range(change.region.min / 64) && in_range(change.region.max / 64) &&
                   intersects(change.region, change.region) && change.layers != 0 &&
                   change.body < max_bodies,
               "a change to the walls is out of range");
  }
}

}  // namespace

void SavedCrowd::write(ByteWriter& out, const Bodies<2>& bodies) {
  const Crowd* crowd = Crowd::of(bodies);
  out(crowd != nullptr);
  if (crowd == nullptr) return;
  out(crowd->steps_per_second_, crowd->blocked_by_);
  write_units(out, crowd->units);
  PendingWallChanges pending;
  collect_pending(bodies, *crowd, pending);
  out(pending.forgotten);
  out.count(pending.changes.size());
  for (const auto& change : pending.changes) out(change.region, change.layers, change.body);
  write_walls(out, *crowd);
  write_knocks(out, crowd->knockback);
}

void SavedCrowd::write_units(ByteWriter& out, const Units& units) {
  out.count(units.links.size());
  for (const UnitLink& link : units.links) out(link.generation);
  for (std::uint32_t free = units.free_slot_; free != max_units; free = ~units.links[free].dense) {
    out(free);
  }
  out(Units::none, units.end());
  for (std::uint32_t i = 0; i < units.end(); ++i) {
    out(units.slot[i]);
    if (units.slot[i] == Units::none) continue;
    const UnitDef def = units.def_at(i);
    out(def.position, static_cast<float>(def.radius), static_cast<float>(def.wanted_velocity.x),
        static_cast<float>(def.wanted_velocity.y), def.priority, def.holding, def.layers,
        def.blocked_by, def.user_data, def.passes_through);
    write_memory(out, units, i);
  }
  out(units.sorted_end());
  out.count(units.batches_.size());
  for (const std::uint32_t begin : units.batches_) out(begin);
}

void SavedCrowd::read(ByteReader& in) {
  if (!in.next<bool>()) return;
  Crowd& crowd = crowd_.emplace();
  if (in.version() < 3) in.next<std::uint32_t>();  // A count of substeps.
  in(crowd.steps_per_second_, crowd.blocked_by_);
  in.require(crowd.steps_per_second_ >= 0 && crowd.steps_per_second_ <= 1e9,
             "the crowd's rate of steps is out of range");
  read_unit_slots(in, crowd.units);
  read_units(in, crowd);
  read_batches(in, crowd.units);
  read_pending(in, pending_);
  if (in.version() < 3) return;
  read_walls(in, crowd);
  read_knocks(in, crowd.knockback);
}

// Leaves `none` as the dense index of every slot that is not free.
void SavedCrowd::read_unit_slots(ByteReader& in, Units& units) {
  const std::uint32_t count = in.count(min_unit_slot_size);
  if (!in.require(count <= max_units, "there are more units than a world holds")) return;
  units.links.resize(count);
  units.slots.resize(count);
  for (UnitLink& link : units.links) link = {in.next<std::uint32_t>(), Units::none};
  Array<std::uint8_t> listed(count);
  std::uint32_t last = Units::none;
  for (auto free = in.next<std::uint32_t>(); free != Units::none; free = in.next<std::uint32_t>()) {
    if (!in.require(free < count && units.links[free].generation != 0 && listed[free]++ == 0,
                    "a free unit's slot is listed twice or out of range")) {
      return;
    }
    if (last == Units::none) units.free_slot_ = free;
    if (last != Units::none) units.links[last].dense = ~free;
    units.links[free].dense = ~max_units;
    last = free;
  }
}

void SavedCrowd::read_units(ByteReader& in, Crowd& crowd) {
  Units& units = crowd.units;
  Array<std::uint8_t> taken(units.links.size());
  for (std::uint32_t free = units.free_slot_; free != max_units; free = ~units.links[free].dense) {
    taken[free] = 1;
  }
  const std::uint32_t end = in.count(min_unit_slot_size);
  for (std::uint32_t i = 0; i < end; ++i) {
    const auto index = in.next<std::uint32_t>();
    units.add_entry();
    units.slot[i] = index;
    if (index == Units::none) continue;
    UnitDef def;
    float radius = 0, wanted_x = 0, wanted_y = 0;
    in(def.position, radius, wanted_x, wanted_y, def.priority, def.holding, def.layers,
       def.blocked_by, def.user_data);
    if (in.version() >= 3) in(def.passes_through);
    const bool has_valid_memory = read_memory(in, units, i);
    def.radius = radius;
    def.wanted_velocity = {wanted_x, wanted_y};
    in.require(index < taken.size() && units.links[index].generation != 0 && taken[index]++ == 0,
               "a unit's slot is free, taken twice or out of range");
    in.require(check_unit(def));
    in.require((def.blocked_by & ~crowd.blocked_by_) == 0, "a unit's walls are not the crowd's");
    if (!in.require(has_valid_memory, "a unit's motion is out of range")) return;
    units.links[index].dense = i;
    units.write(i, def);
    ++units.count_;
    crowd.note_unit(def);
  }
  for (std::size_t index = 0; index < taken.size(); ++index) {
    in.require(taken[index] != 0 || units.links[index].generation == 0,
               "a unit's slot is neither used nor free");
  }
}

// Sorting them by cell now would change their order. So each batch becomes a tier of one slot,
// which queries read whole until the next step.
void SavedCrowd::read_batches(ByteReader& in, Units& units) {
  const auto sorted_end = in.next<std::uint32_t>();
  units.batches_.resize(in.count(4));
  for (std::uint32_t& begin : units.batches_) in(begin);
  const std::size_t count = units.batches_.size();
  in.require(sorted_end <= units.end() && count <= max_batches &&
                 (count == 0 ? sorted_end == 0 : units.batches_[0] == 0),
             "the crowd's batches are out of range");
  for (std::size_t batch = 0; batch < count && in; ++batch) {
    const std::uint32_t begin = units.batches_[batch];
    const std::uint32_t end = batch + 1 < count ? units.batches_[batch + 1] : sorted_end;
    const bool is_valid =
        (begin < end || (begin == end && batch + 1 == count)) && end <= sorted_end;
    if (in.require(is_valid, "the crowd's batches are out of order") && begin < end) {
      units.add_unsorted_tier(end);
    }
  }
}

}  // namespace surefoot::detail
