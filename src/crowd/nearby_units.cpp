#include "crowd/nearby_units.hpp"

namespace surefoot::detail {

std::uint32_t visit_units(const Units& units, const Box2& region, double margin,
                          FunctionRef<void(std::uint32_t)> visit) {
  std::uint32_t count = 0;
  units.visit_near(region, margin, [&](std::uint32_t begin, std::uint32_t end) {
    count += end - begin;
    for (std::uint32_t i = begin; i < end; ++i) {
      const Vec2 at = units.position(i);
      if (intersects(region, inflated(Box2{at, at}, units.radius(i) * (1 + margin)))) visit(i);
    }
  });
  return count;
}

void visit_near_characters(const Units& units, const Bodies<2>& bodies, const Box2& region,
                           std::uint32_t mask, double margin,
                           FunctionRef<void(std::uint32_t)> visit) {
  if (!bodies.has_characters(mask) || units.count() == 0) return;
  const double widest = smallest(half_size(region));  // No radius is more.
  bodies.visit_characters(inflated(region, widest * margin), mask, [&](const Body<2>& body) {
    visit_units(units, bodies.proxy(body.id.index).bounds, margin, [&](std::uint32_t i) {
      if (units.slot[i] != Units::none && (units.blocked_by(i) & body.layers) != 0 &&
          !units.is_holding(i))
        visit(i);
    });
    return true;
  });
}

}  // namespace surefoot::detail
