// The bot leaps off the mesh's ledges as it does in the audit, and where it lands is a candidate.
// That finds what no straight aim does: long falls, and the floor under a ledge.
#include <cmath>
#include <set>

#include "link_set.hpp"
#include "trials.hpp"

namespace surefoot::nav_builder {
namespace {

// From a corner that is sharper than this, the bot also leaps at this angle to either side.
constexpr double corner_cosine = 0.5, corner_spread_degrees = 22.5;

class LeapSearch {
 public:
  explicit LeapSearch(LinkSet& links)
      : links_(links),
        site_(links.site),
        settings_(site_.settings),
        radius_(settings_.character.radius) {}

  void leap_off(const Face& face, std::size_t edge) {
    const std::size_t next = (edge + 1) % face.corners.size();
    const Vec3 a = face.corners[edge], b = face.corners[next];
    const Vec2 outward = face.outward(edge);
    const int samples =
        static_cast<int>(std::ceil(ground_distance(a, b) / (sample_spacing * radius_)));
    for (int i = 0; i < samples; ++i)
      consider(face, a + (b - a) * ((i + 0.5) / samples), outward, false);
    if (face.walls[next] != 0 && dot(outward, face.outward(next)) < corner_cosine) {
      consider(face, b, normalized(outward + face.outward(next)), true);
    }
  }

 private:
  // Of the leaps from about one place in about one direction, only the first is made.
  void consider(const Face& face, Vec3 on_edge, Vec2 outward, bool is_corner) {
    const Vec3 point = face.inset(on_edge, take_off_inset * radius_);
    const std::array<long, 3> manner = {std::lround(1.3 * outward.x), std::lround(1.3 * outward.y),
                                        is_corner ? 1 : 0};
    const std::pair key(likeness_of({point, point, face.island}, radius_), manner);
    if (made_.contains(key) || !is_over_drop(point, outward)) return;
    made_.insert(key);
    if (const Found<Vec3> from = links_.floor.nearest(point, settings_.character.height / 2)) {
      leap({.from = *from, .from_island = face.island}, outward, is_corner);
    }
  }

  // Whether the way out is clear, with a fall beyond it that is deeper than the character is high.
  [[nodiscard]] bool is_over_drop(Vec3 point, Vec2 outward) const {
    const double height = settings_.character.height;
    const Vec3 waist = point + upward * (height / 2);
    const Vec3 beyond = waist + at_height(outward * (drop_clearance * radius_), 0);
    return site_.is_clear(waist, beyond) &&
           site_.is_clear(beyond, beyond - upward * (1.5 * height));
  }

  void leap(const Candidate& start, Vec2 outward, bool is_corner) {
    const Trials trials(site_, start.from, longest_link(settings_));
    const Vec3 inward = at_height(outward * -radius_, 0);
    const Vec3 below = start.from - upward * (settings_.character.height - radius_);
    if (site_.is_clear(below - inward * drop_clearance, below + inward)) {
      // Such a link sets off straight away from its end, which must therefore be well inward.
      if (const auto end = trials.drop_under(outward)) try_landing(start, *end + inward, true);
    }
    for (const double turn : {0.0, corner_spread_degrees, -corner_spread_degrees}) {
      if (const auto end = trials.leap(rotation(turn) * outward)) try_landing(start, *end, false);
      if (!is_corner) break;
    }
  }

  void try_landing(Candidate link, Vec3 end, bool turns_back) {
    const Found<Vec3> landing = links_.floor.nearest(end, drop_clearance * radius_);
    const Face* face = landing ? face_at(links_.faces, *landing, site_.cell / 100) : nullptr;
    if (face == nullptr) return;
    link.to = face->inset(*landing, landing_inset * radius_);
    link.to_island = face->island;
    link.turns_back = turns_back;
    if (!links_.has_link_like(link) && !links_.has_walk(link)) links_.try_link(link);
  }

  LinkSet& links_;
  const Site& site_;
  const NavSettings& settings_;
  double radius_;
  std::set<std::pair<Likeness, std::array<long, 3>>> made_;
};

}  // namespace

void add_leap_links(LinkSet& links) {
  LeapSearch search(links);
  for (const auto& [face, edge] : links.edges) search.leap_off(*face, edge);
}

}  // namespace surefoot::nav_builder
