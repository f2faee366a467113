#include "traffic/play.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <surefoot/flow_field.hpp>
#include <surefoot/world2.hpp>

namespace surefoot::app::traffic {
namespace {

constexpr double patience = 20;  // In free walks.
constexpr double seconds_between_overlap_checks = 0.5;
// A unit cannot push one with this many times its radius.
constexpr double too_large_to_push = 1.8;

class Run {
 public:
  explicit Run(const Layout& layout) : layout_(layout) {
    const auto columns = static_cast<std::uint32_t>(layout.columns);
    const auto rows = static_cast<std::uint32_t>(layout.rows);
    world_.add(make_tile_grid({columns, rows, layout.tiles}).value()).value();
    for (const Walker& holder : layout.holders) {
      world_.add_unit({.position = holder.start, .radius = holder.radius, .holding = true}).value();
    }
    for (const Squad& squad : layout.squads) add(squad);
    outcome_.units = static_cast<int>(travellers_.size());
  }

  Outcome play() {
    const double dt = 1 / layout_.ticks_per_second;
    for (double next_check = 0; now_ <= outcome_.seconds + patience * outcome_.free_seconds;) {
      std::erase_if(travellers_, [this](const Traveller& one) { return lead(one); });
      if (travellers_.empty()) break;
      world_.step_crowd(dt);
      now_ += dt;
      if (now_ >= next_check) {
        note_overlaps();
        next_check += seconds_between_overlap_checks;
      }
    }
    outcome_.arrived = outcome_.units - static_cast<int>(travellers_.size());
    return outcome_;
  }

 private:
  struct Traveller {
    UnitId unit;
    Walker walker;
    std::size_t squad;
    Vec2 at;
  };

  void add(const Squad& squad) {
    const Box2 region = {{}, {1.0 * layout_.columns, 1.0 * layout_.rows}};
    FlowField& field =
        fields_.emplace_back(make_flow_field(world_, {region, 1, squad.radius}).value());
    field.set_goal(squad.goal);
    field.update(world_);
    for (const Walker& walker : squad.walkers) {
      const UnitId unit = world_.add_unit({walker.start, walker.radius}).value();
      travellers_.push_back({unit, walker, fields_.size() - 1, walker.start});
      const double way = field.distance(walker.start).value_or(0);
      outcome_.free_seconds = std::max(outcome_.free_seconds, way / walker.speed);
      smallest_ = std::min(smallest_, walker.radius);
      largest_ = std::max(largest_, walker.radius);
    }
  }

  // Returns whether it has arrived.
  bool lead(const Traveller& one) {
    const Squad& squad = layout_.squads[one.squad];
    const Vec2 at = world_.unit_position(one.unit).value();
    outcome_.in_wall |= layout_.clearance(at) < one.walker.radius * 0.9999;
    // Within this distance of its goal there is room for the whole squad.
    const double reach = 0.5 + 1.2 * squad.radius * std::sqrt(squad.walkers.size());
    if (distance(at, squad.goal) >= reach) {
      world_.set_wanted_velocity(one.unit, fields_[one.squad].direction(at) * one.walker.speed);
      return false;
    }
    outcome_.seconds = now_;
    world_.set_wanted_velocity(one.unit, {});
    // Large units that stayed could enclose a small one, and then no way would be open for it.
    if (largest_ >= too_large_to_push * smallest_) world_.remove(one.unit);
    return true;
  }

  void note_overlaps() {
    for (Traveller& one : travellers_) one.at = world_.unit_position(one.unit).value();
    for (auto a = travellers_.begin(); a != travellers_.end(); ++a) {
      for (auto b = travellers_.begin(); b != a; ++b) {
        const double radii = a->walker.radius + b->walker.radius;
        if (std::abs(a->at.x - b->at.x) >= radii) continue;
        outcome_.overlap = std::max(outcome_.overlap, 1 - distance(a->at, b->at) / radii);
      }
    }
  }

  const Layout& layout_;
  World2 world_;
  std::vector<FlowField> fields_;
  std::vector<Traveller> travellers_;
  double smallest_ = unlimited, largest_ = 0;
  double now_ = 0;
  Outcome outcome_;
};

}  // namespace

Outcome play(const Layout& layout) { return Run(layout).play(); }

}  // namespace surefoot::app::traffic
