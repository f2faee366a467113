// From points along the mesh's edges, each polygon in reach is a candidate. The shortest come
// first, and one is tried only if no walk and no earlier link is nearly as good.
#include "links.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "faces.hpp"

namespace surefoot::nav_builder {
namespace {

// In radii.
constexpr double sample_spacing = 3;
constexpr double take_off_inset = 0.15, landing_inset = 0.5;
// A drop aims this far beyond the edge, so that the character clears it.
constexpr double drop_clearance = 2;
// What a link costs beyond its length, so that a walk of about the same length is preferred.
constexpr double drop_penalty = 2, jump_penalty = 4;
// A candidate is needless if there is a way within this many radii, plus a multiple of its length.
constexpr double detour_radii = 16, detour_factor = 1.5;
// Candidates are alike if their ends are on the same islands, in the same cubes of this size. Only
// the first few of them are tried.
constexpr double alike_size = 8;
constexpr int tries_on_island = 1, tries_between_islands = 4;
// No link is longer than this, however fast the character.
constexpr double max_link_radii = 64;

double link_reach(const NavSettings& settings) {
  const CharacterDef3& def = settings.character;
  return std::min(settings.jump_length(2 * def.height) + 2 * def.radius,
                  max_link_radii * def.radius);
}

double allowed_detour(const NavSettings& settings, double across) {
  return detour_factor * across + detour_radii * settings.character.radius;
}

// A link, and the islands that it joins.
struct Candidate {
  Vec3 from, to;
  std::size_t from_island = 0, to_island = 0;
  double length = 0;
};

// How the search has gone for candidates that are alike.
struct Trials {
  bool is_served = false;
  int failures = 0;
};

class LinkFinder {
 public:
  LinkFinder(const Site& site, const NavMesh& floor)
      : site_(site),
        settings_(site.settings),
        radius_(settings_.character.radius),
        reach_(link_reach(settings_)),
        climb_(settings_.highest_ledge() + site.cell),
        grade_(rise_per_cell(site) / site.cell),
        floor_(floor) {}

  std::vector<NavLink> find(TileKey tile) && {
    const Box3 own = site_.bounds_of(tile);
    faces_ = faces_in(floor_, column_around(own, reach_));
    for (const Face& face : faces_) {
      const Vec3 at = face.middle;
      if (at.x < own.min.x || at.x > own.max.x || at.z < own.min.z || at.z > own.max.z) continue;
      for (std::size_t i = 0; i < face.corners.size(); ++i) {
        if (face.walls[i] != 0) look_from_edge(face, i);
      }
    }
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [](const Candidate& a, const Candidate& b) { return a.length < b.length; });
    std::map<std::array<std::int64_t, 8>, Trials> all_trials;
    for (const Candidate& candidate : candidates_) {
      if (has_link_like(candidate) || !has_airway(candidate)) continue;
      Trials& trials = all_trials[likeness_of(candidate)];
      const int tries =
          candidate.from_island == candidate.to_island ? tries_on_island : tries_between_islands;
      if (trials.is_served || trials.failures >= tries) continue;
      trials.is_served = has_walk(candidate) || try_link(candidate);
      ++trials.failures;
    }
    return std::move(links_);
  }

 private:
  [[nodiscard]] std::array<std::int64_t, 8> likeness_of(const Candidate& link) const {
    std::array<std::int64_t, 8> key = {};
    for (int i = 0; i < 6; ++i) {
      const double coordinate = (i < 3 ? link.from : link.to)[i % 3];
      key[i] = static_cast<std::int64_t>(std::floor(coordinate / (alike_size * radius_)));
    }
    key[6] = static_cast<std::int64_t>(link.from_island);
    key[7] = static_cast<std::int64_t>(link.to_island);
    return key;
  }

  void look_from_edge(const Face& face, std::size_t edge) {
    const Vec3 a = face.corners[edge], b = face.corners[(edge + 1) % face.corners.size()];
    const double size = ground_distance(a, b);
    const Vec2 outward = Vec2{b.z - a.z, a.x - b.x} / size;
    const int samples = static_cast<int>(std::ceil(size / (sample_spacing * radius_)));
    const Vec3 piece = (b - a) / samples;
    for (const Face& target : faces_) {
      if (&target == &face || dot(flat(target.middle - a), outward) < -target.reach) continue;
      for (int i = 0; i < samples; ++i) {
        const Vec3 start = a + piece * i;
        const Vec2 beyond = flat(start + piece / 2) + outward * (drop_clearance * radius_);
        const Vec2 gap = flat(target.middle) - beyond;
        if (dot(gap, gap) > (reach_ + target.reach) * (reach_ + target.reach)) continue;
        const Vec3 to = target.inset(target.nearest(beyond), landing_inset * radius_);
        const Vec3 from = nearest_between(start, start + piece, flat(to));
        if (dot(flat(to - from), outward) <= 0) continue;
        add_candidate({face.inset(from, take_off_inset * radius_), to, face.island, target.island});
        // Floor that passes under a ledge has no edge there to look from.
        if (from.y - to.y > settings_.character.height && from.y - to.y <= climb_) {
          add_candidate({to, from, target.island, face.island});
        }
      }
    }
  }

