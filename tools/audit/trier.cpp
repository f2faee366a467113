#include "audit/trier.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::app::audit {

using Kind = Manoeuvre::Kind;
using End = Outcome::End;

Trier::Trier(const Site& site, const Pilot& pilot, const Places& places, Index from,
             std::span<const Index> regions)
    : site_(site),
      pilot_(pilot),
      places_(places),
      regions_(regions),
      from_(from),
      place_(places[from]) {}

Outcome Trier::attempt(const Manoeuvre& manoeuvre, const Notes& notes) {
  const Outcome outcome = pilot_.play(*place_.state, manoeuvre, notes);
  if (outcome.end == End::fell_out) {
    trials_.falls.push_back({from_, manoeuvre, outcome.stood.value_or(place_.position),
                             outcome.turned, outcome.slipped});
  } else if (outcome.end != End::lost) {
    const Index to = places_.find(outcome.state);
    if (to == no_index) {
      trials_.discoveries.push_back({manoeuvre, outcome.state});
    } else if (to != from_ && !is_known(to)) {
      trials_.known.push_back(to);
    }
  }
  return outcome;
}

bool Trier::is_known(Index to) const {
  return std::find(trials_.known.begin(), trials_.known.end(), to) != trials_.known.end();
}

void Trier::fly(const Manoeuvre& leap) {
  std::vector<Vec3> flight;
  const bool fell_out = attempt(leap, {.flight = &flight}).end == End::fell_out;
  let_go_on_the_way(leap, flight, fell_out);
  if (leap.run_up && leap.jumps) hop_aside(flight);
}

Found<Hit3> Trier::ball_down(Vec3 soles, double radius) const {
  const double depth = std::max(soles.y - site_.level.bounds.min.y, 0.0) + radius;
  return site_.world.sweep(Ball<3>{soles + upward * (site_.def.radius / 4 + radius), radius},
                           upward * -depth);
}

// Aims at the posts and ledges that a flight passed by, and that nothing has landed on.
void Trier::hop_aside(std::span<const Vec3> flight) {
  const double width = 2.5 * site_.def.radius;
  Vec3 last = place_.position;
  for (const Vec3& point : flight) {
    if (ground_distance(point, last) < width) continue;
    if (point.y < place_.floor - 2 * site_.def.height) return;
    last = point;
    const auto hit = ball_down(point + upward * site_.def.radius, width);
    if (!hit || hit->started_inside || hit->normal.y < 0.2) continue;
    const bool is_on_face = dot(hit->normal, hit->surface_normal) > 0.999;
    if ((is_on_face && !site_.is_walkable(hit->normal)) || is_visited(hit->point)) continue;
    hopped_.push_back(hit->point);
    attempt({.kind = Kind::hop, .target = flat(hit->point)});
  }
}

bool Trier::is_visited(Vec3 point) const {
  const double near = site_.grid.side;
  bool visited = std::any_of(hopped_.begin(), hopped_.end(),
                             [&](Vec3 other) { return distance(other, point) < near; });
  places_.index().each_near(
      point, near, [&](Index i) { visited |= std::abs(places_[i].floor - point.y) < near; });
  return visited;
}

// Tries a leap again, to come down on each floor under its flight that would be news.
void Trier::let_go_on_the_way(Manoeuvre leap, std::span<const Vec3> flight, bool has_fallen_out) {
  const double radius = site_.def.radius;
  Vec3 last = place_.position;
  leap.then = {};
  for (std::size_t tick = 0; tick + 1 < flight.size(); ++tick) {
    if (ground_distance(flight[tick], last) < radius) continue;
    last = flight[tick];
    const auto below = ball_down(last, 0.75 * radius);
    if (below ? !is_news(last, *below) : std::exchange(has_fallen_out, true)) continue;
    leap.hold = static_cast<std::uint16_t>(tick + 1);
    attempt(leap);
  }
}

bool Trier::is_news(Vec3 over, const Hit3& floor) const {
  if (!site_.is_walkable(floor.normal)) return false;
  const Index place = places_.find(at_height(flat(over), floor.point.y));
  return place == no_index || (is_elsewhere(place) && !is_known(place));
}

bool Trier::is_elsewhere(Index place) const {
  return place < regions_.size() && regions_[place] != regions_[from_];
}

}  // namespace surefoot::app::audit
