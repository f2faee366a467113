#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "audit/findings.hpp"
#include "scenario/write_scenario.hpp"

namespace surefoot::app::audit {
namespace {

// Falls up to this many cells apart may be through the same opening.
constexpr double link_cells = 3;
// Two stretches of an open edge are one leak if the obstacle between them is at most this fraction
// of the shorter stretch's length.
constexpr double bridged_fraction = 0.5;
constexpr double max_bridge_cells = 25;
// A leak's scenario runs for this many more ticks, so that it ends far below the level.
constexpr int ticks_below = 45;

using Falls = std::vector<const Fall*>;

std::vector<Vec3> points_of(const Falls& falls, Vec3 Fall::* which) {
  std::vector<Vec3> points;
  for (const Fall* fall : falls) points.push_back(fall->*which);
  return points;
}

Vec2 outward(const Fall& fall) { return normalized(flat(fall.drop_point - fall.last_ground)); }

// Groups falls by the opening that they went through. A walk-off drops straight down, so it marks
// the opening. A leap may start far away, and counts only if it passes no walk-off.
class LeakGrouper {
 public:
  LeakGrouper(const Context& context, const std::vector<Fall>& falls)
      : context_(context),
        link_(link_cells * context.grid.side),
        walk_off_index_({context.grid.origin, link_}) {
    for (const Fall& fall : falls) {
      if (fall.manoeuvre.takes_off() || repeats_walk_off(fall)) continue;
      walk_offs_.push_back(&fall);
      walk_off_index_.add(fall.drop_point);
    }
    for (const Fall& fall : falls) {
      if (fall.manoeuvre.takes_off() && !passes_walk_off(fall)) {
        leaps_.push_back(&fall);
      }
    }
  }

  // The falls through each opening.
  [[nodiscard]] std::vector<Falls> openings() const {
    std::vector<Falls> all;
    for (Falls& falls : grouped(walk_offs_)) {
      const auto is_above_hole = [&](const Fall* fall) { return drops_into_hole(*fall); };
      if (!std::all_of(falls.begin(), falls.end(), is_above_hole)) all.push_back(std::move(falls));
    }
    for (Falls& falls : grouped(leaps_)) all.push_back(std::move(falls));
    return all;
  }

 private:
  [[nodiscard]] bool repeats_walk_off(const Fall& fall) const {
    const double near = context_.def.radius / 3;
    bool repeats = false;
    walk_off_index_.each_near(fall.drop_point, near, [&](Index i) {
      repeats |= distance(walk_offs_[i]->drop_point, fall.drop_point) < near &&
                 distance(walk_offs_[i]->last_ground, fall.last_ground) < near;
    });
    return repeats;
  }

  [[nodiscard]] bool passes_walk_off(const Fall& leap) const {
    return passes_walk_off(leap, leap.last_ground, leap.turn_point) ||
           passes_walk_off(leap, leap.turn_point, leap.drop_point);
  }

  [[nodiscard]] bool passes_walk_off(const Fall& leap, Vec3 from, Vec3 to) const {
    const int steps = 1 + static_cast<int>(2 * ground_distance(from, to) / link_);
    bool passes = false;
    for (int step = 0; step <= steps && !passes; ++step) {
      const Vec3 point = from + (to - from) * (1.0 * step / steps);
      walk_off_index_.each_near(point, link_, [&](Index i) {
        const Vec3 walk_off = walk_offs_[i]->drop_point;
        passes |= ground_distance(walk_off, point) <= link_ &&
                  walk_off.y <= leap.last_ground.y + context_.climb() + context_.def.height;
      });
    }
    return passes;
  }

  // Whether a fall from an upper floor passes through a hole in a lower floor: that is, between two
  // walk-offs that face each other.
  [[nodiscard]] bool drops_into_hole(const Fall& fall) const {
    std::vector<Vec2> facing;
    bool is_between = false;
    walk_off_index_.each_near(fall.drop_point, 3 * link_, [&](Index i) {
      const Fall& lower = *walk_offs_[i];
      if (is_between || lower.last_ground.y > fall.drop_point.y - context_.def.height) return;
      const Vec2 direction = outward(lower);
      if (dot(direction, flat(fall.drop_point - lower.last_ground)) <= 0) return;
      is_between = std::any_of(facing.begin(), facing.end(),
                               [&](Vec2 other) { return dot(direction, other) < -0.7; });
      facing.push_back(direction);
    });
    return is_between;
  }

  // Whether a strip of floor or a wall separates the points where two falls began.
  [[nodiscard]] bool are_separated(Vec3 a, Vec3 b) const {
    const double radius = context_.def.radius;
    const Vec3 waist = upward * (context_.def.height / 2);
    return static_cast<bool>(context_.world.sweep_any(Capsule3{a + waist, b + waist, radius / 100},
                                                      upward * -(context_.def.height + radius)));
  }

