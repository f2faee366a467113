/// Choosing entities with the mouse. They are found by their bodies; see bodies.hpp.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <surefoot/kit/entities.hpp>
#include <surefoot/world2.hpp>

namespace surefoot::kit {

/// The entity whose body is nearest to a point, if it is within the distance `slack`; otherwise
/// null.
Entity pick(const World2& world, Vec2 point, double slack, const Filter& filter = {});

/// The entities whose bodies touch an area, each once, sorted by index.
std::vector<Entity> pick_all(const World2& world, const Shape2& area, const Filter& filter = {});

/// The areas that a drag marks out, whichever way it goes.
Box2 dragged_box(Vec2 from, Vec2 to);
Circle dragged_circle(Vec2 center, Vec2 rim);

/// What becomes of the entities that were selected before.
enum class SelectMode : std::uint8_t {
  replace,
  add,
  toggle,  ///< Those that are picked again leave the selection.
};

/// A set of entities, sorted by index.
class Selection {
 public:
  /// Null entities are left out, so a click on nothing clears the selection or leaves it alone.
  void select(Entity picked, SelectMode mode = SelectMode::replace);
  void select(std::span<const Entity> picked, SelectMode mode = SelectMode::replace);
  void clear() { entities_.clear(); }
  /// Removes destroyed entities. Call it after each tick.
  void drop_dead(const Entities& entities);

  [[nodiscard]] bool contains(Entity entity) const;
  [[nodiscard]] bool empty() const { return entities_.empty(); }
  [[nodiscard]] const std::vector<Entity>& entities() const { return entities_; }

 private:
  std::vector<Entity> entities_;
};

}  // namespace surefoot::kit
