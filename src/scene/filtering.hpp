// Which bodies a filter lets through, and the trees that may hold them.
#pragma once

#include "scene/bodies.hpp"

namespace surefoot::detail {

template <int D>
bool passes(const Body<D>& body, const Filter& filter) {
  return (body.layers & filter.mask) != 0 && body.id != filter.ignore &&
         (!body.trigger || filter.triggers) &&
         (!filter.accept || filter.accept(body.id, body.user_data));
}

// What a query is asked of.
template <int D>
struct Subject {
  const Bodies<D>& bodies;
  const Filter& filter;
  bool characters = true;  // And units.

  const UnitFinder<D>* units() const { return D == 2 && characters ? bodies.units() : nullptr; }

  // The one body that there is to ask, as in a world of one level; or else null.
  const Body<D>* lone_body() const {
    if (bodies.solids().size() != 1 || filter.triggers || filter.accept || units() != nullptr ||
        (characters && bodies.has_characters(filter.mask))) {
      return nullptr;
    }
    const Body<D>& body = bodies[bodies.solids().lone_item()];
    return passes(body, filter) ? &body : nullptr;
  }

  // Calls `visit(tree)` until it returns false. Returns false if it was stopped.
  template <class Visit>
  bool each_tree(const Visit& visit) const {
    const DynamicBvh<D>* trees[3] = {&bodies.solids()};
    int count = 1;
    if (characters && bodies.has_characters(filter.mask)) trees[count++] = &bodies.characters();
    if (filter.triggers) trees[count++] = &bodies.triggers();
    for (int i = 0; i < count; ++i) {
      if (!visit(*trees[i])) return false;
    }
    return true;
  }

  // Calls `visit(body)` for at least those that touch `region`, until it returns false. Returns
  // false if it was stopped.
  template <class Visit>
  bool walk(const Box<D>& region, const Visit& visit) const {
    const bool finished = each_tree([&](const DynamicBvh<D>& tree) {
      return tree.walk(region, [&](std::uint32_t index) {
        return !passes(bodies[index], filter) || visit(bodies[index]);
      });
    });
    if (!finished || units() == nullptr) return finished;
    return units()->walk(region, {}, 0, filter.mask, [&](const Body<D>& unit) {
      return !passes(unit, filter) || visit(unit) ? 0.0 : -1.0;
    });
  }

  // The same for those that `box` meets within `distance` along the unit or zero `direction`.
  // `visit` may shorten `distance`, and makes it negative to stop.
  template <class Visit>
  void walk(const Box<D>& box, Vec<D> direction, const double& distance, const Visit& visit) const {
    each_tree([&](const DynamicBvh<D>& tree) {
      tree.walk(box, direction, distance, [&](std::uint32_t index) {
        if (passes(bodies[index], filter)) visit(bodies[index]);
        return distance;
      });
      return distance >= 0;
    });
    if (distance < 0 || units() == nullptr) return;
    units()->walk(box, direction, distance, filter.mask, [&](const Body<D>& unit) {
      if (passes(unit, filter)) visit(unit);
      return distance;
    });
  }
};

}  // namespace surefoot::detail
