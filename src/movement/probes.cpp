#include "movement/probes.hpp"

#include "movement/sweep.hpp"

namespace surefoot::detail::movement {

template <int D>
std::optional<Impact<D>> first_impact(Surroundings<D>& around, const Figure<D>& figure, Vec<D> from,
                                      Vec<D> direction, double distance, IfInside if_inside) {
  std::optional<Impact<D>> best;
  Sweep<D> sweep(figure, from, direction, distance, if_inside);
  around.visit(sweep.path(), [&](const auto& obstacle) {
    sweep.test(obstacle, best);
    return sweep.furthest();
  });
  return best;
}

template <int D>
std::optional<Contact<D>> resting_contact(Surroundings<D>& around, const Figure<D>& figure,
                                          Vec<D> at, Vec<D> down, const Touch<D>& touch) {
  std::optional<Impact<D>> impact;
  Sweep<D> sweep(figure, at, down, 0, IfInside::pass);
  around.visit_one(touch, sweep.path().bounds(),
                   [&](const auto& obstacle) { sweep.test(obstacle, impact); });
  return impact ? std::optional(impact->contact) : std::nullopt;
}

template <int D>
void visit_overlaps(Surroundings<D>& around, const Figure<D>& figure, Vec<D> at, OneSided one_sided,
                    ContactVisitor<D> visit) {
  around.visit({figure, at}, [&](const auto& obstacle) {
    const Vec<D> front = obstacle.front();
    if (front != Vec<D>{} && one_sided == OneSided::passing) return infinity;
    const Gap<D> gap = obstacle.gap(figure, at);
    if (is_inside(figure, gap.size) && (front == Vec<D>{} || dot(front, gap.normal) > edge_on)) {
      visit(contact_with(obstacle, gap));
    }
    return infinity;
  });
}

template std::optional<Impact<2>> first_impact(Surroundings<2>&, const Figure<2>&, Vec<2>, Vec<2>,
                                               double, IfInside);
template std::optional<Impact<3>> first_impact(Surroundings<3>&, const Figure<3>&, Vec<3>, Vec<3>,
                                               double, IfInside);
template std::optional<Contact<2>> resting_contact(Surroundings<2>&, const Figure<2>&, Vec<2>,
                                                   Vec<2>, const Touch<2>&);
template std::optional<Contact<3>> resting_contact(Surroundings<3>&, const Figure<3>&, Vec<3>,
                                                   Vec<3>, const Touch<3>&);
template void visit_overlaps(Surroundings<2>&, const Figure<2>&, Vec<2>, OneSided,
                             ContactVisitor<2>);
template void visit_overlaps(Surroundings<3>&, const Figure<3>&, Vec<3>, OneSided,
                             ContactVisitor<3>);

}  // namespace surefoot::detail::movement
