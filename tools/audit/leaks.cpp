#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "audit/findings.hpp"
#include "scenario/write_scenario.hpp"

namespace surefoot::app::audit {
namespace {

// Falls that are up to so many squares apart may be through one opening.
constexpr double link_squares = 3;
// A long stretch of rim is taken to go on behind an obstacle of this share of its length.
constexpr double bridged_share = 0.5;
constexpr double max_bridge_squares = 25;
// A scenario goes on for so many ticks below the level, to leave no doubt.
constexpr int ticks_below = 45;

using Falls = std::vector<const Fall*>;

std::vector<Vec3> points_of(const Falls& falls, Vec3 Fall::* which) {
  std::vector<Vec3> points;
  for (const Fall* fall : falls) points.push_back(fall->*which);
  return points;
}

Vec2 outward(const Fall& fall) { return normalized(flat(fall.slipped - fall.stood)); }

// A walk drops straight off a brink, so it marks the opening. A leap may come from afar.
class LeakSorter {
 public:
  LeakSorter(const Site& site, const std::vector<Fall>& falls)
      : site_(site), link_(link_squares * site.grid.side), brink_index_({site.grid.origin, link_}) {
    for (const Fall& fall : falls) {
      if (fall.manoeuvre.takes_off() || repeats_brink(fall)) continue;
      brinks_.push_back(&fall);
      brink_index_.add(fall.slipped);
    }
    for (const Fall& fall : falls) {
      if (fall.manoeuvre.takes_off() && !passes_brink(fall)) {
        leaps_.push_back(&fall);
      }
    }
  }

  // The falls through each opening.
  [[nodiscard]] std::vector<Falls> openings() const {
    std::vector<Falls> all;
    for (Falls& falls : grouped(brinks_)) {
      const auto is_above_hole = [&](const Fall* fall) { return drops_into_hole(*fall); };
      if (!std::all_of(falls.begin(), falls.end(), is_above_hole)) all.push_back(std::move(falls));
    }
    for (Falls& falls : grouped(leaps_)) all.push_back(std::move(falls));
    return all;
  }

 private:
  [[nodiscard]] bool repeats_brink(const Fall& fall) const {
    const double near = site_.def.radius / 3;
    bool repeats = false;
    brink_index_.each_near(fall.slipped, near, [&](Index i) {
      repeats |= distance(brinks_[i]->slipped, fall.slipped) < near &&
                 distance(brinks_[i]->stood, fall.stood) < near;
    });
    return repeats;
  }

  [[nodiscard]] bool passes_brink(const Fall& leap) const {
    return passes_brink(leap, leap.stood, leap.turned) ||
           passes_brink(leap, leap.turned, leap.slipped);
  }

  [[nodiscard]] bool passes_brink(const Fall& leap, Vec3 from, Vec3 to) const {
    const int steps = 1 + static_cast<int>(2 * ground_distance(from, to) / link_);
    bool passes = false;
    for (int step = 0; step <= steps && !passes; ++step) {
      const Vec3 point = from + (to - from) * (1.0 * step / steps);
      brink_index_.each_near(point, link_, [&](Index i) {
        const Vec3 brink = brinks_[i]->slipped;
        passes |= ground_distance(brink, point) <= link_ &&
                  brink.y <= leap.stood.y + site_.climb() + site_.def.height;
      });
    }
    return passes;
  }

  // It comes from an upper floor, and goes between the brinks of a hole in a lower one.
  [[nodiscard]] bool drops_into_hole(const Fall& fall) const {
    std::vector<Vec2> facing;
    bool is_between = false;
    brink_index_.each_near(fall.slipped, 3 * link_, [&](Index i) {
      const Fall& lower = *brinks_[i];
      if (is_between || lower.stood.y > fall.slipped.y - site_.def.height) return;
      const Vec2 way = outward(lower);
      if (dot(way, flat(fall.slipped - lower.stood)) <= 0) return;
      is_between = std::any_of(facing.begin(), facing.end(),
                               [&](Vec2 other) { return dot(way, other) < -0.7; });
      facing.push_back(way);
    });
    return is_between;
  }

  // Whether a strip of floor or a wall parts the spots where two falls began.
  [[nodiscard]] bool are_parted(Vec3 a, Vec3 b) const {
    const double radius = site_.def.radius;
    const Vec3 waist = upward * (site_.def.height / 2);
    return static_cast<bool>(site_.world.sweep_any(Capsule3{a + waist, b + waist, radius / 100},
                                                   upward * -(site_.def.height + radius)));
  }

