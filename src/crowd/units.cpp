#include "crowd/units.hpp"

#include "base/bit_cast.hpp"

namespace surefoot::detail {

bool Units::has_all(std::span<const UnitId> ids) const {
  const std::size_t count = links.size();
  std::uint64_t mismatches = 0;
  for (const UnitId id : ids) {
    const std::uint32_t index = id.index - first_unit_index;
    if (index >= count) return false;
    // The dense index of a free slot, and of no other, has its top bit set.
    mismatches |=
        bit_cast<std::uint64_t>(links[index]) ^ bit_cast<std::uint64_t>(UnitLink{id.generation, 0});
  }
  const auto mismatch = bit_cast<UnitLink>(mismatches);
  return mismatch.generation == 0 && mismatch.dense >> 31 == 0;
}

UnitDef Units::def_at(std::uint32_t dense) const {
  const UnitSlot& kept = slots[slot[dense]];
  const auto priority = static_cast<std::uint32_t>(traits[dense].priority) % holding_priority;
  return {.position = position(dense),
          .radius = traits[dense].radius,
          .wanted_velocity = {traits[dense].wanted_x, traits[dense].wanted_y},
          .priority = static_cast<std::uint8_t>(priority),
          .holding = is_holding(dense),
          .layers = kept.layers,
          .blocked_by = kept.blocked_by,
          .user_data = user_data_in(slot[dense]),
          .passes_through = passes_through(dense)};
}

Result<UnitId> Units::add(const UnitDef& def) {
  std::uint32_t index = free_slot_;
  if (index != max_units) {
    free_slot_ = ~links[index].dense;
  } else if (links.size() == max_units) {
    return Error{ErrorCode::too_large, "a world holds at most 100,000,000 units"};
  } else {
    index = static_cast<std::uint32_t>(links.size());
    grow_to(links, index + 1);
    grow_to(slots, index + 1);
    links[index].generation = 1;
  }
  ++count_;
  append(index, def);
  return UnitId{first_unit_index + index, links[index].generation};
}

void Units::replace(std::uint32_t dense, const UnitDef& def) {
  if (def.position == position(dense) && static_cast<float>(def.radius) == traits[dense].radius) {
    write(dense, def);
  } else {
    append(std::exchange(slot[dense], none), def);
  }
}

bool Units::is_in_its_bucket(std::uint32_t dense) const {
  for (const UnitTier& tier : tiers_) {
    if (dense >= tier.end) continue;
    const Box2 box = inflated(Box2{points[dense], points[dense]}, tier.max_radius * unit_drift);
    bool is_found = false;
    visit_runs(tier, starts_.data(), box.min.x, box.min.y, box.max.x, box.max.y,
               [&](std::uint32_t begin, std::uint32_t end) {
                 is_found = is_found || (begin <= dense && dense < end);
               });
    return is_found;
  }
  return true;
}

// A unit that leaves its bucket joins the newcomers, which spares the rest a sort.
void Units::move_to(std::uint32_t dense, Vec2 point) {
  points[dense] = point;
  if (is_in_its_bucket(dense)) return;
  const std::uint32_t last = add_entry();
  points[last] = point;
  traits[last] = traits[dense];
  for (Array<float>* array : float_arrays()) (*array)[last] = (*array)[dense];
  slot[last] = std::exchange(slot[dense], none);
  links[slot[last]].dense = last;
  sort_newcomers();
}

void Units::set_passes_through(std::uint32_t dense, std::uint32_t mask) {
  if (mask == passes_through(dense)) return;
  grow_to(passes_through_, slot[dense] + 1);
  passes_through_[slot[dense]] = mask;
}

void Units::remove(std::uint32_t dense) {
  const std::uint32_t index = std::exchange(slot[dense], none);
  --count_;
  // A slot that has run out of generations is never used again.
  links[index].dense = ++links[index].generation != 0 ? ~std::exchange(free_slot_, index) : none;
}

void Units::set_holding(std::uint32_t dense, bool holding) {
  const auto priority = static_cast<std::uint32_t>(traits[dense].priority) % holding_priority;
  traits[dense].priority = static_cast<float>(priority + (holding ? holding_priority : 0));
}

void Units::gather_masks() {
  if (!may_pass_through()) return;
  grow_to(masks_, end_ + unit_padding);
  for (std::uint32_t i = 0; i < end_; ++i) masks_[i] = {layers(i), passes_through(i)};
}

UnitArrays Units::arrays() {
  return {.points = reinterpret_cast<double*>(points.data()),
          .traits = traits.data(),
          .signals = reinterpret_cast<UnitSignal*>(spare.data()),
          .subcells = scratch.data(),
          .wall_x = wall_x.data(),
          .wall_y = wall_y.data(),
          .slot = slot.data(),
          .masks = may_pass_through() ? masks_.data() : nullptr,
          .swerve = swerve.data(),
          .stall = stall.data(),
          .effort = effort.data(),
          .press = press.data(),
          .delay = delay.data(),
          .move_x = move_x.data(),
          .move_y = move_y.data(),
          .tiers = tiers_.data(),
          .tier_count = static_cast<std::uint32_t>(tiers_.size()),
          .starts = starts_.data()};
}

std::uint32_t Units::add_entry() {
  const std::uint32_t dense = end_++;
  const std::size_t size = end_ + unit_padding;
  grow_to(points, size);
  grow_to(traits, size);
  grow_to(spare, size);
  for (Array<std::uint32_t>* array : {&slot, &scratch, &order}) grow_to(*array, size);
  for (Array<float>* array : float_arrays()) {
    grow_to(*array, size);
    (*array)[dense] = 0;
  }
  slot[dense] = none;
  traits[dense] = {1, 0, 0, 0};
  return dense;
}

void Units::add_unsorted_tier(std::uint32_t end) {
  const std::uint32_t begin = sorted_end();
  float max_radius = 0;
  for (std::uint32_t i = begin; i < end; ++i) {
    if (slot[i] != none && traits[i].radius > max_radius) max_radius = traits[i].radius;
  }
  tiers_.push_back({.begin = begin,
                    .end = end,
                    .table = static_cast<std::uint32_t>(starts_.size()),
                    .mask = 0,
                    .row_stride = 0,
                    .max_radius = max_radius,
                    .subcells_per_unit = subcells_per_cell / max_coordinate});
  starts_.insert(starts_.end(), {begin, end});
}

void Units::append(std::uint32_t index, const UnitDef& def) {
  const std::uint32_t dense = add_entry();
  slot[dense] = index;
  links[index].dense = dense;
  write(dense, def);
  sort_newcomers();
}

void Units::write(std::uint32_t dense, const UnitDef& def) {
  points[dense] = def.position;
  traits[dense].radius = static_cast<float>(def.radius);
  traits[dense].priority = def.priority;
  set_holding(dense, def.holding);
  set_wanted(dense, def.wanted_velocity);
  UnitSlot& kept = slots[slot[dense]];
  kept.layers = def.layers;
  kept.blocked_by = def.blocked_by;
  set_passes_through(dense, def.passes_through);
  if (def.user_data == user_data_in(slot[dense])) return;
  grow_to(user_data_, slot[dense] + 1);
  user_data_[slot[dense]] = def.user_data;
}

}  // namespace surefoot::detail
