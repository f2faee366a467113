#include "crowd/units.hpp"

#include "base/bit_cast.hpp"

namespace surefoot::detail {

bool Units::has_all(std::span<const UnitId> ids) const {
  const std::size_t count = links.size();
  std::uint64_t faults = 0;
  for (const UnitId id : ids) {
    const std::uint32_t index = id.index - first_unit_index;
    if (index >= count) return false;
    // The place of a free slot, and of no other, has its top bit set.
    faults |=
        bit_cast<std::uint64_t>(links[index]) ^ bit_cast<std::uint64_t>(UnitLink{id.generation, 0});
  }
  const auto fault = bit_cast<UnitLink>(faults);
  return fault.generation == 0 && fault.place >> 31 == 0;
}

UnitDef Units::def_at(std::uint32_t place) const {
  const UnitSlot& kept = slots[slot[place]];
  const int priority = rank(place) % int(rank_of_holding) / int(rank_per_priority);
  return {.position = position(place),
          .radius = traits[place].radius,
          .wanted_velocity = {traits[place].wanted_x, traits[place].wanted_y},
          .priority = static_cast<std::uint8_t>(priority),
          .holding = is_holding(place),
          .layers = kept.layers,
          .blocked_by = kept.blocked_by,
          .user_data = kept.user_data};
}

Result<UnitId> Units::add(const UnitDef& def) {
  std::uint32_t index = free_slot_;
  if (index != max_units) {
    free_slot_ = ~links[index].place;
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

void Units::replace(std::uint32_t place, const UnitDef& def) {
  if (def.position == position(place) && static_cast<float>(def.radius) == traits[place].radius) {
    write(place, def);
  } else {
    append(std::exchange(slot[place], none), def);
  }
}

void Units::remove(std::uint32_t place) {
  const std::uint32_t index = std::exchange(slot[place], none);
  --count_;
  // A slot that has run out of generations is never used again.
  links[index].place = ++links[index].generation != 0 ? ~std::exchange(free_slot_, index) : none;
}

void Units::set_holding(std::uint32_t place, bool holding) {
  traits[place].standing =
      static_cast<float>(rank(place) % int(rank_of_holding)) + (holding ? rank_of_holding : 0);
}

UnitArrays Units::arrays() {
  return {.points = reinterpret_cast<double*>(points.data()),
          .traits = traits.data(),
          .spots = scratch.data(),
          .wall_x = wall_x.data(),
          .wall_y = wall_y.data(),
          .slot = slot.data(),
          .swerve = swerve.data(),
          .detour = detour.data(),
          .stall = stall.data(),
          .move_x = move_x.data(),
          .move_y = move_y.data(),
          .tiers = tiers_.data(),
          .tier_count = static_cast<std::uint32_t>(tiers_.size()),
          .starts = starts_.data()};
}

std::uint32_t Units::add_place() {
  const std::uint32_t place = end_++;
  const std::size_t size = end_ + unit_padding;
  grow_to(points, size);
  grow_to(traits, size);
  grow_to(spare, size);
  for (Array<std::uint32_t>* array : {&slot, &scratch, &order}) grow_to(*array, size);
  for (Array<float>* array : {&wall_x, &wall_y, &swerve, &detour, &stall, &move_x, &move_y}) {
    grow_to(*array, size);
    (*array)[place] = 0;
  }
  slot[place] = none;
  traits[place] = {1, 0, 0, 0};
  return place;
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
                    .spots_per_unit = spots_per_cell / max_coordinate});
  starts_.insert(starts_.end(), {begin, end});
}

void Units::append(std::uint32_t index, const UnitDef& def) {
  const std::uint32_t place = add_place();
  slot[place] = index;
  links[index].place = place;
  write(place, def);
  sort_newcomers();
}

void Units::write(std::uint32_t place, const UnitDef& def) {
  points[place] = def.position;
  traits[place].radius = static_cast<float>(def.radius);
  traits[place].standing = rank_per_priority * static_cast<float>(def.priority);
  set_holding(place, def.holding);
  set_wanted(place, def.wanted_velocity);
  UnitSlot& kept = slots[slot[place]];
  kept.user_data = def.user_data;
  kept.layers = def.layers;
  kept.blocked_by = def.blocked_by;
}

}  // namespace surefoot::detail
