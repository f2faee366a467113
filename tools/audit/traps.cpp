#include <algorithm>
#include <cmath>

#include "audit/findings.hpp"

namespace surefoot::app::audit {
namespace {

// A region of fewer places that leads on to another trap, or out of the level, is only a ledge on
// the way there.
constexpr std::size_t least_places_of_passage = 16;
// A scenario ends with so many ticks of standing still.
constexpr int ticks_at_end = 15;

// The places of each trap.
std::vector<std::vector<Index>> trap_places(const Site& site, const Places& places) {
  const std::vector<Index> regions = places.regions();
  std::vector<Index> cut_off, number(places.size(), no_index);
  std::vector<Vec3> points;
  for (Index i = 0; i < places.size(); ++i) {
    if (regions[i] == regions[0]) continue;
    number[i] = static_cast<Index>(cut_off.size());
    cut_off.push_back(i);
    points.push_back(places[i].position);
  }
  Groups groups(cut_off.size());
  for (const Index i : cut_off) groups.join(number[i], number[regions[i]]);
  // The search may fail to link the nooks of one trap both ways.
  groups.join_near(points, 2 * site.grid.side, [&](Index a, Index b) {
    const Vec3 waist = upward * (site.def.height / 2);
    return std::abs(points[a].y - points[b].y) <= site.def.step + site.def.radius &&
           site.is_clear(points[a] + waist, points[b] + waist);
  });

  std::vector<bool> leads_on(places.size());
  for (const auto& [from, to] : places.ways()) {
    if (regions[from] != regions[to]) leads_on[regions[from]] = true;
  }
  for (const Fall& fall : places.falls()) leads_on[regions[fall.from]] = true;
  std::vector<std::vector<Index>> traps;
  for (std::vector<Index>& members : groups.lists()) {
    const bool is_passage = std::all_of(members.begin(), members.end(),
                                        [&](Index i) { return leads_on[regions[cut_off[i]]]; });
    if (is_passage && members.size() < least_places_of_passage) continue;
    for (Index& member : members) member = cut_off[member];
    traps.push_back(std::move(members));
  }
  return traps;
}

// Adds a jump in each of four directions and the walk back, where that ends at the same spot.
void struggle(const Site& site, const Pilot& pilot, CharacterState3 state,
              std::vector<HeldInput<3>>& inputs) {
  const Vec3 spot = state.position;
  for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    std::vector<HeldInput<3>> more;
    const Outcome out =
        pilot.play(state, {.kind = Manoeuvre::Kind::leap, .way = way}, {.inputs = &more});
    if (out.end == Outcome::End::fell_out) continue;
    const Outcome back = pilot.play(out.state, {.via = flat(spot)}, {.inputs = &more});
    if (distance(back.state.position, spot) > site.def.radius) continue;
    inputs.insert(inputs.end(), more.begin(), more.end());
    state = back.state;
  }
  // It may hang on an edge only for as long as it pushes.
  const Vec3 last = state.position;
  for (int tick = 0; tick < ticks_at_end; ++tick) state = pilot.step(state, {});
  if (distance(state.position, last) < site.def.radius) inputs.push_back({ticks_at_end, {}});
}

Finding trap_finding(const Site& site, const Pilot& pilot, const Places& places,
                     std::span<const Index> members) {
  Finding trap = {.kind = FindingKind::trap};
  for (const Index i : members) trap.extent.push_back(places[i].position);
  const Index middle = members[most_central(trap.extent)];
  trap.position = places[middle].position;
  struggle(site, pilot, places.travel_to(middle, trap.inputs).state, trap.inputs);

  const bool can_stand =
      std::any_of(members.begin(), members.end(), [&](Index i) { return !places[i].wedged; });
  const double area = static_cast<double>(members.size()) * site.grid.side * site.grid.side;
  trap.message = can_stand ? "no way back from an area of about " + size_text(area)
                           : "the player is wedged here and cannot stand";
  return trap;
}

}  // namespace

std::vector<Finding> find_traps(const Site& site, const Pilot& pilot, const Places& places) {
  const std::vector<std::vector<Index>> traps = trap_places(site, places);
  return site.map(traps.size(),
                  [&](Index i) { return trap_finding(site, pilot, places, traps[i]); });
}

}  // namespace surefoot::app::audit