  // Whether the floor between two falls goes on outward, well past the line that joins them.
  [[nodiscard]] bool is_strip_between(const Fall& a, const Fall& b) const {
    const Vec3 on = at_height(normalized(outward(a) + outward(b)) * (context_.def.radius / 2), 0);
    return std::abs(a.last_ground.y - b.last_ground.y) <= context_.def.step &&
           are_separated(a.drop_point, b.drop_point) &&
           are_separated(a.drop_point + on, b.drop_point + on);
  }

  [[nodiscard]] std::vector<Falls> grouped(const Falls& falls) const {
    const std::vector<Vec3> drop_point = points_of(falls, &Fall::drop_point);
    const std::vector<Vec3> last_ground = points_of(falls, &Fall::last_ground);
    const double height = context_.def.height;
    DisjointSets groups(falls.size());
    groups.join_near(drop_point, link_, [&](Index a, Index b) {
      return std::abs(drop_point[a].y - drop_point[b].y) <= height &&
             !are_separated(drop_point[a], drop_point[b]);
    });
    // Also join neighbours that face the same way, even if they slide apart or have a corner
    // between them. A strip of floor between them means two holes side by side.
    groups.join_near(last_ground, 2 * context_.grid.side, [&](Index a, Index b) {
      return std::abs(last_ground[a].y - last_ground[b].y) <= height &&
             dot(outward(*falls[a]), outward(*falls[b])) > 0.5 &&
             context_.is_clear(last_ground[a] + upward * height,
                               last_ground[b] + upward * height) &&
             !is_strip_between(*falls[a], *falls[b]);
    });
    bridge(drop_point, groups);
    std::vector<Falls> all;
    for (const std::vector<Index>& members : groups.lists()) {
      Falls& group = all.emplace_back();
      for (const Index i : members) group.push_back(falls[i]);
    }
    return all;
  }

  // Joins the long stretches of one open edge across the rocks and posts that stand on it.
  void bridge(std::span<const Vec3> drop_point, DisjointSets& groups) const {
    std::vector<double> spans(drop_point.size());
    for (const std::vector<Index>& members : groups.lists()) {
      const Box3 box = io::bounding_box(picked(drop_point, members));
      for (const Index i : members) spans[i] = bridged_fraction * ground_distance(box.min, box.max);
    }
    groups.join_near(drop_point, max_bridge_cells * context_.grid.side, [&](Index a, Index b) {
      const double span = std::min(spans[a], spans[b]);
      return span > 3 * link_ && distance(drop_point[a], drop_point[b]) <= span &&
             !are_separated(drop_point[a], drop_point[b]);
    });
  }

  const Context& context_;
  double link_;
  Falls walk_offs_, leaps_;
  PointIndex walk_off_index_;
};

// The fall that shows an opening best: near its middle, and with little sliding or flying. The rim
// of a level has no middle, so it is shown where the search first met it.
const Fall& clearest_fall(const Context& context, const Falls& falls) {
  const std::vector<Vec3> drop_point = points_of(falls, &Fall::drop_point);
  const Box3 box = io::bounding_box(drop_point);
  Vec3 middle = drop_point[most_central(drop_point)];
  if (ground_distance(middle, (box.min + box.max) / 2) > context.def.height) middle = drop_point[0];
  const auto cost = [&](const Fall* fall) {
    return distance(fall->drop_point, middle) + 3 * distance(fall->last_ground, fall->drop_point);
  };
  return **std::min_element(falls.begin(), falls.end(),
                            [&](const Fall* a, const Fall* b) { return cost(a) < cost(b); });
}

Finding leak_finding(const Context& context, const Bot& bot, const Graph& graph,
                     const Falls& falls) {
  const Fall& fall = clearest_fall(context, falls);
  Finding leak = {.kind = FindingKind::leak, .extent = points_of(falls, &Fall::last_ground)};
  const Outcome before = graph.replay_to(fall.from, leak.inputs);
  const Outcome after = bot.play(before.state, fall.manoeuvre, append_inputs_to(leak.inputs));
  for (int tick = 0; tick < ticks_below; ++tick) append_tick(leak.inputs, {});
  leak.position = after.last_ground.value_or(before.last_ground.value_or(fall.last_ground));

  const bool leaps = fall.manoeuvre.takes_off();
  leak.message =
      leaps ? "the player can jump out of the level" : "the player falls out of the level";
  const Box3 box = io::bounding_box(leak.extent);
  if (const Vec3 size = box.max - box.min; std::max(size.x, size.z) > context.def.height) {
    leak.message +=
        fmt::format(", from edges that span {} x {}", size_text(size.x), size_text(size.z));
  }
  return leak;
}

}  // namespace

std::vector<Finding> find_leaks(const Context& context, const Bot& bot, const Graph& graph) {
  const std::vector<Falls> openings = LeakGrouper(context, graph.falls()).openings();
  return context.map(openings.size(),
                     [&](Index i) { return leak_finding(context, bot, graph, openings[i]); });
}

}  // namespace surefoot::app::audit