  // Whether floor runs on between two falls, well past the line that joins them.
  [[nodiscard]] bool is_strip_between(const Fall& a, const Fall& b) const {
    const Vec3 on = at_height(normalized(outward(a) + outward(b)) * (site_.def.radius / 2), 0);
    return std::abs(a.stood.y - b.stood.y) <= site_.def.step && are_parted(a.slipped, b.slipped) &&
           are_parted(a.slipped + on, b.slipped + on);
  }

  [[nodiscard]] std::vector<Falls> grouped(const Falls& falls) const {
    const std::vector<Vec3> slipped = points_of(falls, &Fall::slipped);
    const std::vector<Vec3> stood = points_of(falls, &Fall::stood);
    const double height = site_.def.height;
    Groups groups(falls.size());
    groups.join_near(slipped, link_, [&](Index a, Index b) {
      return std::abs(slipped[a].y - slipped[b].y) <= height && !are_parted(slipped[a], slipped[b]);
    });
    // Neighbours that face the same way belong together, though they slide apart or a corner is
    // between them, unless the brinks of two holes lie side by side.
    groups.join_near(stood, 2 * site_.grid.side, [&](Index a, Index b) {
      return std::abs(stood[a].y - stood[b].y) <= height &&
             dot(outward(*falls[a]), outward(*falls[b])) > 0.5 &&
             site_.is_clear(stood[a] + upward * height, stood[b] + upward * height) &&
             !is_strip_between(*falls[a], *falls[b]);
    });
    bridge(slipped, groups);
    std::vector<Falls> all;
    for (const std::vector<Index>& members : groups.lists()) {
      Falls& group = all.emplace_back();
      for (const Index i : members) group.push_back(falls[i]);
    }
    return all;
  }

  // Joins the long stretches of one rim across the rocks and posts that stand on it.
  void bridge(std::span<const Vec3> slipped, Groups& groups) const {
    std::vector<double> spans(slipped.size());
    for (const std::vector<Index>& members : groups.lists()) {
      const Box3 box = box_round(picked(slipped, members));
      for (const Index i : members) spans[i] = bridged_share * ground_distance(box.min, box.max);
    }
    groups.join_near(slipped, max_bridge_squares * site_.grid.side, [&](Index a, Index b) {
      const double span = std::min(spans[a], spans[b]);
      return span > 3 * link_ && distance(slipped[a], slipped[b]) <= span &&
             !are_parted(slipped[a], slipped[b]);
    });
  }

  const Site& site_;
  double link_;
  Falls brinks_, leaps_;
  PointIndex brink_index_;
};

// The fall that shows an opening best: near its middle, and with little sliding or flying. A rim
// has no middle, and is shown where the search came to it first, such as outside a gap in a wall.
const Fall& plainest(const Site& site, const Falls& falls) {
  const std::vector<Vec3> slipped = points_of(falls, &Fall::slipped);
  const Box3 box = box_round(slipped);
  Vec3 middle = slipped[most_central(slipped)];
  if (ground_distance(middle, (box.min + box.max) / 2) > site.def.height) middle = slipped[0];
  const auto cost = [&](const Fall* fall) {
    return distance(fall->slipped, middle) + 3 * distance(fall->stood, fall->slipped);
  };
  return **std::min_element(falls.begin(), falls.end(),
                            [&](const Fall* a, const Fall* b) { return cost(a) < cost(b); });
}

Finding leak_finding(const Site& site, const Pilot& pilot, const Places& places,
                     const Falls& falls) {
  const Fall& fall = plainest(site, falls);
  Finding leak = {.kind = FindingKind::leak, .extent = points_of(falls, &Fall::stood)};
  const Outcome before = places.travel_to(fall.from, leak.inputs);
  const Outcome after = pilot.play(before.state, fall.manoeuvre, {.inputs = &leak.inputs});
  for (int tick = 0; tick < ticks_below; ++tick) append_tick(leak.inputs, {});
  leak.position = after.stood.value_or(before.stood.value_or(fall.stood));

  const bool leaps = fall.manoeuvre.takes_off();
  leak.message =
      leaps ? "the player can jump out of the level" : "the player falls out of the level";
  const Box3 box = box_round(leak.extent);
  if (const Vec3 size = box.max - box.min; std::max(size.x, size.z) > site.def.height) {
    leak.message +=
        fmt::format(", from edges that span {} x {}", size_text(size.x), size_text(size.z));
  }
  return leak;
}

}  // namespace

std::vector<Finding> find_leaks(const Site& site, const Pilot& pilot, const Places& places) {
  const std::vector<Falls> openings = LeakSorter(site, places.falls()).openings();
  return site.map(openings.size(),
                  [&](Index i) { return leak_finding(site, pilot, places, openings[i]); });
}

}  // namespace surefoot::app::audit
