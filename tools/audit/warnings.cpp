#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "audit/findings.hpp"
#include "common/text.hpp"

namespace surefoot::app::audit {
namespace {

// How far the test characters that find near misses differ from the real one.
constexpr double step_factor = 1.3, extra_degrees = 5, width_factor = 0.8, height_factor = 0.88;
// A doorway is followed for up to this many steps of half a radius.
constexpr int doorway_steps = 24;

struct NearMiss {
  FindingKind kind;
  Vec3 position;
  std::string message;
  /// Set only for a slope.
  Vec3 normal = {};
};

// Whether the corners are collinear, to the precision of the floats that levels are saved in.
bool is_degenerate(const std::array<Vec3, 3>& corners) {
  const double longest =
      std::max({distance(corners[0], corners[1]), distance(corners[1], corners[2]),
                distance(corners[2], corners[0])});
  return 2 * length(area_normal(corners)) <= 1e-6 * longest * longest;
}

// Walks into whatever stopped the character, with three test characters: one that steps higher, one
// that climbs steeper slopes, and a smaller one.
class NearMissFinder {
 public:
  explicit NearMissFinder(Context& context)
      : context_(context),
        def_(context.def),
        real_(variant(context, [](CharacterDef3&) {})),
        stepper_(variant(context, [](CharacterDef3& def) { def.step *= step_factor; })),
        climber_(variant(
            context,
            [](CharacterDef3& def) { def.slope = std::min(def.slope + extra_degrees, 89.0); })),
        slim_(variant(context, [](CharacterDef3& def) {
          def.radius *= width_factor;
          def.height *= height_factor;
        })) {}

  [[nodiscard]] std::vector<NearMiss> from(const Node& node) const {
    std::vector<NearMiss> misses;
    if (node.wedged) return misses;
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      if ((node.sides.walls >> i & 1) == 0) continue;
      const Vec2 direction = heading_to(i);
      const Manoeuvre walk = {.via = flat(node.position) + direction * (2.5 * context_.grid.side)};
      const Outcome real = real_.play(*node.state, walk);
      if (real.flew) continue;
      if (auto miss = step(real.state, direction)) misses.push_back(std::move(*miss));
      if (auto miss = slope(real.state, direction)) misses.push_back(std::move(*miss));
      if (auto miss = doorway(real.state, direction)) misses.push_back(std::move(*miss));
    }
    return misses;
  }

 private:
  template <class Change>
  static Bot variant(Context& context, const Change& change) {
    CharacterDef3 def = context.def;
    change(def);
    return context.bot_for(context.add_ghost(def));
  }

  [[nodiscard]] CharacterMove3 push(const Bot& bot, const CharacterState3& from,
                                    Vec2 direction) const {
    return bot.step(from, {.velocity = at_height(direction * (def_.radius / 2 * audit_rate), 0)});
  }

  // Whether a test character ends at least `gain` higher than the real one after `pushes` ticks.
  [[nodiscard]] bool gets_higher(const Bot& tester, const CharacterState3& from, Vec2 direction,
                                 int pushes, double gain) const {
    CharacterState3 ahead = from, real = from;
    for (int i = 0; i < pushes; ++i) {
      ahead = push(tester, ahead, direction);
      if (i == 1 && ahead.position.y < from.position.y + def_.radius / 100) return false;
    }
    if (!ahead.grounded || ahead.position.y < from.position.y + gain) return false;
    for (int i = 0; i < pushes; ++i) real = push(real_, real, direction);
    return ahead.position.y >= real.position.y + gain;
  }

  [[nodiscard]] std::optional<NearMiss> step(const CharacterState3& stopped, Vec2 direction) const {
    if (def_.step == 0) return std::nullopt;
    if (!gets_higher(stepper_, stopped, direction, 3, def_.step / 2)) return std::nullopt;
    // Measure the first ledge, though the walk may have gone on to the next.
    CharacterState3 top = stopped;
    for (int i = 0; i < 3 && top.ground.point.y - stopped.ground.point.y <= def_.step; ++i) {
      top = push(stepper_, top, direction);
    }
    const double height = top.ground.point.y - stopped.ground.point.y;
    if (!top.grounded || height <= def_.step || height > 1.01 * step_factor * def_.step) {
      return std::nullopt;
    }
    return NearMiss{FindingKind::step, top.ground.point,
                    fmt::format("a step of {:.3g}, and the limit is {:g}", height, def_.step)};
  }

  [[nodiscard]] std::optional<NearMiss> slope(const CharacterState3& stopped,
                                              Vec2 direction) const {
    // A bevel that is lower than a step is no slope.
    if (!gets_higher(climber_, stopped, direction, 6, std::max(def_.step, def_.radius)))
      return std::nullopt;
    const CharacterState3 top = push(climber_, push(climber_, stopped, direction), direction);
    if (!top.grounded || context_.is_walkable(top.ground.normal)) return std::nullopt;
    const double degrees = std::acos(top.ground.normal.y) * 180 / std::numbers::pi;
    return NearMiss{
        FindingKind::slope, top.ground.point,
        fmt::format("a slope of {:.1f} degrees, and the limit is {:g}", degrees, def_.slope),
        top.ground.normal};
  }

