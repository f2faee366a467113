#include "movement/queries.hpp"

namespace surefoot::detail::movement {

template <int D>
std::optional<Impact<D>> first_impact(Surroundings<D>& around, const Collider<D>& collider,
                                      Vec<D> from, Vec<D> direction, double distance,
                                      IfInside if_inside) {
  Sweep<D> sweep(collider, from, direction, distance, if_inside);
  return sweep.run([&](const auto& test) { around.visit(sweep.path(), test); });
}

template <int D>
std::optional<Impact<D>> impact_with_body(const Body<D>& body, const Pose<D>& pose, Vec<D> origin,
                                          const Collider<D>& collider, Vec<D> from,
                                          Vec<D> displacement, IfInside if_inside) {
  Sweep<D> sweep(collider, from, unit_or(displacement, {}), norm(displacement), if_inside);
  return sweep.run(
      [&](const auto& test) { visit_obstacles(body, pose, origin, sweep.path().bounds(), test); });
}

template <int D>
std::optional<Impact<D>> first_solid_impact(const Bodies<D>& bodies, std::uint32_t mask,
                                            const Collider<D>& collider, Vec<D> position,
                                            Vec<D> displacement, const BodyClock* clock) {
  std::optional<Impact<D>> best;
  Sweep<D> sweep(collider, {}, unit_or(displacement, {}), norm(displacement), IfInside::pass);
  const Box<D> region = sweep.path().bounds();
  bodies.visit_solids(translated(region, position), mask, [&](const Body<D>& body) {
    if (clock != nullptr && clock->is_news(body)) return true;
    visit_obstacles(body, body.pose, position, region,
                    [&](const auto& obstacle) { sweep.test(obstacle, best); });
    return true;
  });
  return best;
}

// NOLINTBEGIN(bugprone-macro-parentheses): D is a template argument.
#define SUREFOOT_INSTANTIATE(D)                                                                \
  template std::optional<Impact<D>> first_impact(Surroundings<D>&, const Collider<D>&, Vec<D>, \
                                                 Vec<D>, double, IfInside);                    \
  template std::optional<Impact<D>> impact_with_body(                                          \
      const Body<D>&, const Pose<D>&, Vec<D>, const Collider<D>&, Vec<D>, Vec<D>, IfInside);   \
  template std::optional<Impact<D>> first_solid_impact(                                        \
      const Bodies<D>&, std::uint32_t, const Collider<D>&, Vec<D>, Vec<D>, const BodyClock*);
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace surefoot::detail::movement
