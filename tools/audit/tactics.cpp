#include "audit/tactics.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "audit/trier.hpp"
#include "common/random.hpp"

namespace surefoot::app::audit {
namespace {

using Kind = Manoeuvre::Kind;

// How many places of other regions the finer search aims at from one place.
constexpr std::size_t max_aims = 4;

bool has_bit(std::uint8_t bits, std::size_t bit) { return (bits >> bit & 1) != 0; }
void set_bit(std::uint8_t& bits, std::size_t bit) { bits |= static_cast<std::uint8_t>(1 << bit); }

// Keeps a direction unless a like one is there already.
bool add_direction(std::vector<Vec2>& directions, Vec2 direction, double least_cosine) {
  const auto is_like = [&](Vec2 other) { return dot(other, direction) > least_cosine; };
  if (direction == Vec2{} || std::any_of(directions.begin(), directions.end(), is_like)) {
    return false;
  }
  directions.push_back(direction);
  return true;
}

// Chooses the manoeuvres from one place.
class Tactician : Trier {
 public:
  Tactician(const Tactics& tactics, Index from, std::span<const Index> regions = {})
      : Trier(tactics.site, tactics.pilot, tactics.places, from, regions),
        square_(site_.grid.square_at(place_.position)) {}

  Trials walk_about() && {
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      // In the open, the walks along the sides pass all that the diagonal ones would meet.
      if (i == 4 && (trials_.sides.walls | trials_.sides.drops) == 0 && !place_.wedged) break;
      walk(i);
    }
    if (place_.wedged) trials_.sides.walls = 0xff;
    look_overhead();
    if (site_.jump > 0) look_downhill();
    return std::move(trials_);
  }

  Trials test_edges() && {
    std::vector<Vec2> walls, leaps;
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      const Vec2 heading = heading_to(i);
      if (has_bit(place_.sides.walls, i)) test_wall(i, walls, leaps);
      if (has_bit(place_.sides.drops, i)) test_drop(i);
      if (has_bit(place_.sides.descents, i))
        fly({.kind = Kind::leap, .run_up = false, .way = heading});
      if (has_bit(place_.sides.ledges, i)) {
        const auto rise = static_cast<std::uint16_t>(ticks_to_fall(site_.jump) - 1);
        fly({.kind = Kind::leap, .run_up = false, .wait = rise, .way = heading});
      }
    }
    if (Random random(~from_); place_.sides.drops != 0) try_blindly(random, random.between(0, 360));
    return std::move(trials_);
  }

  Trials seek_way_out(int blind_tries) && {
    for (const Index target : aims()) aim_at(places_[target].position);
    Random random(from_);
    for (int i = 0; i < blind_tries; ++i) try_blindly(random, (i + 0.5) * 360 / blind_tries);
    return std::move(trials_);
  }

 private:
  [[nodiscard]] Vec2 middle_of(std::size_t neighbour) const {
    return site_.grid.middle(square_ + neighbours[neighbour]);
  }

  void walk(std::size_t neighbour) {
    const Vec2 target = middle_of(neighbour);
    const Outcome outcome = attempt({.via = target});
    const CharacterState3& end = outcome.state;
    if (outcome.flew) return set_bit(trials_.sides.drops, neighbour);
    if (distance(flat(end.position), target) > site_.def.radius / 100) {
      set_bit(trials_.sides.walls, neighbour);
    }
    if (hangs_over_drop(end)) {
      set_bit(trials_.sides.drops, neighbour);
      attempt({.kind = Kind::roll, .via = target});
    }
    if (end.ground.point.y < place_.floor - site_.def.radius / 20) set_bit(downhill_, neighbour);
  }

  [[nodiscard]] bool hangs_over_drop(const CharacterState3& state) const {
    const double radius = site_.def.radius;
    const Vec3 foot = state.position + upward * radius;
    // On a face, the contact lies along the face's normal.
    const Vec3 aside = cross(foot - state.ground.point, state.ground.normal);
    if (length(aside) < radius * 1e-3) return false;
    return !site_.ray(foot, -upward, radius + site_.def.step);
  }

