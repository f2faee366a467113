#include "audit/expander.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "audit/prober.hpp"
#include "common/random.hpp"

namespace surefoot::app::audit {
namespace {

using Kind = Manoeuvre::Kind;

// How many nodes of other regions the finer search aims at from one node.
constexpr std::size_t max_jump_targets = 4;

bool has_bit(std::uint8_t bits, std::size_t bit) { return (bits >> bit & 1) != 0; }
void set_bit(std::uint8_t& bits, std::size_t bit) { bits |= static_cast<std::uint8_t>(1 << bit); }

// Adds a direction unless a similar one is listed. Returns whether it was added.
bool add_direction(std::vector<Vec2>& directions, Vec2 direction, double min_cosine) {
  const auto is_like = [&](Vec2 other) { return dot(other, direction) > min_cosine; };
  if (direction == Vec2{} || std::any_of(directions.begin(), directions.end(), is_like)) {
    return false;
  }
  directions.push_back(direction);
  return true;
}

// Chooses the manoeuvres from one node.
class Planner : Prober {
 public:
  Planner(const Expander& expander, Index from, std::span<const Index> regions = {})
      : Prober(expander.context, expander.bot, expander.graph, from, regions),
        cell_(context_.grid.cell_at(node_.position)) {}

  Expansion walk_to_neighbours() && {
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      // If the four straight walks met nothing, the diagonal ones would meet nothing either.
      if (i == 4 && (expansion_.sides.walls | expansion_.sides.drops) == 0 && !node_.wedged) break;
      walk(i);
    }
    if (node_.wedged) expansion_.sides.walls = 0xff;
    look_overhead();
    if (context_.jump > 0) look_downhill();
    return std::move(expansion_);
  }

  Expansion test_boundary() && {
    std::vector<Vec2> walls, leaps;
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      const Vec2 heading = heading_to(i);
      if (has_bit(node_.sides.walls, i)) test_wall(i, walls, leaps);
      if (has_bit(node_.sides.drops, i)) test_drop(i);
      if (has_bit(node_.sides.descents, i))
        try_leap({.kind = Kind::leap, .run_up = false, .direction = heading});
      if (has_bit(node_.sides.ledges, i)) {
        const auto rise = static_cast<std::uint16_t>(bot_.ticks_to_fall(context_.jump) - 1);
        try_leap({.kind = Kind::leap, .run_up = false, .wait = rise, .direction = heading});
      }
    }
    if (Random random(~from_); node_.sides.drops != 0)
      try_random_leap(random, random.between(0, 360));
    return std::move(expansion_);
  }

  Expansion search_for_exit(int random_tries) && {
    for (const Index target : jump_targets()) aim_at(graph_[target].position);
    Random random(from_);
    for (int i = 0; i < random_tries; ++i) try_random_leap(random, (i + 0.5) * 360 / random_tries);
    return std::move(expansion_);
  }

 private:
  [[nodiscard]] Vec2 middle_of(std::size_t neighbour) const {
    return context_.grid.middle(cell_ + neighbours[neighbour]);
  }

  void walk(std::size_t neighbour) {
    const Vec2 target = middle_of(neighbour);
    const Outcome outcome = attempt({.via = target});
    const CharacterState3& end = outcome.state;
    if (outcome.flew) return set_bit(expansion_.sides.drops, neighbour);
    if (distance(flat(end.position), target) > context_.def.radius / 100) {
      set_bit(expansion_.sides.walls, neighbour);
    }
    if (hangs_over_drop(end)) {
      set_bit(expansion_.sides.drops, neighbour);
      attempt({.kind = Kind::creep, .via = target});
    }
    if (end.ground.point.y < node_.floor - context_.def.radius / 20) set_bit(downhill_, neighbour);
  }

  [[nodiscard]] bool hangs_over_drop(const CharacterState3& state) const {
    const double radius = context_.def.radius;
    const Vec3 foot = state.position + upward * radius;
    // On a face, the contact lies along the face's normal. On an edge it does not.
    const Vec3 aside = cross(foot - state.ground.point, state.ground.normal);
    if (length(aside) < radius * 1e-3) return false;
    return !context_.ray(foot, -upward, radius + context_.def.step);
  }

