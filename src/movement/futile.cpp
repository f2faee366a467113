#include "movement/futile.hpp"

#include <utility>

namespace surefoot::detail::movement {
namespace {

// A stride is as good as blocked below this share of what was wished.
constexpr double blocked_share = 1.0 / 8;

// Along a leaning wall it must gain this share of its way: a push 1.8 degrees from head on.
constexpr double least_gain = 1.0 / 32;

// In radii. After a slip this short it is still on the same bump.
constexpr double short_slip = 1.0 / 24;

template <int D>
Vec<D> heading_of(const Walker<D>& walker, Vec<D> wish) {
  return walker.aim == Vec<D>{} ? unit_or(wish, {}) : walker.aim;
}

template <int D>
bool is_hair(const Walker<D>& walker, Vec<D> way, Vec<D> wish) {
  return norm(way) < min(walker.hair(), norm(wish) * blocked_share);
}

template <int D>
bool goes_hair_aside(const Walker<D>& walker, Vec<D> wish, const Crossing<D>& crossing) {
  const Vec<D> way = crossing.position - walker.position;
  return !crossing.walls.empty() && is_hair(walker, way, wish) && norm(way) > walker.negligible() &&
         dot(way, wish) < norm(way) * norm(wish) * blocked_share;
}

}  // namespace

template <int D>
bool only_wriggles(const Walker<D>& walker, Vec<D> wish, const Crossing<D>& crossing) {
  const Vec<D> way = crossing.position - walker.position;
  return !crossing.walls.empty() && is_hair(walker, way, wish) &&
         (walker.height(way) > walker.negligible() ||
          !walker.is_walkable(walker.move.ground.normal));
}

template <int D>
bool only_sidles(const Walker<D>& walker, Vec<D> wish, const Crossing<D>& crossing, Vec<D> end) {
  if (!crossing.met_leaning_wall) return false;
  const Vec<D> way = end - walker.position;
  return norm(way) < norm(wish) * blocked_share &&
         dot(way, heading_of(walker, wish)) < norm(way) * least_gain;
}

template <int D>
bool only_slips(const Walker<D>& walker, Vec<D> from, Vec<D> to) {
  return norm(to - from) < walker.radius * short_slip || walker.push == Vec<D>{};
}

template <int D>
bool only_rises(const Walker<D>& walker, const Crossing<D>& crossing) {
  return crossing.lifted &&
         norm(walker.level(crossing.position - walker.position)) <= walker.negligible();
}

template <int D>
bool next_turns_back(Walker<D>& walker, Vec<D> wish, const Crossing<D>& crossing) {
  if (!goes_hair_aside(walker, wish, crossing)) return false;
  const Vec<D> start = std::exchange(walker.position, crossing.position);
  const Vec<D> wanted = heading_of(walker, wish) * norm(wish);
  const Crossing<D> next = move_across(walker, wanted, Climbing::allowed);
  const bool turns_back = goes_hair_aside(walker, wanted, next) &&
                          dot(crossing.position - start, next.position - crossing.position) < 0;
  walker.position = start;
  return turns_back;
}

template bool only_wriggles(const Walker<2>&, Vec<2>, const Crossing<2>&);
template bool only_wriggles(const Walker<3>&, Vec<3>, const Crossing<3>&);
template bool only_sidles(const Walker<2>&, Vec<2>, const Crossing<2>&, Vec<2>);
template bool only_sidles(const Walker<3>&, Vec<3>, const Crossing<3>&, Vec<3>);
template bool only_slips(const Walker<2>&, Vec<2>, Vec<2>);
template bool only_slips(const Walker<3>&, Vec<3>, Vec<3>);
template bool only_rises(const Walker<2>&, const Crossing<2>&);
template bool only_rises(const Walker<3>&, const Crossing<3>&);
template bool next_turns_back(Walker<2>&, Vec<2>, const Crossing<2>&);
template bool next_turns_back(Walker<3>&, Vec<3>, const Crossing<3>&);

}  // namespace surefoot::detail::movement
