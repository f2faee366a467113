// Formations. Places are the cells nearest to the centre by the way that a unit walks, so none is
// behind a wall. They are handed out so as to make the sum of squared distances small. Then no two
// paths cross, and those in front get the furthest places.
#include <algorithm>

#include "base/sort.hpp"
#include "navigation/order_step.hpp"

namespace surefoot::detail {
namespace {

// The least distance between places, as a multiple of the two radii.
constexpr double place_spacing = 1.15;
// How many others a unit compares places with at a time.
constexpr std::size_t trade_partners = 64;

// Sorts both lists so that spots which correspond have the same index: it halves both along the
// longer side of the places, and so on. Positions are along the approach and across it.
void match_spots(std::span<FormationSpot> units, std::span<FormationSpot> places) {
  if (places.size() < 2) return;
  Box2 box = empty_box<2>();
  for (const FormationSpot& place : places) box = merged(box, place.position);
  const int axis = box.max.x - box.min.x >= box.max.y - box.min.y ? 0 : 1;
  for (const std::span<FormationSpot> spots : {units, places}) {
    sort_items(spots.begin(), spots.end(), [axis](const FormationSpot& a, const FormationSpot& b) {
      return a.position[axis] != b.position[axis] ? a.position[axis] < b.position[axis]
                                                  : a.number < b.number;
    });
  }
  const std::size_t half = places.size() / 2;
  match_spots(units.first(half), places.first(half));
  match_spots(units.subspan(half), places.subspan(half));
}

// Whether smaller units are on their way to the same goal.
bool has_smaller_company(const OrderState& state, const Squad& squad) {
  return std::any_of(state.squads.begin(), state.squads.end(), [&](const Squad& other) {
    return !other.target && other.goal == squad.goal && other.size_class < squad.size_class;
  });
}

// A set of cells.
class CellSet {
 public:
  bool has(Cell cell) const {
    const std::uint32_t chunk = index_.find(chunk_of(cell));
    return chunk != ChunkIndex::none && flags_[chunk * chunk_cells + index_in_chunk(cell)] != 0;
  }
  void add(Cell cell) {
    std::uint32_t chunk = index_.find(chunk_of(cell));
    if (chunk == ChunkIndex::none) {
      chunk = index_.add(chunk_of(cell));
      flags_.resize(flags_.size() + chunk_cells);
    }
    flags_[chunk * chunk_cells + index_in_chunk(cell)] = 1;
  }

 private:
  ChunkIndex index_;
  Array<std::uint8_t> flags_;
};

}  // namespace

// Whether a unit at a search's first root counts as being at the goal: it is as near as the cells
// and its radius allow, and the goal is in no wall.
bool OrderStep::is_at_goal(const Squad& squad, Vec2 root) {
  const GridLayout& layout = squad.layout;
  const Disc point = {squad.goal, layout.radius / 64, layout.blocked_by};
  return norm(root - squad.goal) <= 1.5 * (layout.radius + layout.cell_size) && fits(point) &&
         walls_.is_open(point, root, WallSet::all);
}

void OrderStep::form_new_squads() {
  // Past this much work, the other squads are formed in later steps.
  constexpr std::int64_t formation_budget = 8000;
  work_ = formation_budget;
  for (std::uint32_t number = 0; number < state_.squads.size() && work_ > 0; ++number) {
    Squad& squad = state_.squads[number];
    if (squad.target || squad.has_formation || walkers_of(squad).empty()) continue;
    Array<std::uint32_t>& members = orders_.numbers_;
    members.clear();
    for (std::uint32_t i = 0; i < state_.orders.size(); ++i) {
      if (state_.orders[i].unit && state_.orders[i].squad == number) members.push_back(i);
    }
    work_ -= static_cast<std::int64_t>(state_.orders.size() / 16);
    form(squad, members, squad.goal);
  }
}

// Whether a unit will stay where it is.
bool OrderStep::is_standing(std::uint32_t dense) const {
  if (units_.slot[dense] == Units::none) return false;
  if (units_.is_holding(dense)) return true;
  const std::uint32_t order = orders_.first_order(units_.id_at(dense));
  return (order == UnitOrder::none || state_.orders[order].is_paused) &&
         units_.traits[dense].wanted_x == 0 && units_.traits[dense].wanted_y == 0;
}

// Visits the circles that reach into `region` where units stand, or will at the end of their
// orders, but for those that unit `dense` passes through.
void OrderStep::visit_taken(const Box2& region, std::uint32_t dense,
                            FunctionRef<void(Vec2, double)> visit) const {
  const auto visit_if_near = [&](std::uint32_t other, Vec2 at, double radius) {
    if (intersects(region, inflated(Box2{at, at}, radius)) &&
        !units_.ignore_each_other(dense, other))
      visit(at, radius);
  };
  units_.visit_near(region, 0, [&](std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t i = begin; i < end; ++i) {
      if (is_standing(i)) visit_if_near(i, units_.position(i), units_.radius(i));
    }
  });
  for (const UnitOrder& order : state_.orders) {
    if (order.unit && order.has_place && order.next == UnitOrder::none) {
      visit_if_near(units_.dense_index_of(order.unit), order.place, order.radius);
    }
  }
}

