#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "audit/findings.hpp"
#include "common/text.hpp"

namespace surefoot::app::audit {
namespace {

// How much abler the characters are that find the near misses.
constexpr double step_factor = 1.3, extra_degrees = 5, width_factor = 0.8, height_factor = 0.88;
// A doorway is followed for up to so many steps of half a radius.
constexpr int doorway_steps = 24;

struct Miss {
  FindingKind kind;
  Vec3 position;
  std::string message;
  /// Of a slope.
  Vec3 normal = {};
};

// Its corners are in a line, to the precision of the floats that levels are saved in.
bool is_degenerate(const std::array<Vec3, 3>& corners) {
  const double longest =
      std::max({distance(corners[0], corners[1]), distance(corners[1], corners[2]),
                distance(corners[2], corners[0])});
  return 2 * length(area_normal(corners)) <= 1e-6 * longest * longest;
}

// Walks into what stopped the character, with three others that are each abler in one way.
class MissFinder {
 public:
  explicit MissFinder(Site& site)
      : site_(site),
        def_(site.def),
        real_(variant(site, [](CharacterDef3&) {})),
        stepper_(variant(site, [](CharacterDef3& def) { def.step *= step_factor; })),
        climber_(variant(
            site,
            [](CharacterDef3& def) { def.slope = std::min(def.slope + extra_degrees, 89.0); })),
        slim_(variant(site, [](CharacterDef3& def) {
          def.radius *= width_factor;
          def.height *= height_factor;
        })) {}

  [[nodiscard]] std::vector<Miss> from(const Place& place) const {
    std::vector<Miss> misses;
    if (place.wedged) return misses;
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      if ((place.sides.walls >> i & 1) == 0) continue;
      const Vec2 way = heading_to(i);
      const Manoeuvre walk = {.via = flat(place.position) + way * (2.5 * site_.grid.side)};
      const Outcome real = real_.play(*place.state, walk);
      if (real.flew) continue;
      if (auto miss = step(real.state, way)) misses.push_back(std::move(*miss));
      if (auto miss = slope(real.state, way)) misses.push_back(std::move(*miss));
      if (auto miss = doorway(real.state, way)) misses.push_back(std::move(*miss));
    }
    return misses;
  }

 private:
  template <class Change>
  static Pilot variant(Site& site, const Change& change) {
    CharacterDef3 def = site.def;
    change(def);
    return {site, site.add_ghost(def)};
  }

  [[nodiscard]] CharacterMove3 push(const Pilot& pilot, const CharacterState3& from,
                                    Vec2 way) const {
    return pilot.step(from, {.velocity = at_height(way * (def_.radius / 2 * audit_rate), 0)});
  }

  // Whether an abler character gets `gain` higher than the real one in so many pushes.
  [[nodiscard]] bool gets_higher(const Pilot& abler, const CharacterState3& from, Vec2 way,
                                 int pushes, double gain) const {
    CharacterState3 ahead = from, real = from;
    for (int i = 0; i < pushes; ++i) {
      ahead = push(abler, ahead, way);
      if (i == 1 && ahead.position.y < from.position.y + def_.radius / 100) return false;
    }
    if (!ahead.grounded || ahead.position.y < from.position.y + gain) return false;
    for (int i = 0; i < pushes; ++i) real = push(real_, real, way);
    return ahead.position.y >= real.position.y + gain;
  }

  [[nodiscard]] std::optional<Miss> step(const CharacterState3& stopped, Vec2 way) const {
    if (def_.step == 0) return std::nullopt;
    if (!gets_higher(stepper_, stopped, way, 3, def_.step / 2)) return std::nullopt;
    // It is the first ledge that counts, though the walk may have gone on to the next.
    CharacterState3 top = stopped;
    for (int i = 0; i < 3 && top.ground.point.y - stopped.ground.point.y <= def_.step; ++i) {
      top = push(stepper_, top, way);
    }
    const double height = top.ground.point.y - stopped.ground.point.y;
    if (!top.grounded || height <= def_.step || height > 1.01 * step_factor * def_.step) {
      return std::nullopt;
    }
    return Miss{FindingKind::step, top.ground.point,
                fmt::format("a step of {:.3g}, and the limit is {:g}", height, def_.step)};
  }

  [[nodiscard]] std::optional<Miss> slope(const CharacterState3& stopped, Vec2 way) const {
    // A bevel that is lower than a step is no slope.
    if (!gets_higher(climber_, stopped, way, 6, std::max(def_.step, def_.radius)))
      return std::nullopt;
    const CharacterState3 top = push(climber_, push(climber_, stopped, way), way);
    if (!top.grounded || site_.is_walkable(top.ground.normal)) return std::nullopt;
    const double degrees = std::acos(top.ground.normal.y) * 180 / std::numbers::pi;
    return Miss{
        FindingKind::slope, top.ground.point,
        fmt::format("a slope of {:.1f} degrees, and the limit is {:g}", degrees, def_.slope),
        top.ground.normal};
  }

