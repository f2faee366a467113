// A world's crowd: its units, their step, and their answers to the world's queries.
#pragma once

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
  Result<UnitId> add(const Bodies<2>& bodies, const UnitDef& def);
  void replace(const Bodies<2>& bodies, std::uint32_t dense, const UnitDef& def);

  void step(const Bodies<2>& bodies, double dt, const Executor& executor);
  Vec2 velocity(std::uint32_t dense) const {
    return Vec2{units.move_x[dense], units.move_y[dense]} * steps_per_second_;
  }

  bool contains(BodyId id) const override { return units.dense_index_of(id) != Units::none; }
  BodyInfo<2> info(BodyId id) const override;
  void remove(BodyId id) override { units.remove(units.dense_index_of(id)); }
  bool traverse(const Box2& box, Vec2 direction, double distance, std::uint32_t mask,
                Visitor visit) const override;
  void traverse_nearest_first(const Box2& box, double distance, std::uint32_t mask,
                              Visitor visit) const override;

  Units units;

 private:
  friend class SavedCrowd;

  void note_unit(const UnitDef& def);
  UnitDef admit(const Bodies<2>& bodies, UnitDef def);
  bool move(const WallPass& walls, float dt, const Executor& executor);

  double steps_per_second_ = 0;  // Of the last substep.
  std::uint32_t steps_ = 0;      // Substeps so far. It may wrap around.
  // Caches, which change no result.
  Box2 bounds_ = empty_box<2>();     // Holds every unit's whole circle.
  std::uint32_t layers_ = 0;         // Every layer that a unit has been in.
  std::uint32_t blocked_by_ = 0;     // Every layer that has blocked one.
  std::uint64_t seen_revision_ = 0;  // Of the world's log of changes, at the last step.
};

}  // namespace surefoot::detail
