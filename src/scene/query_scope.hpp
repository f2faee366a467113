// Which bodies a filter lets through, and the BVHs that may hold them.
#pragma once

#include "scene/bodies.hpp"

namespace surefoot::detail {

template <int D>
bool passes(const Body<D>& body, const Filter& filter) {
  return (body.layers & filter.mask) != 0 && body.id != filter.ignore &&
         (!body.trigger || filter.triggers) &&
         (!filter.accept || filter.accept(body.id, body.user_data));
}

// The bodies that a query searches.
template <int D>
struct QueryScope {
  const Bodies<D>& bodies;
  const Filter& filter;
  bool characters = true;  // And units.

  const UnitFinder<D>* units() const { return D == 2 && characters ? bodies.units() : nullptr; }

  // The only body to search, as in a world that is just one level mesh; otherwise null.
  const Body<D>* lone_body() const {
    if (bodies.solids().size() != 1 || filter.triggers || filter.accept || units() != nullptr ||
        (characters && bodies.has_characters(filter.mask))) {
      return nullptr;
    }
    const Body<D>& body = bodies[bodies.solids().lone_item()];
    return passes(body, filter) ? &body : nullptr;
  }

  // Calls `visit(bvh)` until it returns false. Returns false if it was stopped.
  template <class Visit>
  bool each_bvh(const Visit& visit) const {
    const DynamicBvh<D>* bvhs[3] = {&bodies.solids()};
    int count = 1;
    if (characters && bodies.has_characters(filter.mask)) bvhs[count++] = &bodies.characters();
    if (filter.triggers) bvhs[count++] = &bodies.triggers();
    for (int i = 0; i < count; ++i) {
      if (!visit(*bvhs[i])) return false;
    }
    return true;
  }

  // Calls `visit(body)` for at least those that touch `region`, until it returns false. Returns
  // false if it was stopped.
  template <class Visit>
  bool traverse(const Box<D>& region, const Visit& visit) const {
    const bool finished = each_bvh([&](const DynamicBvh<D>& bvh) {
      return bvh.traverse(region, [&](std::uint32_t index) {
        return !passes(bodies[index], filter) || visit(bodies[index]);
      });
    });
    if (!finished || units() == nullptr) return finished;
    return units()->traverse(region, {}, 0, filter.mask, [&](const Body<D>& unit) {
      return !passes(unit, filter) || visit(unit) ? 0.0 : -1.0;
    });
  }

  // The same for those that `box` meets within `distance` along the unit or zero `direction`.
  // `visit` may shorten `distance`, and makes it negative to stop.
  template <class Visit>
  void traverse(const Box<D>& box, Vec<D> direction, const double& distance,
                const Visit& visit) const {
    each_bvh([&](const DynamicBvh<D>& bvh) {
      bvh.traverse(box, direction, distance, [&](std::uint32_t index) {
        if (passes(bodies[index], filter)) visit(bodies[index]);
        return distance;
      });
      return distance >= 0;
    });
    traverse_units(box, direction, distance, visit);
  }

  template <class Visit>
  void traverse_units(const Box<D>& box, Vec<D> direction, const double& distance,
                      const Visit& visit) const {
    if (distance < 0 || units() == nullptr) return;
    units()->traverse(box, direction, distance, filter.mask, [&](const Body<D>& unit) {
      if (passes(unit, filter)) visit(unit);
      return distance;
    });
  }
};

}  // namespace surefoot::detail
