#include "audit/prober.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::app::audit {

using Kind = Manoeuvre::Kind;
using End = Outcome::End;

Prober::Prober(const Context& context, const Bot& bot, const Graph& graph, Index from,
               std::span<const Index> regions)
    : context_(context),
      bot_(bot),
      graph_(graph),
      regions_(regions),
      from_(from),
      node_(graph[from]) {}

Outcome Prober::attempt(const Manoeuvre& manoeuvre, const Trace& trace) {
  const Outcome outcome = bot_.play(*node_.state, manoeuvre, trace);
  if (outcome.end == End::fell_out) {
    expansion_.falls.push_back({from_, manoeuvre, outcome.last_ground.value_or(node_.position),
                                outcome.turn_point, outcome.drop_point});
  } else if (outcome.end != End::timed_out) {
    const Index to = graph_.find(outcome.state);
    if (to == no_index) {
      expansion_.discoveries.push_back({manoeuvre, outcome.state});
    } else if (to != from_ && !is_known(to)) {
      expansion_.known.push_back(to);
    }
  }
  return outcome;
}

bool Prober::is_known(Index to) const {
  return std::find(expansion_.known.begin(), expansion_.known.end(), to) != expansion_.known.end();
}

void Prober::try_leap(const Manoeuvre& leap) {
  std::vector<Vec3> flight;
  const bool fell_out = attempt(leap, {.flight = &flight}).end == End::fell_out;
  land_under_flight(leap, flight, fell_out);
  if (leap.run_up && leap.jumps) land_beside_flight(flight);
}

Found<Hit3> Prober::cast_sphere_down(Vec3 feet, double radius) const {
  const double depth = std::max(feet.y - context_.level.bounds.min.y, 0.0) + radius;
  return context_.world.sweep(Ball<3>{feet + upward * (context_.def.radius / 4 + radius), radius},
                              upward * -depth);
}

// Aims jumps at the posts and ledges beside a flight that have no node yet.
void Prober::land_beside_flight(std::span<const Vec3> flight) {
  const double width = 2.5 * context_.def.radius;
  Vec3 last = node_.position;
  for (const Vec3& point : flight) {
    if (ground_distance(point, last) < width) continue;
    if (point.y < node_.floor - 2 * context_.def.height) return;
    last = point;
    const auto hit = cast_sphere_down(point + upward * context_.def.radius, width);
    if (!hit || hit->started_inside || hit->normal.y < 0.2) continue;
    const bool is_on_face = dot(hit->normal, hit->surface_normal) > 0.999;
    if ((is_on_face && !context_.is_walkable(hit->normal)) || is_visited(hit->point)) continue;
    aimed_at_.push_back(hit->point);
    attempt({.kind = Kind::aimed_leap, .target = flat(hit->point)});
  }
}

bool Prober::is_visited(Vec3 point) const {
  const double near = context_.grid.side;
  bool visited = std::any_of(aimed_at_.begin(), aimed_at_.end(),
                             [&](Vec3 other) { return distance(other, point) < near; });
  graph_.index().each_near(point, near,
                           [&](Index i) { visited |= std::abs(graph_[i].floor - point.y) < near; });
  return visited;
}

// Repeats a leap, releasing the input early to drop onto each new floor under its flight.
void Prober::land_under_flight(Manoeuvre leap, std::span<const Vec3> flight, bool has_fallen_out) {
  const double radius = context_.def.radius;
  Vec3 last = node_.position;
  leap.late_direction = {};
  for (std::size_t tick = 0; tick + 1 < flight.size(); ++tick) {
    if (ground_distance(flight[tick], last) < radius) continue;
    last = flight[tick];
    const auto below = cast_sphere_down(last, 0.75 * radius);
    if (below ? !is_new_floor(last, *below) : std::exchange(has_fallen_out, true)) continue;
    leap.hold = static_cast<std::uint16_t>(tick + 1);
    attempt(leap);
  }
}

bool Prober::is_new_floor(Vec3 over, const Hit3& floor) const {
  if (!context_.is_walkable(floor.normal)) return false;
  const Index node = graph_.find(at_height(flat(over), floor.point.y));
  return node == no_index || (is_in_other_region(node) && !is_known(node));
}

bool Prober::is_in_other_region(Index node) const {
  return node < regions_.size() && regions_[node] != regions_[from_];
}

}  // namespace surefoot::app::audit
