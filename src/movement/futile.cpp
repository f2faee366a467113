#include "movement/futile.hpp"

#include <utility>

namespace surefoot::detail::movement {
namespace {

// A stride is as good as blocked below this share of what was wished.
constexpr double blocked_share = 1.0 / 8;

template <int D>
bool is_hair(const Walker<D>& walker, Vec<D> way, Vec<D> wish) {
  return norm(way) < min(4 * walker.skin, norm(wish) * blocked_share);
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
bool only_rises(const Walker<D>& walker, const Crossing<D>& crossing) {
  return crossing.lifted && !crossing.walls.empty() &&
         norm(walker.level(crossing.position - walker.position)) <= walker.negligible();
}

template <int D>
std::optional<Limit<D>> wall_that_turns_back(Walker<D>& walker, Vec<D> wish,
                                             const Crossing<D>& crossing) {
  if (!goes_hair_aside(walker, wish, crossing)) return std::nullopt;
  const Vec<D> start = std::exchange(walker.position, crossing.position);
  const Vec<D> wanted = walker.aim == Vec<D>{} ? wish : walker.aim * norm(wish);
  const Crossing<D> next = move_across(walker, wanted, Climbing::allowed);
  const bool turns_back = goes_hair_aside(walker, wanted, next) &&
                          dot(crossing.position - start, next.position - crossing.position) < 0;
  walker.position = start;
  return turns_back ? std::optional(next.walls.span().back()) : std::nullopt;
}

template bool only_wriggles(const Walker<2>&, Vec<2>, const Crossing<2>&);
template bool only_wriggles(const Walker<3>&, Vec<3>, const Crossing<3>&);
template bool only_rises(const Walker<2>&, const Crossing<2>&);
template bool only_rises(const Walker<3>&, const Crossing<3>&);
template std::optional<Limit<2>> wall_that_turns_back(Walker<2>&, Vec<2>, const Crossing<2>&);
template std::optional<Limit<3>> wall_that_turns_back(Walker<3>&, Vec<3>, const Crossing<3>&);

}  // namespace surefoot::detail::movement