  void add_candidate(Candidate link) {
    const double rise = link.to.y - link.from.y, across = ground_distance(link.from, link.to);
    if (across > reach_ || -rise > settings_.max_drop || rise > climb_ + across * grade_) return;
    link.length = distance(link.from, link.to);
    candidates_.push_back(link);
  }

  [[nodiscard]] bool is_clear(Vec3 from, Vec3 to) const {
    return !site_.world.cast_ray_any({from, to - from, distance(from, to)});
  }

  // A cheap test that rules out most links through walls and floors.
  [[nodiscard]] bool has_airway(const Candidate& link) const {
    const double chest = settings_.character.height * 0.75;
    const Vec3 start = link.from + upward * chest, end = link.to + upward * chest;
    if (is_clear(start, end)) return true;
    const Vec3 over_end = at_height(flat(end), start.y);
    if (end.y < start.y && is_clear(start, over_end) && is_clear(over_end, end)) return true;
    const Vec3 apex = start + upward * settings_.jump;
    return is_clear(apex, at_height(flat(end), apex.y)) && is_clear(start, apex) &&
           is_clear(at_height(flat(end), apex.y), end);
  }

  // Whether a link between the same islands is nearly as good, as the crow flies.
  [[nodiscard]] bool has_link_like(const Candidate& link) const {
    const auto found = taken_.find({link.from_island, link.to_island});
    if (found == taken_.end()) return false;
    const double allowed = allowed_detour(settings_, ground_distance(link.from, link.to));
    return std::any_of(found->second.begin(), found->second.end(), [&](const Candidate& other) {
      const Vec3 before = other.from - link.from;
      return dot(before, before) <= allowed * allowed &&
             length(before) + ground_distance(other.from, other.to) + distance(other.to, link.to) <=
                 allowed;
    });
  }

  bool has_walk(const Candidate& link) {
    const double allowed = allowed_detour(settings_, ground_distance(link.from, link.to));
    return link.from_island == link.to_island &&
           floor_.path_cost(link.from, link.to, allowed, memory_);
  }

  bool try_link(const Candidate& candidate) {
    NavLink link = {*floor_.nearest(candidate.from), *floor_.nearest(candidate.to)};
    // A guessed height may have led to another floor.
    if (ground_distance(link.from, candidate.from) > site_.cell ||
        ground_distance(link.to, candidate.to) > site_.cell ||
        link.from.y - link.to.y > settings_.max_drop) {
      return false;
    }
    const double across = ground_distance(link.from, link.to), rise = link.to.y - link.from.y;
    const bool may_jump =
        settings_.jump > 0 && across <= settings_.jump_length(-rise) + 3 * radius_;
    for (const NavLinkKind kind : {NavLinkKind::walk, NavLinkKind::jump}) {
      link.kind = kind;
      if ((kind == NavLinkKind::jump && !may_jump) || !prove_link(site_, link)) continue;
      link.cost = distance(link.from, link.to) +
                  radius_ * (kind == NavLinkKind::jump ? jump_penalty : drop_penalty);
      links_.push_back(link);
      taken_[{candidate.from_island, candidate.to_island}].push_back(candidate);
      return true;
    }
    return false;
  }

  const Site& site_;
  const NavSettings& settings_;
  double radius_, reach_, climb_, grade_;
  const NavMesh& floor_;
  NavPath memory_;
  std::vector<Face> faces_;
  std::vector<Candidate> candidates_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Candidate>> taken_;
  std::vector<NavLink> links_;
};

}  // namespace

double link_influence(const NavSettings& settings) {
  const double reach = link_reach(settings);
  return reach + allowed_detour(settings, reach);
}

std::vector<NavLink> find_links(const Site& site, const NavMesh& floor, TileKey tile) {
  return LinkFinder(site, floor).find(tile);
}

}  // namespace surefoot::nav_builder
