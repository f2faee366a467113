// A world's crowd: its units, their step, and their answers to the world's queries.
#pragma once

#include "crowd/fast_units.hpp"
#include "crowd/knockback.hpp"
#include "crowd/moving_walls.hpp"
#include "crowd/units.hpp"
#include "scene/bodies.hpp"

namespace surefoot::detail {

class WallPass;

Error check_unit(const UnitDef& def);

// All arguments have been checked.
class Crowd final : public UnitFinder<2> {
 public:
  void dispose() override { destroy(this); }

  // The crowd of a world, or null if it has never had a unit.
  static const Crowd* of(const Bodies<2>& bodies) {
    return static_cast<const Crowd*>(bodies.units());
  }
  // The same, made if need be.
  static Crowd& made_for(Bodies<2>& bodies);

  // These move the unit out of any wall that it is in.
  Result<UnitId> add(Bodies<2>& bodies, const UnitDef& def);
  void replace(Bodies<2>& bodies, std::uint32_t dense, const UnitDef& def);

  void step(Bodies<2>& bodies, double dt, const Executor& executor);
  Vec2 velocity(std::uint32_t dense) const {
    return Vec2{units.move_x[dense], units.move_y[dense]} * steps_per_second_;
  }

  bool contains(BodyId id) const override { return units.dense_index_of(id) != Units::none; }
  BodyInfo<2> info(BodyId id) const override;
  void remove(BodyId id) override { units.remove(units.dense_index_of(id)); }
  void relabel(BodyId id, std::uint32_t layers, std::uint64_t user_data) override;
  void before_change(Bodies<2>& bodies, const Body<2>& body, bool moves) override;
  bool is_pending(const Body<2>& body) const override { return moving_walls_.is_pending(body); }
  std::uint32_t layers() const override { return layers_; }
  std::optional<UnitCircle<2>> circle(BodyId id) const override;
  bool visit_circles(const Box2& region,
                     FunctionRef<bool(const UnitCircle<2>&)> visit) const override;
  void copy_positions(Array<Vec2>& positions) const override;
  void visit_moved(std::span<const Vec2> positions,
                   FunctionRef<double(const UnitCircle<2>&, double)> visit) const override;
  bool traverse(const Box2& box, Vec2 direction, double distance, std::uint32_t mask,
                Visitor visit) const override;
  void traverse_nearest_first(const Box2& box, double distance, std::uint32_t mask,
                              Visitor visit) const override;

  Units units;
  WallMemory wall_memory;
  Knockback knockback;

 private:
  friend class SavedCrowd;

  void note_unit(const UnitDef& def);
  bool move(const WallPass& walls, float dt, bool continues_step, const Executor& executor);

  // crowd_surroundings.cpp
  UnitDef admit(Bodies<2>& bodies, UnitDef def);
  // Moves units without sorting them.
  void begin_step(Bodies<2>& bodies, const Executor& executor);
  void finish_step(const Bodies<2>& bodies, double dt, int substeps);
  void finish_body_moves(Bodies<2>& bodies);
  void sort_again(const UnitStats& stats, const Executor& executor);

  MovingWalls moving_walls_;
  FastUnits fast_units_;
  double steps_per_second_ = 0;  // Of the last substep.
  // Caches, which change no result.
  Box2 bounds_ = empty_box<2>();     // Holds every unit's whole circle.
  std::uint32_t layers_ = 0;         // Every layer that a unit has been in.
  std::uint32_t blocked_by_ = 0;     // Every layer that has blocked one.
  std::uint64_t seen_revision_ = 0;  // Of the world's log of changes, at the last step.
};

}  // namespace surefoot::detail