// Finds up to `count` places, the nearest first. The cells are shifted to put one on the centre.
// `dense` is one of the units.
void OrderStep::find_places(Squad& squad, std::uint32_t dense, Vec2 center, std::size_t count,
                            Array<FormationSpot>& places) {
  const GridLayout& layout = squad.layout;
  const Disc disc = {center, layout.radius, layout.blocked_by};
  SearchTree& tree = orders_.search_;
  if (!start_near(tree, layout, disc, center, 0)) return;
  const Vec2 root = tree.roots()[0].position;
  const Vec2 shift = fits(disc) && sees(disc, root) ? center - root : Vec2{};
  const double spacing = 2 * layout.radius * place_spacing + layout.cell_size;
  const Box2 region =
      inflated(Box2{center, center}, spacing * (8 + 2 * sqrt(static_cast<double>(count))));
  CellSet taken;
  const auto take = [&](Vec2 at, double radius) {
    const double range = (radius + layout.radius) * place_spacing;
    const Box2 box = inflated(Box2{at, at}, range + layout.cell_size);
    // A far larger unit is marked only where the formation may come.
    const Box2 limit = radius > 2 * layout.radius ? region : box;
    const Cell first = layout.cell_at(max(box.min, limit.min) - shift);
    const Cell last = layout.cell_at(min(box.max, limit.max) - shift);
    for (Cell cell = first; cell.row <= last.row; ++cell.row) {
      for (cell.column = first.column; cell.column <= last.column; ++cell.column) {
        const Vec2 position = layout.position(cell, Anchor::center) + shift;
        if (norm_squared(position - at) < square(range)) taken.add(cell);
      }
    }
  };
  // A lone unit goes to the very point, if that is free when it gets there.
  if (count > 1 || has_smaller_company(state_, squad)) visit_taken(region, dense, take);
  const auto cells_each = static_cast<std::int64_t>(square(spacing / layout.cell_size));
  const std::int64_t allowed = 4000 + 8 * cells_each * static_cast<std::int64_t>(count);
  std::int64_t work = allowed;
  tree.grow(grid_for(layout), work, on_known_ground, [&](Cell cell, SearchNode node) {
    if (taken.has(cell)) return false;
    Vec2 place = tree.position(cell, node);
    const Disc shifted = {place + shift, layout.radius, layout.blocked_by};
    if (shift != Vec2{} && fits(shifted) && sees(shifted, place)) place = shifted.center;
    if (node.is_root() && shift != Vec2{}) place = center;
    // A place that is off its cell's point may be too near to one of the last.
    if (norm_squared(place - layout.position(cell, Anchor::center) - shift) >
            square(layout.radius / 16) &&
        std::any_of(places.begin(), places.end(), [&](const FormationSpot& other) {
          return norm_squared(other.position - place) < square(2 * layout.radius);
        })) {
      return false;
    }
    take(place, layout.radius);
    places.push_back({place, static_cast<std::uint32_t>(places.size())});
    squad.extent = max(squad.extent, norm(place - center));
    squad.depth = max(squad.depth, tree.length_to_root(node));
    return places.size() == count;
  });
  work_ -= allowed - work;
}

