// From points along the mesh's edges, each polygon in reach is a candidate. The shortest come
// first.
#include <algorithm>
#include <cmath>

#include "link_set.hpp"

namespace surefoot::nav_builder {
namespace {

// Of the candidates that are alike, only the first few are tried.
constexpr int tries_on_island = 1, tries_between_islands = 4;
// In the character's heights. Candidates grow with the square of their reach, so longer falls are
// left to the bot's leaps.
constexpr double aimed_fall = 2;

// How the search has gone for candidates that are alike.
struct Tally {
  bool is_served = false;
  int failures = 0;
};

class AimedSearch {
 public:
  explicit AimedSearch(LinkSet& links)
      : links_(links),
        site_(links.site),
        settings_(site_.settings),
        radius_(settings_.character.radius),
        reach_(link_reach(settings_, aimed_fall)),
        climb_(settings_.highest_ledge() + site_.cell),
        grade_(rise_per_cell(site_) / site_.cell) {}

  void run() {
    for (const auto& [face, edge] : links_.edges) look_from_edge(*face, edge);
    try_candidates();
    try_ways_back();
  }

 private:
  void look_from_edge(const Face& face, std::size_t edge) {
    const Vec3 a = face.corners[edge], b = face.corners[(edge + 1) % face.corners.size()];
    const double size = ground_distance(a, b);
    const Vec2 outward = face.outward(edge);
    const int samples = static_cast<int>(std::ceil(size / (sample_spacing * radius_)));
    const Vec3 piece = (b - a) / samples;
    for (const Face& target : links_.faces) {
      if (&target == &face || dot(flat(target.middle - a), outward) < -target.reach) continue;
      for (int i = 0; i < samples; ++i) {
        const Vec3 start = a + piece * i;
        const Vec2 beyond = flat(start + piece / 2) + outward * (drop_clearance * radius_);
        const Vec2 gap = flat(target.middle) - beyond;
        if (dot(gap, gap) > (reach_ + target.reach) * (reach_ + target.reach)) continue;
        const Vec3 nearest = target.nearest(beyond);
        const Vec3 to = target.inset(nearest, landing_inset * radius_);
        const Vec3 from = nearest_between(start, start + piece, flat(to));
        if (dot(flat(to - from), outward) <= 0) continue;
        add_candidate({.from = face.inset(from, take_off_inset * radius_),
                       .to = to,
                       .from_island = face.island,
                       .to_island = target.island,
                       .approach = normalized(flat(nearest - to))});
        // Floor that passes under a ledge has no edge there to look from.
        if (from.y - to.y > settings_.character.height && from.y - to.y <= climb_) {
          add_candidate({to, from, target.island, face.island});
        }
      }
    }
  }

  void add_candidate(const Candidate& link) {
    const double rise = link.to.y - link.from.y, across = ground_distance(link.from, link.to);
    if (across > reach_ || -rise > settings_.max_drop || rise > climb_ + across * grade_) return;
    candidates_.emplace_back(distance(link.from, link.to), link);
  }

  // A cheap test that rules out most links through walls and floors.
  [[nodiscard]] bool has_airway(const Candidate& link) const {
    const double chest = settings_.character.height * 0.75;
    const Vec3 start = link.from + upward * chest, end = link.to + upward * chest;
    if (site_.is_clear(start, end)) return true;
    // The character slides along a wall, and so into an opening in it.
    const Vec3 outside = end + at_height(link.approach * (drop_clearance * radius_), 0);
    if (link.from_island != link.to_island && site_.is_clear(start, outside) &&
        site_.is_clear(outside, end))
      return true;
    const Vec3 over_end = at_height(flat(end), start.y);
    if (end.y < start.y && site_.is_clear(start, over_end) && site_.is_clear(over_end, end))
      return true;
    const Vec3 apex = start + upward * settings_.jump;
    return site_.is_clear(apex, at_height(flat(end), apex.y)) && site_.is_clear(start, apex) &&
           site_.is_clear(at_height(flat(end), apex.y), end);
  }

  void try_candidates() {
    std::stable_sort(candidates_.begin(), candidates_.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    std::map<Likeness, Tally> tallies;
    for (const auto& [length, candidate] : candidates_) {
      if (links_.has_link_like(candidate) || !has_airway(candidate)) continue;
      Tally& tally = tallies[likeness_of(candidate, radius_)];
      const int tries =
          candidate.from_island == candidate.to_island ? tries_on_island : tries_between_islands;
      if (tally.is_served || tally.failures >= tries) continue;
      tally.is_served = links_.has_walk(candidate) || links_.try_link(candidate);
      ++tally.failures;
    }
  }

  // A polygon's nearest point may be out of reach behind a post, where one that a link starts from
  // is not.
  void try_ways_back() {
    candidates_.clear();
    for (const auto& [islands, taken] : links_.taken()) {
      if (links_.taken().contains({islands.second, islands.first})) continue;
      for (const Candidate& link : taken) {
        add_candidate({.from = link.to,
                       .to = link.from,
                       .from_island = link.to_island,
                       .to_island = link.from_island,
                       .is_way_back = true});
      }
    }
    try_candidates();
  }

  LinkSet& links_;
  const Site& site_;
  const NavSettings& settings_;
  double radius_, reach_, climb_, grade_;
  std::vector<std::pair<double, Candidate>> candidates_;  // Each after its length.
};

}  // namespace

void add_aimed_links(LinkSet& links) { AimedSearch(links).run(); }

}  // namespace surefoot::nav_builder
