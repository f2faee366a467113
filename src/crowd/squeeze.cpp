#include "crowd/squeeze.hpp"

#include <algorithm>

#include "crowd/wall_slide.hpp"

namespace surefoot::detail {
namespace {

// About a second. Looking costs as much as several steps.
constexpr std::uint32_t steps_between_looks = 64;

// A unit that is blocked by lower ranks probes from this stall on, long before it is tired.
constexpr float stall_until_shoving = 3;

// It tries these swerves in turn, each for this many probe steps of this many radii.
constexpr float trial_swerves[] = {0, 0.3F, -0.3F, 0.5F, -0.5F, 0.62F, -0.62F};
constexpr int probe_steps = 8;
constexpr double probe_step_length = 0.6;
// Against walls the probe is this much of the unit's size, since such long steps would miss an
// exact fit.
constexpr double probe_size = 0.95;
// A wall that slows the probe to this fraction of its step is a dead end.
constexpr double min_pace = 0.1;
// A gap is worth going to if it is this many radii further on, and lasts for this many probe steps.
constexpr double min_gain = 1;
constexpr int min_free_steps = 3;
// It fits where its distance to each other unit is the first fraction of their two radii. At the
// second it can squeeze by, since they give way too.
constexpr double min_room = 0.97;
constexpr double min_passage = 0.45;
// An arch rests on walls, or on units that cannot be pushed. Only within this many radii of those
// does a unit always probe; elsewhere it needs open ground this far ahead. If every small gap in a
// crowd were filled, each would take minutes to travel to the edge.
constexpr double arch_reach = 2.5;
constexpr double open_ground[] = {2.5, 4};

enum class Room : std::uint8_t { none, to_squeeze, to_stand };

class GapFinder {
 public:
  GapFinder(const Units& units, const Walls& walls, std::uint32_t unit)
      : units_(units),
        walls_(walls),
        unit_(unit),
        disc_{units.position(unit), units.radius(unit), units.blocked_by(unit)},
        heading_(unit_or(Vec2{units.traits[unit].wanted_x, units.traits[unit].wanted_y}, {})) {}

  std::optional<float> swerve_to_room() const {
    const bool is_tired = units_.stall[unit_] >= stall_until_looking;
    if (!faces_a_lower_rank() && !(is_tired && (faces_open_ground() || may_support_an_arch()))) {
      return std::nullopt;
    }
    for (const float swerve : trial_swerves) {
      if (leads_to_room(swerve)) return swerve;
    }
    return std::nullopt;
  }

 private:
  // Calls `visit(fraction, above)` for the others within `reach` of a point. `fraction` is the
  // square of the distance as a fraction of `reach` and the other's radius; `above` is its rank
  // less this one's.
  template <class Visit>
  void visit_others(Vec2 at, double reach, const Visit& visit) const {
    // Nobody has drifted since the sort.
    units_.visit_near(
        inflated(Box2{at, at}, reach), -unit_drift, [&](std::uint32_t begin, std::uint32_t end) {
          for (std::uint32_t i = begin; i < end; ++i) {
            const double fraction =
                norm_squared(units_.position(i) - at) / square(reach + units_.radius(i));
            if (i != unit_ && fraction < 1) visit(fraction, units_.rank(i) - units_.rank(unit_));
          }
        });
  }

  // Units of lower rank must give way, so they are ignored.
  Room room_at(Vec2 at) const {
    double least = 1;
    visit_others(at, disc_.radius, [&](double fraction, int above) {
      if (above >= 0) least = min(least, above > 0 && fraction < square(min_room) ? 0 : fraction);
    });
    if (least >= square(min_room)) return Room::to_stand;
    return least >= square(min_passage) ? Room::to_squeeze : Room::none;
  }

  bool faces_a_lower_rank() const {
    bool faces = false;
    visit_others(disc_.center + heading_ * (unit_look_ahead * disc_.radius), disc_.radius,
                 [&](double /*fraction*/, int above) { faces = faces || above < 0; });
    return faces;
  }

  bool faces_open_ground() const {
    return std::all_of(std::begin(open_ground), std::end(open_ground), [&](double radii) {
      return room_at(disc_.center + heading_ * (radii * disc_.radius)) == Room::to_stand;
    });
  }

  bool may_support_an_arch() const {
    const double reach = arch_reach * disc_.radius;
    bool leans = walls_.clearance(disc_.center, reach, disc_.mask, WallSet::all) < reach;
    visit_others(disc_.center, disc_.radius * (1 + unit_look_ahead),
                 [&](double /*fraction*/, int above) { leans = leans || above > 0; });
    return leans;
  }

  bool leads_to_room(double swerve) const {
    const Vec2 way =
        heading_ * (1 - abs(swerve) * (1 + swerve_back)) + perpendicular(heading_) * swerve;
    const Vec2 probe_step = unit_or(way, {}) * (probe_step_length * disc_.radius);
    WallSlide slide(walls_);
    Disc disc = {disc_.center, disc_.radius * probe_size, disc_.mask};
    int free_steps = 0;
    for (int i = 0; i < probe_steps; ++i) {
      const Vec2 last = std::exchange(disc.center, slide.moved(disc, probe_step, WallSet::all));
      if (norm_squared(disc.center - last) < norm_squared(probe_step) * square(min_pace))
        return false;
      const Room room = room_at(disc.center);
      if (room == Room::none) return false;
      const double gain = dot(disc.center - disc_.center, heading_);
      free_steps = room == Room::to_stand ? free_steps + 1 : 0;
      if (free_steps >= min_free_steps && gain > min_gain * disc_.radius) return true;
    }
    return false;
  }

  const Units& units_;
  const Walls& walls_;
  std::uint32_t unit_;
  Disc disc_;
  Vec2 heading_;
};

}  // namespace

void start_squeezes(const Units& units, const UnitArrays& plans, const Walls& walls,
                    std::uint32_t begin, std::uint32_t end, std::uint32_t step) {
  for (std::uint32_t i = begin + (step - begin) % steps_between_looks; i < end;
       i += steps_between_looks) {
    if (plans.stall[i] < stall_until_shoving) continue;
    const std::optional<float> swerve = GapFinder(units, walls, i).swerve_to_room();
    if (!swerve) continue;
    plans.stall[i] = -squeeze_length;
    plans.swerve[i] = *swerve;
  }
}

}  // namespace surefoot::detail
