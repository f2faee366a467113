// The links of one tile, as the searches for them add to it. A candidate becomes a link if no walk
// and no earlier link is nearly as good, and the real character crosses it.
#pragma once

#include <array>
#include <map>

#include "faces.hpp"

namespace surefoot::nav_builder {

// In radii.
inline constexpr double sample_spacing = 3;
inline constexpr double take_off_inset = 0.15, landing_inset = 0.5;
// A drop aims this far beyond the edge, so that the character clears it.
inline constexpr double drop_clearance = 2;

// How far a link reaches across, if it falls by so many times the character's height.
double link_reach(const NavSettings& settings, double fall);
// The greatest reach of any link.
double longest_link(const NavSettings& settings);
// A candidate that is `across` long is needless if there is another way within this length.
double allowed_detour(const NavSettings& settings, double across);

// A link, and the islands that it joins.
struct Candidate {
  Vec3 from = {}, to = {};
  std::size_t from_island = 0, to_island = 0;
  bool turns_back = false;
  // It reverses a link, and no other leads that way, so it is worth more trials.
  bool is_way_back = false;
  // The direction from `to` to the near edge of its polygon, or zero.
  Vec2 approach = {};
};

// Candidates are alike if their ends are near each other, on the same islands.
using Likeness = std::array<std::int64_t, 8>;
Likeness likeness_of(const Candidate& link, double radius);

class LinkSet {
 public:
  // By the islands that they lead from and to.
  using Taken = std::map<std::pair<std::size_t, std::size_t>, std::vector<Candidate>>;

  LinkSet(const Site& source, const NavMesh& mesh, TileKey tile);

  // Whether a link between the same islands is nearly as good, as the crow flies.
  [[nodiscard]] bool has_link_like(const Candidate& link) const;
  bool has_walk(const Candidate& link);
  // Adds the link if the character crosses it in any way.
  bool try_link(const Candidate& candidate);

  [[nodiscard]] const Taken& taken() const { return taken_; }
  [[nodiscard]] const std::vector<NavLink>& links() const { return links_; }

  const Site& site;
  const NavMesh& floor;
  // All that a link from the tile can reach, and the edges of the mesh among the tile's own.
  const std::vector<Face> faces;
  std::vector<std::pair<const Face*, std::size_t>> edges;

 private:
  NavPath memory_;
  Taken taken_;
  std::vector<NavLink> links_;
};

// The two searches, in the files of their names.
void add_aimed_links(LinkSet& links);
void add_leap_links(LinkSet& links);

}  // namespace surefoot::nav_builder