  // The slim character must get through a tight spot to where the real one has room again.
  [[nodiscard]] std::optional<Miss> doorway(const CharacterState3& stopped, Vec2 way) const {
    const double step = def_.radius / 2;
    if (ground_distance(push(real_, stopped, way).position, stopped.position) > 0.75 * step) {
      return std::nullopt;
    }
    std::optional<Miss> miss;
    double tightest = 1;
    CharacterState3 now = stopped;
    for (int i = 0; i < doorway_steps; ++i) {
      const Vec3 before = now.position;
      now = push(slim_, now, way);
      if (!now.grounded || ground_distance(before, now.position) < step / 4) break;
      if (site_.has_room(now.position + upward * (def_.radius / 10)) && miss) return miss;
      if (!miss && i > 4) break;
      measure(now.position, tightest, miss);
    }
    return std::nullopt;
  }

  // Notes the opening at a point if it is tighter, as a share of what is needed, than any so far.
  void measure(Vec3 soles, double& tightest, std::optional<Miss>& miss) const {
    const auto note = [&](double size, double needed, std::string_view word) {
      if (size / needed >= std::min(tightest, 0.997)) return;
      tightest = size / needed;
      miss = {FindingKind::doorway, soles,
              fmt::format("an opening {:.3g} {}, and the player needs {:g}", size, word, needed)};
    };
    const Vec3 waist = soles + upward * (def_.height / 2);
    const Vec3 crown = soles + upward * (height_factor * def_.height);
    const auto roof = site_.world.sweep(Ball<3>{crown - upward * def_.radius, def_.radius / 3},
                                        upward * def_.height);
    // Hanging on an edge, the soles are below the floor, and tell nothing of the height.
    const bool is_on_floor =
        static_cast<bool>(site_.ray(waist, -upward, (def_.height + def_.radius) / 2));
    if (is_on_floor && roof && roof->normal.y < -0.5)
      note(roof->point.y - soles.y, def_.height, "high");
    const auto side = site_.world.nearest(Ball<3>{waist, 0}, def_.radius);
    if (!side) return;
    const auto other =
        site_.world.sweep(Ball<3>{waist, def_.radius / 2}, side->normal * def_.radius);
    if (other && dot(other->normal, side->normal) < -0.7) {
      note(distance(side->point, other->point), 2 * def_.radius, "wide");
    }
  }

  const Site& site_;
  const CharacterDef3& def_;
  Pilot real_, stepper_, climber_, slim_;
};

}  // namespace

std::vector<Finding> find_near_misses(Site& site, const Places& places) {
  const MissFinder finder(site);
  std::vector<Index> blocked;
  for (Index i = 0; i < places.size(); ++i) {
    if (places[i].sides.walls != 0) blocked.push_back(i);
  }
  const auto all =
      site.map(blocked.size(), [&](Index i) { return finder.from(places[blocked[i]]); });
  std::vector<Finding> findings;
  for (const FindingKind kind : {FindingKind::step, FindingKind::slope, FindingKind::doorway}) {
    std::vector<const Miss*> misses;
    std::vector<Vec3> points;
    for (const std::vector<Miss>& some : all) {
      for (const Miss& miss : some) {
        if (miss.kind != kind) continue;
        misses.push_back(&miss);
        points.push_back(miss.position);
      }
    }
    const double near = 3 * site.grid.side;
    Groups groups(points.size());
    // A slope is met at its foot, at its sides and at its top.
    groups.join_near(points, kind == FindingKind::slope ? 4 * near : near, [&](Index a, Index b) {
      const Vec3 normal = misses[a]->normal;
      return distance(points[a], points[b]) <= near ||
             (dot(normal, misses[b]->normal) > 0.99 &&
              std::abs(dot(normal, points[a] - points[b])) < site.def.radius);
    });
    for (const std::vector<Index>& members : groups.lists()) {
      std::vector<Vec3> extent = picked(points, members);
      const Miss& middle = *misses[members[most_central(extent)]];
      findings.push_back({kind, middle.position, middle.message, std::move(extent)});
    }
  }
  return findings;
}

std::vector<Finding> find_degenerate_triangles(const Site& site) {
  std::vector<Vec3> points;
  std::vector<std::size_t> triangles;
  for (std::size_t i = 0; i < site.level.mesh.triangles.size(); ++i) {
    const auto corners = corners_of(site.level.mesh, i);
    if (!is_degenerate(corners)) continue;
    points.push_back((corners[0] + corners[1] + corners[2]) / 3);
    triangles.push_back(i);
  }
  std::vector<Finding> findings;
  for (const std::vector<Index>& members : clusters(points, 3 * site.def.height)) {
    std::vector<Vec3> extent = picked(points, members);
    const Index middle = members[most_central(extent)];
    findings.push_back(
        {FindingKind::degenerate, points[middle],
         fmt::format("{} without area{} number {}", counted(members.size(), "triangle"),
                     members.size() > 1 ? ", such as" : ":", triangles[middle]),
         std::move(extent)});
  }
  return findings;
}

}  // namespace surefoot::app::audit