  // A high jump gets onto what a walk passes under.
  void look_overhead() {
    const double radius = site_.def.radius, low = site_.def.height - radius, high = site_.climb();
    if (high <= low || site_.jump == 0) return;
    const double away = radius + site_.grid.side;
    const Vec3 reach = Vec3{1, 0, 1} * (away + radius);
    const Vec3 here = place_.position;
    if (!site_.world.overlap_any(Box3{here - reach + upward * low, here + reach + upward * high})) {
      return;
    }
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      const Vec3 over = here + at_height(heading_to(i) * away, high + radius);
      const auto top =
          site_.world.sweep(Ball<3>{over, 0.75 * radius}, upward * (low - high - radius));
      if (top && !top->started_inside && site_.is_walkable(top->normal)) {
        set_bit(trials_.sides.ledges, i);
      }
    }
  }

  // A jump from higher ground may get onto a wall that is too high from its foot.
  void look_downhill() {
    const Vec3 knee = place_.position + upward * (site_.jump / 2 + site_.def.radius);
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      const bool between = i >= 4 && (has_bit(downhill_, i - 4) || has_bit(downhill_, (i - 3) % 4));
      if (!has_bit(downhill_, i) && !between) continue;
      const auto hit =
          site_.ray(knee, at_height(heading_to(i), 0), site_.jump_length(0) + site_.def.radius);
      if (hit && !site_.is_walkable(hit->surface_normal)) set_bit(trials_.sides.descents, i);
    }
  }

  void test_wall(std::size_t neighbour, std::vector<Vec2>& walls, std::vector<Vec2>& leaps) {
    const Vec2 heading = heading_to(neighbour);
    const Outcome walked = pilot_.play(*place_.state, {.via = middle_of(neighbour)});
    Vec2 toward = -walked.wall;
    // The face's own normal is squarer to it than the last contact of a sliding walk.
    const auto face = site_.ray(walked.state.position + upward * site_.def.radius,
                                at_height(toward, 0), 2 * site_.def.radius);
    if (face && toward != Vec2{}) toward = -normalized(flat(face->surface_normal));
    if (add_direction(walls, toward, 0.8)) {
      const double radius = site_.def.radius;
      const Vec3 foot = walked.state.position + upward * radius;
      const Vec3 along = at_height(rotation(90) * toward, 0) * (2 * radius);
      if (!is_plain_wall(foot - along, foot + along, toward)) {
        attempt({.kind = Kind::hug, .hand = 1, .way = toward});
        attempt({.kind = Kind::hug, .hand = -1, .way = toward});
      }
      const double top = std::max(site_.climb(), radius) + radius / 10;
      if (!is_plain_wall(foot, walked.state.position + upward * top, toward))
        jump_at(toward, leaps);
    }
    // A slanting jump at a flat wall ends where a square one from a neighbour does.
    if (!face || toward == Vec2{} || walked.flew) jump_at(heading, leaps);
  }

  // Whether one flat wall is a radius away all along a line. It then has no gap there that the
  // character would fit, and no edge to land on.
  [[nodiscard]] bool is_plain_wall(Vec3 from, Vec3 to, Vec2 toward) const {
    const double radius = site_.def.radius;
    const int steps = 1 + static_cast<int>(distance(from, to) / (1.1 * radius));
    for (int step = steps; step >= 0; --step) {
      const Vec3 origin = from + (to - from) * (1.0 * step / steps);
      const auto hit = site_.ray(origin, at_height(toward, 0), 1.01 * radius);
      if (!hit || dot(flat(hit->surface_normal), toward) > -0.9999) return false;
    }
    return true;
  }

  void jump_at(Vec2 way, std::vector<Vec2>& leaps) {
    if (site_.jump > 0 && add_direction(leaps, way, 0.99)) {
      fly({.kind = Kind::leap, .run_up = false, .way = way});
    }
  }

  void test_drop(std::size_t neighbour) {
    const Vec2 heading = heading_to(neighbour);
    if (neighbour < 4) {
      fly({.kind = Kind::leap, .jumps = false, .way = heading});
      // Off the edge and back in under it.
      attempt({.kind = Kind::leap,
               .jumps = false,
               .hold = ticks_to_fall(1.5 * site_.def.radius),
               .way = heading / 2,
               .then = -heading});
    }
    if (site_.jump == 0) return;
    // Along an edge, the places share out the angles. A corner or a post has to try them all.
    const bool is_exposed = std::popcount(place_.sides.drops) >= 5;
    const bool is_odd = ((square_.x + square_.z) & 1) != 0;
    if (is_exposed || !is_odd) fly({.kind = Kind::leap, .way = heading});
    if (is_exposed || is_odd) fly({.kind = Kind::leap, .way = rotation(22.5) * heading});
  }

  [[nodiscard]] std::uint16_t ticks_to_fall(double depth) const {
    const double ticks = std::sqrt(2 * depth / site_.def.gravity) * audit_rate;
    return static_cast<std::uint16_t>(std::min(std::ceil(ticks), 1000.0));
  }

  // The nearest places of other regions that a jump might get to, in different directions.
  [[nodiscard]] std::vector<Index> aims() const {
    const double slack = 2 * site_.grid.side;
    const double reach =
        std::min(site_.jump_length(site_.def.height) + slack, 30 * site_.grid.side);
    std::vector<std::pair<double, Index>> near;
    places_.index().each_near(place_.position, reach, [&](Index i) {
      if (!is_elsewhere(i)) return;
      const double rise = places_[i].floor - place_.floor;
      const double gap = ground_distance(places_[i].position, place_.position);
      if (rise > site_.climb() + slack || gap > site_.jump_length(-rise) + slack) return;
      // The start's region comes first. The way down to any other is not in doubt.
      if (regions_[i] != regions_[0] && rise < -site_.def.radius) return;
      near.emplace_back(gap + (regions_[i] == regions_[0] ? 0 : reach), i);
    });
    std::sort(near.begin(), near.end());
    std::vector<Index> chosen;
    std::vector<Vec2> directions;
    for (const auto& [gap, i] : near) {
      const Vec2 way = normalized(flat(places_[i].position - place_.position));
      if (chosen.size() < max_aims && add_direction(directions, way, 0.97)) chosen.push_back(i);
    }
    return chosen;
  }

  void aim_at(Vec3 target) {
    attempt({.via = flat(target)});
    attempt({.kind = Kind::hop, .target = flat(target)});
    attempt({.kind = Kind::hop, .run_up = false, .wait = half_way_up(), .target = flat(target)});
  }

  [[nodiscard]] std::uint16_t half_way_up() const { return ticks_to_fall(site_.jump) / 2; }

  void try_blindly(Random& random, double degrees) {
    const auto any_way = [&] { return flat(forward(random.between(0, 360))); };
    const auto any_tick = [&] {
      return static_cast<std::uint16_t>(random.whole(1, 1 + 3 * half_way_up()));
    };
    Manoeuvre leap = {.kind = Kind::leap,
                      .run_up = random.whole(0, 1) == 0,
                      .jumps = random.whole(0, 7) > 0,
                      .via = flat(place_.position) + any_way() * site_.grid.side,
                      .way = flat(forward(degrees + random.between(-20, 20)))};
    const int variant = random.whole(0, 3);
    if (variant == 0) leap.way = leap.way * random.between(0.2, 0.8);
    if (variant == 1) leap.wait = any_tick() / 2;
    if (variant != 2) return fly(leap);
    leap.hold = any_tick();
    leap.then = any_way();
    attempt(leap);
  }

  Square square_;
  std::uint8_t downhill_ = 0;
};

}  // namespace

Trials Tactics::walk_about(Index place) const { return Tactician(*this, place).walk_about(); }

Trials Tactics::test_edges(Index place) const { return Tactician(*this, place).test_edges(); }

Trials Tactics::seek_way_out(Index place, std::span<const Index> regions, int blind_tries) const {
  return Tactician(*this, place, regions).seek_way_out(blind_tries);
}

}  // namespace surefoot::app::audit
