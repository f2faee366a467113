// Local avoidance, by the 2D crowd's rules. Each neighbour is a half plane that limits the agent's
// step to its share of the gap, so no pressure builds up. Of any two, one has the right of way: it
// may lean into the other, which backs off, and may then lean into those behind it.
#include "base/bounded_list.hpp"
#include "navigation/agents.hpp"

namespace surefoot::detail::nav {
namespace {

// Lengths and waits are in radii.

constexpr double agent_lean = 0.14;
// The most that it backs off in a substep, unless it walks faster.
constexpr double max_retreat = 0.2;
// An overlap below this moves no one, so that a crowd comes to rest.
constexpr double agent_slack = 0.02;
// Those that stand deeper in each other than this are a pile, where none holds another back.
constexpr double pile_depth = 0.5;
// The first of a jam leans further after this wait, by this much for each radius of waiting.
constexpr double squeeze_wait = 20, squeeze_rate = 0.05;
// An agent joins those that stand ahead of it within this gap, and leaves beyond the second.
constexpr double joining_gap = 0.25, leaving_gap = 0.75;
// It looks for room along their outline after the first wait. A follower joins after the second.
// That passes this much faster while it is enclosed.
constexpr double circling_wait = 3, joining_wait = 30, enclosed_rate = 6;
// One with a goal ends its order after this wait or twice as much circling, or at once within the
// disc that those who have arrived would fill at this density.
constexpr double outsider_wait = 100, formation_density = 0.6;
// It steers round those that it would pass within this, if they stand or come toward it.
constexpr double passing_width = 2.3, max_swerve = 1.5;
// Head on, both keep to this side.
constexpr double passing_bias = 0.2;
// It may take a link within the first of its start, if no one is within the second of its end.
// After this wait it goes anyway.
constexpr double link_reach = 0.5, landing_room = 1.8, landing_wait = 25;

// A step must keep `dot(step, normal) <= limit`. No limit is negative, so standing still fits all.
struct StepLimit {
  Vec2 normal;
  double limit;
};

// More neighbours than this are within a step only in a pile, which the rest still spread out.
constexpr std::size_t max_neighbour_limits = 24, max_wall_limits = 3;
using StepLimits = BoundedList<StepLimit, max_neighbour_limits + max_wall_limits>;

// The nearest step to `wanted` that fits all limits.
Vec2 fit_step(Vec2 wanted, const StepLimits& limits) {
  Vec2 step = wanted;
  for (std::size_t i = 0; i < limits.size(); ++i) {
    if (dot(step, limits[i].normal) <= limits[i].limit) continue;
    const Vec2 foot = limits[i].normal * limits[i].limit, along = perpendicular(limits[i].normal);
    double low = -infinity, high = infinity;
    for (std::size_t j = 0; j < i; ++j) {
      const double rate = dot(along, limits[j].normal);
      const double room = limits[j].limit - dot(foot, limits[j].normal);
      if (rate > 1e-9) high = min(high, room / rate);
      if (rate < -1e-9) low = max(low, room / rate);
    }
    step = low <= high ? foot + along * clamp(dot(wanted, along), low, high) : Vec2{};
  }
  return step;
}

bool is_standing(Gait gait) {
  return gait == Gait::idle || gait == Gait::waiting || gait == Gait::near;
}

bool is_same_group(const Disc& a, const Disc& b) { return a.group == b.group && a.group != 0; }

bool has_right_of_way(const Disc& own, const Disc& other) {
  if (!is_same_group(own, other) && is_standing(own.gait) != is_standing(other.gait)) {
    return is_standing(other.gait);
  }
  return own.rank != other.rank ? own.rank < other.rank : own.agent < other.agent;
}

// One agent's view of its neighbours.
class Avoider {
 public:
  Avoider(const Substep& now, const DiscGrid& grid, const Disc& own, Agent& agent)
      : now_(now),
        grid_(grid),
        own_(own),
        agent_(agent),
        radius_(now.def().radius),
        longest_(max(norm(agent.wanted) * now.dt, max_retreat * radius_)) {
    grid.visit_near(agent.position, (2 + agent_look_ahead) * radius_, now.def().height,
                    [&](const Disc& other) {
                      if (other.agent != own.agent) note(other, other.position - own.position);
                    });
  }

  Request choose_step() {
    const Request request = own_.gait >= Gait::walking ? join_others() : Request::nothing;
    const Vec2 free_step = agent_.wanted * now_.dt;
    Vec2 step = agent_.gait == Gait::waiting || request != Request::nothing ? Vec2{} : free_step;
    if (agent_.gait == Gait::walking && agent_.stall > circling_wait &&
        friend_gap_ < joining_gap * radius_) {
      const Vec2 ahead = std::exchange(step, along_outline(step));
      const double waited = agent_.order.speed * now_.dt / radius_;
      agent_.circling += step == ahead ? enclosed_rate * waited : waited;
    } else if (swerve_ != 0) {
      const double turn = clamp(swerve_, -max_swerve, max_swerve);
      step = (step + perpendicular(step) * turn) / sqrt(1 + square(turn));
    }
    agent_.step = step == Vec2{} && retreat_ == Vec2{} ? step : fit_to_all(step, free_step);
    return request;
  }

