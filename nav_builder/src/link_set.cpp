#include "link_set.hpp"

#include <algorithm>
#include <cmath>

#include "trials.hpp"

namespace surefoot::nav_builder {
namespace {

// What a link costs beyond its length, in radii, so that a walk of about the same length is
// preferred.
constexpr double drop_penalty = 2, jump_penalty = 4;
constexpr double detour_radii = 16, detour_factor = 1.5;
// The side of the cubes that hold the ends of candidates that are alike, in radii.
constexpr double alike_size = 8;
// No link is longer than a jump that falls by the first times the character's height, or than the
// second in radii, however fast the character.
constexpr double longest_fall = 5, max_link_radii = 64;

// A round foot reaches a ledge from further than its flight's length, but not from much further.
bool is_worth_trying(const NavSettings& settings, const Candidate& candidate, const NavLink& link) {
  if (candidate.turns_back != (link.kind == NavLinkKind::drop_under)) return false;
  if (!link.jumps()) return true;
  const double beyond_flight =
      ground_distance(link.from, link.to) - settings.jump_length(link.from.y - link.to.y);
  return settings.jump > 0 && beyond_flight <= 3 * settings.character.radius &&
         (link.kind == NavLinkKind::jump || beyond_flight > 0 || candidate.is_way_back);
}

}  // namespace

double link_reach(const NavSettings& settings, double fall) {
  const CharacterDef3& def = settings.character;
  return std::min(settings.jump_length(fall * def.height) + 2 * def.radius,
                  max_link_radii * def.radius);
}

double longest_link(const NavSettings& settings) { return link_reach(settings, longest_fall); }

double allowed_detour(const NavSettings& settings, double across) {
  return detour_factor * across + detour_radii * settings.character.radius;
}

Likeness likeness_of(const Candidate& link, double radius) {
  Likeness key = {};
  for (int i = 0; i < 6; ++i) {
    const double coordinate = (i < 3 ? link.from : link.to)[i % 3];
    key[i] = static_cast<std::int64_t>(std::floor(coordinate / (alike_size * radius)));
  }
  key[6] = static_cast<std::int64_t>(link.from_island);
  key[7] = static_cast<std::int64_t>(link.to_island);
  return key;
}

LinkSet::LinkSet(const Site& source, const NavMesh& mesh, TileKey tile)
    : site(source),
      floor(mesh),
      faces(faces_in(floor, column_around(site.bounds_of(tile), longest_link(site.settings)))) {
  const Box3 own = site.bounds_of(tile);
  for (const Face& face : faces) {
    const Vec3 at = face.middle;
    if (at.x < own.min.x || at.x > own.max.x || at.z < own.min.z || at.z > own.max.z) continue;
    for (std::size_t i = 0; i < face.corners.size(); ++i) {
      if (face.walls[i] != 0) edges.emplace_back(&face, i);
    }
  }
}

bool LinkSet::has_link_like(const Candidate& link) const {
  const auto found = taken_.find({link.from_island, link.to_island});
  if (found == taken_.end()) return false;
  const double allowed = allowed_detour(site.settings, ground_distance(link.from, link.to));
  return std::any_of(found->second.begin(), found->second.end(), [&](const Candidate& other) {
    const Vec3 before = other.from - link.from;
    return dot(before, before) <= allowed * allowed &&
           length(before) + ground_distance(other.from, other.to) + distance(other.to, link.to) <=
               allowed;
  });
}

bool LinkSet::has_walk(const Candidate& link) {
  const double allowed = allowed_detour(site.settings, ground_distance(link.from, link.to));
  return link.from_island == link.to_island &&
         floor.path_cost(link.from, link.to, allowed, memory_);
}

bool LinkSet::try_link(const Candidate& candidate) {
  NavLink link = {*floor.nearest(candidate.from), *floor.nearest(candidate.to)};
  // A guessed height may have led to another floor.
  if (ground_distance(link.from, candidate.from) > site.cell ||
      ground_distance(link.to, candidate.to) > site.cell ||
      link.from.y - link.to.y > site.settings.max_drop) {
    return false;
  }
  const Trials trials(site, link.from, longest_link(site.settings));
  for (const NavLinkKind kind :
       {NavLinkKind::walk, NavLinkKind::jump, NavLinkKind::running_jump, NavLinkKind::drop_under}) {
    link.kind = kind;
    if (!is_worth_trying(site.settings, candidate, link) || !trials.prove(link)) continue;
    link.cost = distance(link.from, link.to) +
                site.settings.character.radius * (link.jumps() ? jump_penalty : drop_penalty);
    links_.push_back(link);
    taken_[{candidate.from_island, candidate.to_island}].push_back(candidate);
    return true;
  }
  return false;
}

}  // namespace surefoot::nav_builder