  // Finds a doorway: the smaller character passes a tight spot to where the real one fits again.
  [[nodiscard]] std::optional<NearMiss> doorway(const CharacterState3& stopped,
                                                Vec2 direction) const {
    const double step = def_.radius / 2;
    if (ground_distance(push(real_, stopped, direction).position, stopped.position) > 0.75 * step) {
      return std::nullopt;
    }
    std::optional<NearMiss> miss;
    double tightest = 1;
    CharacterState3 now = stopped;
    for (int i = 0; i < doorway_steps; ++i) {
      const Vec3 before = now.position;
      now = push(slim_, now, direction);
      if (!now.grounded || ground_distance(before, now.position) < step / 4) break;
      if (context_.has_room(now.position + upward * (def_.radius / 10)) && miss) return miss;
      if (!miss && i > 4) break;
      measure(now.position, tightest, miss);
    }
    return std::nullopt;
  }

  // Records the opening at a point if it is the tightest so far, as a fraction of the size needed.
  void measure(Vec3 feet, double& tightest, std::optional<NearMiss>& miss) const {
    const auto record = [&](double size, double needed, std::string_view word) {
      if (size / needed >= std::min(tightest, 0.997)) return;
      tightest = size / needed;
      miss = {FindingKind::doorway, feet,
              fmt::format("an opening {:.3g} {}, and the player needs {:g}", size, word, needed)};
    };
    const Vec3 waist = feet + upward * (def_.height / 2);
    const Vec3 head = feet + upward * (height_factor * def_.height);
    const auto roof = context_.world.sweep(Ball<3>{head - upward * def_.radius, def_.radius / 3},
                                           upward * def_.height);
    // When the capsule hangs on an edge, its feet are below the floor and would give a wrong
    // height.
    const bool is_on_floor =
        static_cast<bool>(context_.ray(waist, -upward, (def_.height + def_.radius) / 2));
    if (is_on_floor && roof && roof->normal.y < -0.5)
      record(roof->point.y - feet.y, def_.height, "high");
    const auto side = context_.world.nearest(Ball<3>{waist, 0}, def_.radius);
    if (!side) return;
    const auto other =
        context_.world.sweep(Ball<3>{waist, def_.radius / 2}, side->normal * def_.radius);
    if (other && dot(other->normal, side->normal) < -0.7) {
      record(distance(side->point, other->point), 2 * def_.radius, "wide");
    }
  }

  const Context& context_;
  const CharacterDef3& def_;
  Bot real_, stepper_, climber_, slim_;
};

}  // namespace

std::vector<Finding> find_near_misses(Context& context, const Graph& graph) {
  const NearMissFinder finder(context);
  std::vector<Index> blocked;
  for (Index i = 0; i < graph.size(); ++i) {
    if (graph[i].sides.walls != 0) blocked.push_back(i);
  }
  const auto all =
      context.map(blocked.size(), [&](Index i) { return finder.from(graph[blocked[i]]); });
  std::vector<Finding> findings;
  for (const FindingKind kind : {FindingKind::step, FindingKind::slope, FindingKind::doorway}) {
    std::vector<const NearMiss*> misses;
    std::vector<Vec3> points;
    for (const std::vector<NearMiss>& some : all) {
      for (const NearMiss& miss : some) {
        if (miss.kind != kind) continue;
        misses.push_back(&miss);
        points.push_back(miss.position);
      }
    }
    const double near = 3 * context.grid.side;
    DisjointSets groups(points.size());
    // A slope is met at its foot, at its sides and at its top.
    groups.join_near(points, kind == FindingKind::slope ? 4 * near : near, [&](Index a, Index b) {
      const Vec3 normal = misses[a]->normal;
      return distance(points[a], points[b]) <= near ||
             (dot(normal, misses[b]->normal) > 0.99 &&
              std::abs(dot(normal, points[a] - points[b])) < context.def.radius);
    });
    for (const std::vector<Index>& members : groups.lists()) {
      std::vector<Vec3> extent = picked(points, members);
      const NearMiss& middle = *misses[members[most_central(extent)]];
      findings.push_back({kind, middle.position, middle.message, std::move(extent)});
    }
  }
  return findings;
}

std::vector<Finding> find_degenerate_triangles(const Context& context) {
  std::vector<Vec3> points;
  std::vector<std::size_t> triangles;
  for (std::size_t i = 0; i < context.level.mesh.triangles.size(); ++i) {
    const auto corners = corners_of(context.level.mesh, i);
    if (!is_degenerate(corners)) continue;
    points.push_back((corners[0] + corners[1] + corners[2]) / 3);
    triangles.push_back(i);
  }
  std::vector<Finding> findings;
  for (const std::vector<Index>& members : clusters(points, 3 * context.def.height)) {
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
