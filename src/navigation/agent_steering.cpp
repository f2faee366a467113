// How one agent follows its way, as if it were alone.
#include <algorithm>

#include "navigation/agents.hpp"
#include "navigation/nav_funnel.hpp"

namespace surefoot::detail::nav {
namespace {

// Lengths and waits are in radii.

// An agent keeps this far from the mesh's corners. Those of a horde keep up to `horde_spread`
// further, each its own amount, so that they turn a corner in a wide front.
constexpr double corner_margin = 0.6, horde_spread = 3;
// Within this of a corner, it heads for the next.
constexpr double corner_reach = 0.3;
constexpr Index substeps_per_aim = 8;
// A corridor that does not reach the end is filled again when this few crossings are left.
constexpr Index min_corridor = 6;

// An agent is at its goal within the first, or within the second once it has waited for the third.
constexpr double goal_reach = 0.05, loose_goal_reach = 1.5, loose_goal_wait = 6;
// A follower stops at this gap, reports within the second, and goes on at the third.
constexpr double target_gap = 0.0625, report_gap = 0.25, resume_gap = 1;
constexpr double wait_when_cut_off = 30, wait_until_giving_up = 1500;
constexpr double progress_length = 0.5, setback_length = 6;

// An agent that the level has held back by this much steps aside, each time further and to the
// other side.
constexpr double max_held = 1.5, detour_length = 1.25;
constexpr Index max_detours = 16, max_failed_links = 8;

// It takes off within this of a link's start, or after this wait.
constexpr double take_off_reach = 0.02, max_approach = 4;
// The game may teleport it this far from the start of a custom link, as into a lift.
constexpr double boarding_reach = 8;

void relocate(const Substep& now, Agent& agent) {
  agent.place = nearest_place(now.graph.floor(), agent.position);
}

void track(const Substep& now, Agent& agent) {
  const Floor floor = now.graph.floor();
  const Trace walk =
      trace(floor, agent.place.polygon, flat(agent.place.point), flat(agent.position));
  const Box3& bounds = floor.base.sources[floor.polygons[walk.polygon].origin].bounds;
  const double slack = now.def().step + now.def().radius, y = agent.position.y;
  if (agent.grounded && (walk.blocked || y < bounds.min.y - slack || y > bounds.max.y + slack)) {
    relocate(now, agent);
  } else if (!walk.blocked) {
    agent.place = {agent.position, walk.polygon};
  }
}

// Drops the crossings that are behind the agent, or its whole way if it has left that.
void advance(const Graph& graph, Agent& agent) {
  Corridor& corridor = agent.corridor;
  agent.aim_left = 0;
  for (Index i = 0; i < corridor.count; ++i) {
    const Crossing& crossing = graph.crossings[corridor.crossings[i]];
    if (crossing.to != agent.place.polygon || crossing.link != none) continue;
    Index* const first = corridor.crossings.data();
    std::copy(first + i + 1, first + corridor.count, first);
    corridor.count -= i + 1;
    if (corridor.is_whole || corridor.link(graph) != nullptr || corridor.count >= min_corridor) {
      return;
    }
    break;
  }
  agent.has_way = false;
}

// Whether the game has teleported the agent away from its link.
bool is_taken_off_link(const Substep& now, const Agent& agent, Vec3 moved) {
  const double radius = now.def().radius;
  const double run = max(now.graph.settings().speed, agent.order.speed) * now.dt + 2 * radius;
  if (agent.link.kind != NavLinkKind::custom) return norm(flat(moved)) > run;
  return norm(moved) > run && norm(agent.position - agent.link.from) > boarding_reach * radius;
}

// Returns whether the agent is still on the link.
bool follow_link(const Substep& now, Agent& agent, Vec3 moved) {
  const NavSettings& settings = now.graph.settings();
  const double radius = now.def().radius;
  if (is_taken_off_link(now, agent, moved)) return false;
  if (agent.gait == Gait::approaching_link) {
    if (norm(flat(agent.link.from - agent.position)) <= take_off_reach * radius ||
        agent.link_time * agent.order.speed > max_approach * radius) {
      agent.gait = Gait::on_link;
      agent.link_time = 0;
    }
    return true;
  }
  const LinkProgress progress =
      link_progress(settings, agent.link, agent.position, agent.grounded, agent.link_time);
  if (progress == LinkProgress::failed) ++agent.failed_links;
  return progress == LinkProgress::under_way;
}

void find_way(const Substep& now, const Destination& destination, Agent& agent, Search* search) {
  Corridor& corridor = agent.corridor;
  agent.has_way = true;
  agent.way_version = destination.version;
  agent.aim_left = 0;
  if (destination.field) {
    corridor = destination.field->corridor_from(agent.place);
    return;
  }
  const Place end =
      search->find_nearest(now.graph, agent.place, destination.spot, destination.goal);
  corridor = {
      .is_whole = true,
      .reaches_goal = end.polygon == destination.spot.polygon &&
                      is_at(now.graph.settings(),
                            nearest_place(now.graph.floor(), destination.goal), destination.goal),
      .end = end.point};
  for (const Index crossing : search->way()) {
    corridor.is_whole = corridor.add(now.graph, crossing);
    if (!corridor.is_whole) break;
  }
  double length = 0;
  Vec3 last = agent.place.point;
  pull_string(now.graph, last, corridor.portals(), corridor.last_point(now.graph), 0,
              [&](Vec3 corner) {
                length += norm(flat(corner - std::exchange(last, corner)));
                return true;
              });
  agent.beyond_corridor = corridor.is_whole ? 0 : max(search->cost() - length, 0);
}

void take_aim(const Substep& now, const Destination& destination, Agent& agent, double reach) {
  const Vec2 position = flat(agent.position);
  const double own_share = (agent.id.index * 0x9e3779b9U >> 16) * 0x1p-16;
  const double margin = corner_margin + (destination.field ? horde_spread * own_share : 0);
  bool has_aim = false;
  Vec2 last = position;
  double length = 0;
  pull_string(now.graph, agent.place.point, agent.corridor.portals(),
              agent.corridor.last_point(now.graph), margin * now.def().radius, [&](Vec3 corner) {
                if (has_aim) length += norm(flat(corner) - last);
                last = flat(corner);
                if (!has_aim) agent.aim = last;
                has_aim = has_aim || norm_squared(last - position) > square(reach);
                return !has_aim || !destination.field;
              });
  // The field's measure is the same for all, whatever their margins, so it ranks them fairly.
  agent.beyond_aim = destination.field ? destination.field->exit_from(agent.place).cost -
                                             norm(agent.aim - position)
                                       : length + agent.beyond_corridor;
  agent.aim_left = substeps_per_aim;
}

void note_progress(const Substep& now, const Destination& destination, Agent& agent) {
  const double radius = now.def().radius;
  agent.stall += agent.order.speed * now.dt / radius;
  agent.least_remaining += destination.moved;
  if (agent.remaining < agent.least_remaining - progress_length * radius) {
    // What a detour alone gains does not show that it is past the obstacle.
    if (agent.stall < setback_length && agent.detour <= 0 && agent.held == 0) agent.detours = 0;
    agent.least_remaining = agent.remaining;
    agent.stall = 0;
    // In a full room, what one gains another loses. Only a target gives reason to start again.
    if (destination.target) agent.circling = 0;
  }
  if (agent.remaining > agent.least_remaining + setback_length * radius && agent.detours == 0) {
    agent.least_remaining = agent.remaining;
  }
}

// From the agent's centre to a goal, or from its edge to a target's.
double gap_to(const Substep& now, const Destination& destination, const Agent& agent) {
  const Vec3 way = destination.position - agent.position;
  const Vec2 across = max(abs(flat(way)) - flat(destination.half_size), Vec2{});
  const double edges = destination.target ? destination.radius + now.def().radius : 0;
  const double above = way.y - now.def().height;
  const double below = -way.y - max(2 * destination.half_size.y, now.def().step + now.def().radius);
  return norm(Vec2{max(norm(across) - edges, 0), max(max(above, below), 0)});
}

// How far the agent is from the end of its way, if that is in sight.
double gap_to_end(const Substep& now, const Agent& agent) {
  const Vec3 way = agent.corridor.end - agent.position;
  const bool is_in_sight = agent.corridor.is_whole && agent.aim == flat(agent.corridor.end) &&
                           abs(way.y) <= now.def().height / 2 + now.def().step;
  return is_in_sight ? norm(flat(way)) : infinity;
}

Request judge_follower(const Substep& now, const Destination& destination, Agent& agent) {
  const double radius = now.def().radius, gap = gap_to(now, destination, agent);
  const double reach = agent.order.reach;
  const double slack = agent.gait == Gait::near ? report_gap * radius : 0;
  if (gap <= max(reach, target_gap * radius) + slack ||
      gap_to_end(now, agent) <= report_gap * radius + slack) {
    agent.gait = Gait::near;
  } else if (agent.gait == Gait::near) {
    agent.gait = Gait::walking;
  }
  if (gap > max(reach, report_gap * radius) + resume_gap * radius) agent.has_reported = false;
  if (gap > max(reach, report_gap * radius) || agent.has_reported) return Request::nothing;
  agent.has_reported = true;
  return Request::report;
}

Request judge_traveller(const Substep& now, const Destination& destination, Agent& agent) {
  const double radius = now.def().radius;
  const double reach = agent.stall > loose_goal_wait ? loose_goal_reach : goal_reach;
  const bool is_at_end = gap_to_end(now, agent) <= reach * radius;
  if (agent.grounded &&
      ((is_at_end && agent.corridor.reaches_goal) ||
       (agent.order.reach > 0 && gap_to(now, destination, agent) <= agent.order.reach))) {
    return Request::finish;
  }
  if (is_at_end) {
    agent.gait = Gait::near;
  } else if (agent.gait == Gait::near) {
    agent.gait = Gait::walking;
  }
  const bool has_failed = agent.detours > max_detours || agent.failed_links > max_failed_links ||
                          agent.stall > (is_at_end ? wait_when_cut_off : wait_until_giving_up);
  return has_failed ? Request::give_up : Request::nothing;
}

// For what the mesh does not know of, such as a crate or the player.
Vec2 step_aside(const Substep& now, Agent& agent, Vec2 course) {
  if (agent.held > max_held && agent.detour <= 0) {
    agent.held = 0;
    agent.detour = detour_length * (1 + agent.detours++ % max_detours);
  }
  if (agent.detour <= 0) return course;
  agent.detour -= agent.order.speed * now.dt / now.def().radius;
  return perpendicular(course) * (agent.detours % 2 == 0 ? 1 : -1);
}

}  // namespace

void begin_order(Agent& agent) {
  // A jump cannot be broken off.
  if (agent.gait != Gait::on_link || agent.link.kind == NavLinkKind::custom)
    agent.gait = Gait::idle;
  agent.has_way = agent.has_reported = false;
  agent.least_remaining = unlimited;
  agent.remaining = agent.stall = agent.circling = agent.held = agent.detour = 0;
  agent.detours = agent.failed_links = 0;
}

void leave_link(Agent& agent) {
  agent.gait = Gait::idle;
  agent.has_way = false;
  agent.place = {};
  if (agent.obeys()) agent.wanted = {};
}

void observe(const Substep& now, Agent& agent, Vec3 position, bool grounded,
             FunctionRef<bool()> touches_wall) {
  const double radius = now.def().radius;
  const Vec3 moved = position - agent.position;
  const bool has_landed = grounded && !agent.grounded;
  agent.position = position;
  agent.grounded = grounded;
  if (agent.is_crossing()) {
    if (follow_link(now, agent, moved)) return;
    leave_link(agent);
  }

  if (agent.gait == Gait::walking) {
    const double asked = norm(agent.step);
    // With no wall it is only slow to start or turn, as on ice.
    const bool is_held = dot(flat(moved), agent.step) < square(asked) / 4 && touches_wall();
    agent.held = max(agent.held + (is_held ? asked : -asked / 2) / radius, 0);
  }
  const Index before = agent.place.polygon;
  if (!agent.place || has_landed || (grounded && norm_squared(moved) > square(2 * radius))) {
    relocate(now, agent);
  } else if (moved != Vec3{}) {
    track(now, agent);
  }
  if (agent.place.polygon != before && agent.has_way) advance(now.graph, agent);
}

Request steer(const Substep& now, Agent& agent, Search* search) {
  if (agent.is_crossing()) return Request::nothing;
  if (!agent.obeys()) {
    agent.gait = agent.wanted == Vec2{} ? Gait::idle : Gait::steered;
    return Request::nothing;
  }
  const Destination& destination = now.destinations[agent.destination];
  agent.wanted = {};
  if (destination.is_lost || !agent.place || !destination.spot) {
    agent.gait = Gait::idle;
    return destination.is_lost || !destination.target ? Request::give_up : Request::nothing;
  }
  if (!agent.has_way || agent.way_version != destination.version) {
    if (!destination.field && search == nullptr) return Request::search;
    find_way(now, destination, agent, search);
  }
  if (agent.gait < Gait::walking) agent.gait = Gait::walking;
  if (agent.corridor.reaches_goal && agent.corridor.end != destination.spot.point) {
    agent.corridor.end = destination.spot.point;
    if (agent.corridor.is_whole) agent.aim_left = 0;
  }

  const Vec2 position = flat(agent.position);
  const double reach = max(corner_reach * now.def().radius, agent.order.speed * now.dt);
  if (agent.aim_left == 0 || norm_squared(agent.aim - position) <= square(reach)) {
    take_aim(now, destination, agent, reach);
  }
  --agent.aim_left;
  const double distance = norm(agent.aim - position);
  agent.remaining = max(distance + agent.beyond_aim, 0);
  note_progress(now, destination, agent);
  const Request request = destination.target ? judge_follower(now, destination, agent)
                                             : judge_traveller(now, destination, agent);
  if (agent.gait != Gait::near && request < Request::finish && distance > 0) {
    const Vec2 course = step_aside(now, agent, (agent.aim - position) / distance);
    agent.wanted = course * min(agent.order.speed, distance / now.dt);
  }
  return request;
}

}  // namespace surefoot::detail::nav