  // Finds ledges that a walk passes under and a high jump could reach.
  void look_overhead() {
    const double radius = context_.def.radius, low = context_.def.height - radius,
                 high = context_.climb();
    if (high <= low || context_.jump == 0) return;
    const double away = radius + context_.grid.side;
    const Vec3 reach = Vec3{1, 0, 1} * (away + radius);
    const Vec3 here = node_.position;
    if (!context_.world.overlap_any(
            Box3{here - reach + upward * low, here + reach + upward * high})) {
      return;
    }
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      const Vec3 over = here + at_height(heading_to(i) * away, high + radius);
      const auto top =
          context_.world.sweep(Ball<3>{over, 0.75 * radius}, upward * (low - high - radius));
      if (top && !top->started_inside && context_.is_walkable(top->normal)) {
        set_bit(expansion_.sides.ledges, i);
      }
    }
  }

  // Finds walls further down a slope: a jump from up here may clear one that is too high from its
  // base.
  void look_downhill() {
    const Vec3 knee = node_.position + upward * (context_.jump / 2 + context_.def.radius);
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      const bool between = i >= 4 && (has_bit(downhill_, i - 4) || has_bit(downhill_, (i - 3) % 4));
      if (!has_bit(downhill_, i) && !between) continue;
      const auto hit = context_.ray(knee, at_height(heading_to(i), 0),
                                    context_.jump_length(0) + context_.def.radius);
      if (hit && !context_.is_walkable(hit->surface_normal)) set_bit(expansion_.sides.descents, i);
    }
  }

  void test_wall(std::size_t neighbour, std::vector<Vec2>& walls, std::vector<Vec2>& leaps) {
    const Vec2 heading = heading_to(neighbour);
    const Outcome walked = bot_.play(*node_.state, {.via = middle_of(neighbour)});
    Vec2 toward = -walked.wall;
    // The face's normal is more exact than the last contact normal of a sliding walk.
    const auto face = context_.ray(walked.state.position + upward * context_.def.radius,
                                   at_height(toward, 0), 2 * context_.def.radius);
    if (face && toward != Vec2{}) toward = -normalized(flat(face->surface_normal));
    if (add_direction(walls, toward, 0.8)) {
      const double radius = context_.def.radius;
      const Vec3 foot = walked.state.position + upward * radius;
      const Vec3 along = at_height(rotation(90) * toward, 0) * (2 * radius);
      if (!is_flat_wall(foot - along, foot + along, toward)) {
        attempt({.kind = Kind::follow_wall, .turn = 1, .direction = toward});
        attempt({.kind = Kind::follow_wall, .turn = -1, .direction = toward});
      }
      const double top = std::max(context_.climb(), radius) + radius / 10;
      if (!is_flat_wall(foot, walked.state.position + upward * top, toward)) jump_at(toward, leaps);
    }
    // An oblique jump at a flat wall lands where a head-on jump from a neighbour does, so skip it.
    if (!face || toward == Vec2{} || walked.flew) jump_at(heading, leaps);
  }

  // Whether a single flat wall is one radius away all along a line. Such a wall has no gap that the
  // character fits through, and no edge to land on.
  [[nodiscard]] bool is_flat_wall(Vec3 from, Vec3 to, Vec2 toward) const {
    const double radius = context_.def.radius;
    const int steps = 1 + static_cast<int>(distance(from, to) / (1.1 * radius));
    for (int step = steps; step >= 0; --step) {
      const Vec3 origin = from + (to - from) * (1.0 * step / steps);
      const auto hit = context_.ray(origin, at_height(toward, 0), 1.01 * radius);
      if (!hit || dot(flat(hit->surface_normal), toward) > -0.9999) return false;
    }
    return true;
  }

  void jump_at(Vec2 direction, std::vector<Vec2>& leaps) {
    if (context_.jump > 0 && add_direction(leaps, direction, 0.99)) {
      try_leap({.kind = Kind::leap, .run_up = false, .direction = direction});
    }
  }

  void test_drop(std::size_t neighbour) {
    const Vec2 heading = heading_to(neighbour);
    if (neighbour < 4) {
      try_leap({.kind = Kind::leap, .jumps = false, .direction = heading});
      attempt(bot_.drop_under(heading));
    }
    if (context_.jump == 0) return;
    // Along a straight edge, alternate nodes try alternate angles. A corner or a post tries both.
    const bool is_exposed = std::popcount(node_.sides.drops) >= 5;
    const bool is_odd = ((cell_.x + cell_.z) & 1) != 0;
    if (is_exposed || !is_odd) try_leap({.kind = Kind::leap, .direction = heading});
    if (is_exposed || is_odd) try_leap({.kind = Kind::leap, .direction = rotation(22.5) * heading});
  }

  // The nearest nodes of other regions that a jump might reach, in different directions.
  [[nodiscard]] std::vector<Index> jump_targets() const {
    const double slack = 2 * context_.grid.side;
    const double reach =
        std::min(context_.jump_length(context_.def.height) + slack, 30 * context_.grid.side);
    std::vector<std::pair<double, Index>> near;
    graph_.index().each_near(node_.position, reach, [&](Index i) {
      if (!is_in_other_region(i)) return;
      const double rise = graph_[i].floor - node_.floor;
      const double gap = ground_distance(graph_[i].position, node_.position);
      if (rise > context_.climb() + slack || gap > context_.jump_length(-rise) + slack) return;
      // Prefer the start's region. Skip lower nodes of other regions: dropping to them needs no
      // aim.
      if (regions_[i] != regions_[0] && rise < -context_.def.radius) return;
      near.emplace_back(gap + (regions_[i] == regions_[0] ? 0 : reach), i);
    });
    std::sort(near.begin(), near.end());
    std::vector<Index> chosen;
    std::vector<Vec2> directions;
    for (const auto& [gap, i] : near) {
      const Vec2 direction = normalized(flat(graph_[i].position - node_.position));
      if (chosen.size() < max_jump_targets && add_direction(directions, direction, 0.97))
        chosen.push_back(i);
    }
    return chosen;
  }

  void aim_at(Vec3 target) {
    attempt({.via = flat(target)});
    attempt({.kind = Kind::aimed_leap, .target = flat(target)});
    attempt(
        {.kind = Kind::aimed_leap, .run_up = false, .wait = half_way_up(), .target = flat(target)});
  }

  [[nodiscard]] std::uint16_t half_way_up() const { return bot_.ticks_to_fall(context_.jump) / 2; }

  void try_random_leap(Random& random, double degrees) {
    const auto any_way = [&] { return flat(forward(random.between(0, 360))); };
    const auto any_tick = [&] {
      return static_cast<std::uint16_t>(random.whole(1, 1 + 3 * half_way_up()));
    };
    Manoeuvre leap = {.kind = Kind::leap,
                      .run_up = random.whole(0, 1) == 0,
                      .jumps = random.whole(0, 7) > 0,
                      .via = flat(node_.position) + any_way() * context_.grid.side,
                      .direction = flat(forward(degrees + random.between(-20, 20)))};
    const int variant = random.whole(0, 3);
    if (variant == 0) leap.direction = leap.direction * random.between(0.2, 0.8);
    if (variant == 1) leap.wait = any_tick() / 2;
    if (variant != 2) return try_leap(leap);
    leap.hold = any_tick();
    leap.late_direction = any_way();
    attempt(leap);
  }

  Cell cell_;
  std::uint8_t downhill_ = 0;
};

}  // namespace

Expansion Expander::walk_to_neighbours(Index node) const {
  return Planner(*this, node).walk_to_neighbours();
}

Expansion Expander::test_boundary(Index node) const { return Planner(*this, node).test_boundary(); }

Expansion Expander::search_for_exit(Index node, std::span<const Index> regions,
                                    int random_tries) const {
  return Planner(*this, node, regions).search_for_exit(random_tries);
}

}  // namespace surefoot::app::audit