// `members` are the numbers of orders.
void OrderStep::form(Squad& squad, std::span<const std::uint32_t> members, Vec2 center) {
  Array<FormationSpot> units, places;
  Vec2 middle;
  for (const std::uint32_t number : members) {
    UnitOrder& order = state_.orders[number];
    order.has_place = false;
    // From the centre, so that the sum keeps its digits.
    units.push_back({units_.position(units_.dense_index_of(order.unit)) - center, number});
    middle += units.back().position / static_cast<double>(members.size());
  }
  const bool is_first = !std::exchange(squad.has_formation, true);
  if (is_first) squad.approach = unit_or(-middle, {1, 0});
  const Disc disc = {center, squad.layout.radius, squad.layout.blocked_by};
  Disc site = disc;
  // Smaller units may fit through where the way ends, and cannot push this formation. So it is back
  // from there and to one side. The tries alternate sides.
  if (center != squad.goal && has_smaller_company(state_, squad) &&
      fits({squad.goal, disc.radius / 64, disc.mask})) {
    const Vec2 back = unit_or(center - squad.goal, {}) * disc.radius;
    double side = 3 + 1.5 * sqrt(static_cast<double>(members.size()));
    for (; abs(side) > 1; side *= -0.85) {
      site.center = center + back * (abs(side) * 0.7) + perpendicular(back) * side;
      if (fits(site) && sees(site, center)) break;
      site.center = center;
    }
  }
  find_places(squad, units_.dense_index_of(state_.orders[members[0]].unit), site.center,
              members.size(), places);
  squad.extent += norm(site.center - center);
  squad.depth += norm(site.center - center);
  // In a wall or a tight spot, only a search can tell which place is nearest for whom.
  if (is_first && !fits(disc)) request_search(squad, SearchNeed::lost);
  // With no room for all, the rest come as near as they can.
  const Vec2 nearest = places.empty() ? center : places[0].position;
  while (places.size() < members.size()) {
    places.push_back({nearest, static_cast<std::uint32_t>(places.size())});
  }
  Array<Vec2> positions;
  const auto turned = [&](Vec2 offset) {
    return Vec2{dot(squad.approach, offset), cross(squad.approach, offset)};
  };
  for (std::size_t i = 0; i < members.size(); ++i) {
    positions.push_back(places[i].position);
    places[i].position = turned(places[i].position - center);
    units[i].position = turned(units[i].position);
  }
  match_spots(units, places);
  const Array<SearchTree::Root>& roots = orders_.search_.roots();
  const bool is_cut_off = center != squad.goal ||
                          !(fits(disc) || (!roots.empty() && is_at_goal(squad, roots[0].position)));
  for (std::size_t i = 0; i < members.size(); ++i) {
    UnitOrder& order = state_.orders[units[i].number];
    order.place = positions[places[i].number];
    order.center = center;
    order.has_place = true;
    order.is_cut_off = is_cut_off;
    // One that is on a way keeps to it until its turn to look comes.
    if (order.steering != Steering::routed && order.steering != Steering::nearby) {
      order.steering = Steering::unplanned;
      order.aim = order.place;
    }
    order.until_look = 0;
    order.least_left = -1;
  }
}