 private:
  struct Contact {
    Vec2 normal;
    double gap;
    bool yields, is_settled_friend;
  };

  void note(const Disc& other, Vec2 offset) {
    const double distance = norm(offset), gap = distance - 2 * radius_;
    const Vec2 normal = distance > 0 ? offset / distance : apart_from(other);
    const bool yields = !has_right_of_way(own_, other);
    const bool is_settled_friend = is_same_group(own_, other) && is_standing(other.gait);
    const double ahead = dot(normal, own_.course);
    if (gap < -agent_slack * radius_) note_overlap(other, normal, -gap, yields);
    if (ahead > 0 && yields && gap < joining_gap * radius_) is_first_ = false;
    if (is_settled_friend && (yields || other.gait == Gait::idle) && ahead > -0.2) {
      friend_gap_ = min(friend_gap_, gap);
    }
    if (ahead > 0.3 && !is_settled_friend && distance < agent_.remaining + radius_) {
      note_passing(other, offset, gap);
    }
    if (gap < 2 * longest_ && (gap > -pile_depth * radius_ || !is_standing(own_.gait))) {
      contacts_.add({normal, gap, yields, is_settled_friend});
    }
  }

  // Turns a step until it clears those that it touches, if it can. All turn the same way, or they
  // would meet head on.
  Vec2 along_outline(Vec2 step) const {
    const double size = norm(step);
    Vec2 turned = step;
    for (int pass = 0; pass < 3; ++pass) {
      bool is_clear = true;
      for (const Contact& contact : contacts_) {
        if (contact.gap > joining_gap * radius_ || dot(turned, contact.normal) <= size / 100)
          continue;
        turned = perpendicular(contact.normal) * -size;
        is_clear = false;
      }
      if (is_clear) return dot(turned, step) > -0.8 * square(size) ? turned : step;
    }
    return step;
  }

  // For two on the same spot. They get opposite directions.
  Vec2 apart_from(const Disc& other) const {
    const SineCosine turn = sine_cosine(137.5 * (own_.agent + other.agent));
    return Vec2{turn.cos, turn.sin} * (own_.agent < other.agent ? 1 : -1);
  }

  void note_overlap(const Disc& other, Vec2 normal, double depth, bool yields) {
    if (own_.gait == Gait::idle && other.gait == Gait::idle) {
      retreat_ -= normal * (depth / 2);
    } else if (yields) {
      retreat_ -= normal * depth;
      is_driven_back_ = is_driven_back_ || is_oncoming(other);
    } else if (is_standing(own_.gait)) {
      retreat_ -= normal * (max(depth - agent_lean * radius_, 0) / 2);
    }
  }

  bool is_oncoming(const Disc& other) const {
    return dot(own_.course, other.course) < -0.3 && !is_same_group(own_, other);
  }

  void note_passing(const Disc& other, Vec2 offset, double gap) {
    if (!is_oncoming(other) && !is_standing(other.gait)) return;
    const double aside = cross(own_.course, offset) / radius_;
    const double urgency =
        max(1 - abs(aside) / passing_width, 0) * min(2 - 2 * gap / (agent_look_ahead * radius_), 1);
    swerve_ += (aside + passing_bias > 0 ? -2 : 2) * urgency;
  }

  // Settles an agent behind those of its destination that have got as near as they can.
  Request join_others() {
    const Destination& destination = now_.destinations[agent_.destination];
    if (own_.gait == Gait::near) return Request::nothing;
    const bool is_waiting = own_.gait == Gait::waiting;
    const bool touches = friend_gap_ < (is_waiting ? leaving_gap : joining_gap) * radius_;
    const bool is_shut_out = take_link();
    if (agent_.is_crossing()) return Request::nothing;
    if (destination.target) {
      const bool waits = is_shut_out || (touches && (is_waiting || agent_.circling > joining_wait));
      if (is_waiting && !waits) agent_.stall = agent_.circling = 0;
      agent_.gait = waits ? Gait::waiting : Gait::walking;
      return Request::nothing;
    }
    const double formation = radius_ * (2 + sqrt(destination.arrived / formation_density));
    const bool has_waited = max(agent_.stall, agent_.circling / 2) >= outsider_wait;
    if (!touches || (agent_.remaining > formation && !has_waited)) {
      return Request::nothing;
    }
    if (agent_.corridor.reaches_goal) return Request::finish;
    return has_waited || agent_.stall > joining_wait ? Request::give_up : Request::nothing;
  }

