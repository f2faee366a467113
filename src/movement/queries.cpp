#include "movement/queries.hpp"

namespace surefoot::detail::movement {

template <int D>
std::optional<Impact<D>> first_impact(Surroundings<D>& around, const Collider<D>& collider,
                                      Vec<D> from, Vec<D> direction, double distance,
                                      IfInside if_inside) {
  std::optional<Impact<D>> best;
  Sweep<D> sweep(collider, from, direction, distance, if_inside);
  around.visit(sweep.path(), [&](const auto& obstacle) {
    sweep.test(obstacle, best);
    return sweep.furthest();
  });
  return best;
}

template <int D>
std::optional<Impact<D>> impact_with(Surroundings<D>& around, const Feature<D>& feature,
                                     const Collider<D>& collider, Vec<D> from, Vec<D> direction,
                                     double distance, IfInside if_inside) {
  std::optional<Impact<D>> impact;
  Sweep<D> sweep(collider, from, direction, distance, if_inside);
  around.visit_one(feature, sweep.path(),
                   [&](const auto& obstacle) { sweep.test(obstacle, impact); });
  return impact;
}

template <int D>
std::optional<Impact<D>> impact_with_body(const Body<D>& body, const Pose<D>& pose, Vec<D> origin,
                                          const Collider<D>& collider, Vec<D> from,
                                          Vec<D> displacement, IfInside if_inside) {
  std::optional<Impact<D>> best;
  Sweep<D> sweep(collider, from, unit_or(displacement, {}), norm(displacement), if_inside);
  visit_obstacles(body, pose, origin, sweep.path().bounds(),
                  [&](const auto& obstacle) { sweep.test(obstacle, best); });
  return best;
}

template <int D>
double free_distance(const Bodies<D>& bodies, const Profile<D>& profile, Vec<D> position,
                     Vec<D> direction, double distance) {
  const Collider<D> collider = profile.collider(position);
  const Vec<D> way = direction * distance;
  const Box<D> region = swept(inflated(collider.bounds, look_ahead(collider)), way);
  double free = distance;
  bodies.visit_solids(translated(region, position), profile.def().mask, [&](const Body<D>& body) {
    const auto impact =
        impact_with_body(body, body.pose, position, collider, {}, way, IfInside::pass);
    if (impact) free = min(free, impact->distance);
    return true;
  });
  return free;
}

#define SUREFOOT_INSTANTIATE(D)                                                                   \
  template std::optional<Impact<D>> first_impact(Surroundings<D>&, const Collider<D>&, Vec<D>,    \
                                                 Vec<D>, double, IfInside);                       \
  template std::optional<Impact<D>> impact_with(                                                  \
      Surroundings<D>&, const Feature<D>&, const Collider<D>&, Vec<D>, Vec<D>, double, IfInside); \
  template std::optional<Impact<D>> impact_with_body(                                             \
      const Body<D>&, const Pose<D>&, Vec<D>, const Collider<D>&, Vec<D>, Vec<D>, IfInside);      \
  template double free_distance(const Bodies<D>&, const Profile<D>&, Vec<D>, Vec<D>, double);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot::detail::movement
