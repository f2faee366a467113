#include "movement/setback.hpp"

namespace surefoot::detail::movement {
namespace {

// In radii: how near two slips are one place, and what the second must gain on the first.
constexpr double same_place = 3;
constexpr double least_progress = 1.0 / 32;

// In radii: how far it has gone, or has walked past, when it forgets the place.
constexpr double far_away = 16;
constexpr double well_past = 1;

template <int D>
double gain_on_setback(const Walker<D>& walker) {
  return -dot(walker.move.memory.setback, walker.push);
}

}  // namespace

template <int D>
bool repeats_setback(const Walker<D>& walker) {
  const CharacterMemory<D>& memory = walker.move.memory;
  return memory.lost_way && gain_on_setback(walker) < walker.radius * least_progress &&
         norm(memory.setback) < walker.radius * same_place;
}

template <int D>
void note_setback(const Walker<D>& walker, Vec<D> at) {
  CharacterMemory<D>& memory = walker.move.memory;
  memory.setback = at - walker.position;
  memory.slipped = true;
  memory.lost_way = false;
}

template <int D>
void follow_setback(const Walker<D>& walker, Vec<D> way) {
  CharacterMemory<D>& memory = walker.move.memory;
  memory.setback -= way;
  const double gain = gain_on_setback(walker);
  memory.lost_way |= gain < -walker.negligible();
  if (walker.push == Vec<D>{} || norm(memory.setback) > walker.radius * far_away ||
      (walker.footing && gain > walker.radius * well_past)) {
    memory.setback = {};
    memory.slipped = memory.lost_way = false;
  }
}

template bool repeats_setback(const Walker<2>&);
template bool repeats_setback(const Walker<3>&);
template void note_setback(const Walker<2>&, Vec<2>);
template void note_setback(const Walker<3>&, Vec<3>);
template void follow_setback(const Walker<2>&, Vec<2>);
template void follow_setback(const Walker<3>&, Vec<3>);

}  // namespace surefoot::detail::movement