// Where a unit would be if the rest of its way were straight.
Vec2 OrderStep::approach_position(const Walker& walker) const {
  const UnitOrder& order = *walker.order;
  if (order.steering != Steering::routed) return walker.position;
  const Vec2 approach = squad_of(walker).approach;
  return order.center - approach * order.way_left + perpendicular(approach) * order.lane;
}

// Gates and corners shuffle a squad, so its units keep swapping places as they come near.
void OrderStep::trade_places(const Walker& walker) {
  UnitOrder& order = *walker.order;
  const std::span<Walker> all = walkers_of(squad_of(walker));
  const std::size_t count = std::min(all.size(), trade_partners);
  // Each look tries other partners, from all over the squad.
  const std::size_t stride = all.size() / count;
  const std::size_t first = (std::uint64_t{state_.steps} + order.unit.index) * 7919 % all.size();
  UnitOrder* best = nullptr;
  double most = square(walker.radius) / 2;
  for (std::size_t i = 0; i < count; ++i) {
    const Walker& other = all[(first + i * stride) % all.size()];
    const double gain =
        dot(walker.position - approach_position(other), other.order->place - order.place);
    if (gain <= most || other.order->center != order.center) continue;
    most = gain;
    best = other.order;
  }
  work_ -= static_cast<std::int64_t>(count / 8);
  if (best == nullptr || !sees(disc_of(walker), best->place)) return;
  std::swap(order.place, best->place);
  order.until_look = best->until_look = 0;
  order.least_left = best->least_left = -1;
}

bool OrderStep::is_taken(Vec2 place, const Walker& walker) {
  // A slight overlap is pushed apart.
  constexpr double overlap = 0.9;
  bool found = false;
  work_ -= 2;
  units_.visit_near(
      inflated(Box2{place, place}, walker.radius), 0, [&](std::uint32_t begin, std::uint32_t end) {
        for (std::uint32_t i = begin; i < end && !found; ++i) {
          found = norm(units_.position(i) - place) < (walker.radius + units_.radius(i)) * overlap &&
                  is_standing(i) && !units_.ignore_each_other(walker.dense, i);
        }
      });
  return found;
}

// How far it is from a unit's place to the first free spot in a direction, up to `limit`.
double OrderStep::distance_to_free_spot(const Walker& walker, Vec2 direction, double limit) {
  double length = 0;
  while (length < limit && is_taken(walker.order->place + direction * length, walker)) {
    length += walker.radius / 2;
  }
  return min(length, limit);
}

// A unit whose place is taken gets a free spot near it, on its own side. It decides only when it is
// almost at the others, since they may yet leave. The formation then reaches that far.
void OrderStep::leave_taken_place(const Walker& walker) {
  // In radii: the widest crowd that it looks across, and how near to its edge it decides.
  constexpr double widest_crowd = 64, deciding_gap = 4;
  UnitOrder& order = *walker.order;
  const double to_place = norm(walker.position - order.place);
  const Vec2 back = unit_or(walker.position - order.place, {1, 0});
  double least = distance_to_free_spot(walker, back, min(to_place, widest_crowd * walker.radius));
  if (least == 0 || to_place - least >= deciding_gap * walker.radius) return;
  Vec2 best = order.place + back * least;
  // With only the way straight back, units that come from one side would end in a line.
  for (const double slope : {0.5, -0.5, 1.2, -1.2, 4.0, -4.0}) {
    const Vec2 direction = unit_or(back + perpendicular(back) * slope, back);
    const double limit = least - 2 * walker.radius;
    const double length = distance_to_free_spot(walker, direction, limit);
    Disc spot = disc_of(walker);
    spot.center = order.place + direction * length;
    if (length >= limit || !fits(spot) || !sees(spot, walker.position)) continue;
    least = length;
    best = spot.center;
  }
  order.place = best;
  order.least_left = -1;
  Squad& squad = squad_of(walker);
  squad.extent = max(squad.extent, norm(best - order.center));
}

}  // namespace surefoot::detail
