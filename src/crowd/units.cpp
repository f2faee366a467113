#include "crowd/units.hpp"

namespace surefoot::detail {

UnitDef Units::def_at(std::uint32_t place) const {
  const UnitSlot& kept = slots[slot[place]];
  const bool holding = traits[place].rank >= rank_of_holding;
  const float priority = (traits[place].rank - (holding ? rank_of_holding : 0)) / rank_per_priority;
  return {.position = position(place),
          .radius = traits[place].radius,
          .wanted_velocity = {traits[place].wanted_x, traits[place].wanted_y},
          .priority = static_cast<std::uint8_t>(priority),
          .holding = holding,
          .layers = kept.layers,
          .blocked_by = kept.blocked_by,
          .user_data = kept.user_data};
}

Result<UnitId> Units::add(const UnitDef& def) {
  std::uint32_t index = free_slot_;
  if (index != max_units) {
    free_slot_ = ~slots[index].place;
  } else if (slots.size() == max_units) {
    return Error{ErrorCode::too_large, "a world holds at most 100,000,000 units"};
  } else {
    index = static_cast<std::uint32_t>(slots.size());
    grow_to(slots, index + 1);
    slots[index].generation = 1;
  }
  ++count_;
  append(index, def);
  return UnitId{first_unit_index + index, slots[index].generation};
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
  slots[index].place = ++slots[index].generation != 0 ? ~std::exchange(free_slot_, index) : none;
}

void Units::set_holding(std::uint32_t place, bool holding) {
  if (traits[place].rank >= rank_of_holding) traits[place].rank -= rank_of_holding;
  if (holding) traits[place].rank += rank_of_holding;
}

UnitArrays Units::arrays() {
  return {.x = x.data(),
          .y = y.data(),
          .traits = traits.data(),
          .wall_x = wall_x.data(),
          .wall_y = wall_y.data(),
          .slot = slot.data(),
          .swerve = swerve.data(),
          .next_swerve = spare_.data(),
          .detour = detour.data(),
          .move_x = move_x.data(),
          .move_y = move_y.data(),
          .tiers = tiers_.data(),
          .tier_count = static_cast<std::uint32_t>(tiers_.size()),
          .starts = starts_.data()};
}

void Units::append(std::uint32_t index, const UnitDef& def) {
  const std::uint32_t place = end_++;
  const std::size_t size = end_ + lane_count;
  for (Array<double>* array : {&x, &y}) grow_to(*array, size);
  grow_to(traits, size);
  grow_to(spare_, size * sizeof(UnitTraits) / sizeof(float));
  for (Array<std::uint32_t>* array : {&slot, &scratch}) grow_to(*array, size);
  for (Array<float>* array : {&wall_x, &wall_y, &swerve, &detour, &move_x, &move_y}) {
    grow_to(*array, size);
    (*array)[place] = 0;
  }
  slot[place] = index;
  slots[index].place = place;
  write(place, def);
  sort_newcomers();
}

void Units::write(std::uint32_t place, const UnitDef& def) {
  x[place] = def.position.x;
  y[place] = def.position.y;
  traits[place].radius = static_cast<float>(def.radius);
  traits[place].rank = rank_per_priority * static_cast<float>(def.priority);
  set_holding(place, def.holding);
  set_wanted(place, def.wanted_velocity);
  UnitSlot& kept = slots[slot[place]];
  kept.user_data = def.user_data;
  kept.layers = def.layers;
  kept.blocked_by = def.blocked_by;
}

}  // namespace surefoot::detail