  // Starts on the next link if the agent is there. Returns whether a horde stands on its end.
  bool take_link() {
    if (norm_squared(agent_.aim - own_.position) > square(link_reach * radius_)) return false;
    const Crossing* start = agent_.corridor.link(now_.graph);
    if (start == nullptr || !agent_.grounded || agent_.aim != flat(start->left)) return false;
    const NavLink& link = now_.graph.links[start->link];
    bool is_taken = false, is_held = false;
    grid_.visit_near(link.to, landing_room * radius_, now_.def().height, [&](const Disc& other) {
      if (other.agent == own_.agent) return;
      // Those that are idle or bound elsewhere make room for one that lands. To wait for them would
      // also deadlock a link with the one back.
      const bool is_friend = is_same_group(own_, other) && other.gait != Gait::idle;
      // One that is still behind it does not count, as on a short link.
      if (is_friend ? other.rank > own_.rank : other.gait != Gait::on_link) return;
      is_taken = true;
      is_held = is_held || is_standing(other.gait);
    });
    if (is_held || (is_taken && agent_.stall < landing_wait)) return is_held;
    agent_.gait = Gait::approaching_link;
    agent_.link = link;
    agent_.link_time = 0;
    return false;
  }

  // How far the agent may overlap a neighbour.
  double lean_into(const Contact& contact) const {
    const bool is_pushed = retreat_ != Vec2{} && dot(retreat_, contact.normal) > 0;
    if (contact.yields && !is_pushed) return 0;
    const bool squeezes =
        is_first_ && !contact.yields && !contact.is_settled_friend && agent_.gait == Gait::walking;
    return radius_ *
           (agent_lean + (squeezes ? max(agent_.stall - squeeze_wait, 0) * squeeze_rate : 0));
  }

  Vec2 fit_to_all(Vec2 wanted, Vec2 free_step) const {
    StepLimits limits;
    for (const Contact& contact : contacts_) {
      const double limit = max(contact.gap + lean_into(contact), 0) / 2;
      if (limit < longest_) limits.add({contact.normal, limit});
    }
    if (retreat_ != Vec2{}) {
      // Its own step must not cancel the retreat.
      wanted = fit_step(wanted, limits);
      wanted += retreat_ - retreat_ * (min(dot(wanted, retreat_), 0) / norm_squared(retreat_));
      wanted = wanted * min(longest_ / norm(wanted), 1);
    }
    Vec2 step = fit_step(wanted, limits);
    // Its own way stays on the mesh, and the game may steer it anywhere.
    if ((step == free_step && agent_.detour <= 0) || own_.gait == Gait::steered || !agent_.place) {
      return step;
    }
    const Vec2 from = flat(agent_.place.point);
    for (std::size_t walls = 0;; ++walls) {
      const Trace walk = trace(now_.graph.floor(), agent_.place.polygon, from, from + step);
      if (!walk.blocked) return step;
      if (walls == max_wall_limits) return {};
      const Vec2 outward = -perpendicular(unit_or(walk.wall_end - walk.wall_start, {}));
      limits.add({outward, max(dot(walk.wall_start - from, outward) - agent_slack * radius_, 0)});
      // With no room to pass, its own step along the wall would cancel its retreat.
      if (is_driven_back_) wanted = unit_or(retreat_, {}) * longest_;
      step = fit_step(wanted, limits);
    }
  }

  const Substep& now_;
  const DiscGrid& grid_;
  const Disc& own_;
  Agent& agent_;
  double radius_;
  double longest_;  // Of its step.
  BoundedList<Contact, max_neighbour_limits> contacts_;
  Vec2 retreat_;
  bool is_driven_back_ = false;  // By an oncoming agent with the right of way.
  double swerve_ = 0;            // The tangent of a turn to the left.
  double friend_gap_ = infinity;
  bool is_first_ = true;  // No one with the right of way blocks it.
};

// On a link, an agent avoids no one.
Request cross_link(const Substep& now, Agent& agent) {
  CharacterInput3& input = agent.input;
  const bool is_under_way = agent.gait == Gait::on_link;
  if (!is_under_way) {
    const Vec2 way = flat(agent.link.from - agent.position);
    const double scale = agent.order.speed / max(norm(way), agent.order.speed * now.dt);
    input = {.velocity = at_height(way * scale, 0)};
    agent.wanted = {};
  } else if (agent.link.kind == NavLinkKind::custom) {
    input = {.velocity = at_height(agent.wanted, 0)};
  } else {
    input = link_input(now.graph.settings(), agent.link, agent.position, agent.link_time, now.dt);
  }
  const bool teleports =
      is_under_way && agent.link.kind == NavLinkKind::teleport && agent.link_time == 0;
  agent.link_time += now.dt;
  agent.step = {};
  return teleports ? Request::teleport : Request::nothing;
}

}  // namespace

Request avoid(const Substep& now, const DiscGrid& grid, const Disc& own, Agent& agent) {
  const Request request =
      agent.is_crossing() ? Request::nothing : Avoider(now, grid, own, agent).choose_step();
  if (agent.is_crossing()) return cross_link(now, agent);
  agent.input = {.velocity = at_height(agent.step / now.dt, 0)};
  return request;
}

}  // namespace surefoot::detail::nav
