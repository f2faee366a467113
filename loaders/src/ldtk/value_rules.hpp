// Decides which IntGrid values block, from their names, their groups' names and their layers'.
#pragma once

#include <surefoot/level2.hpp>

#include "map/collision_rules.hpp"

namespace surefoot::loaders::ldtk {

struct ValueVerdict {
  CollisionType type = CollisionType::none;
  // Why, in words for `MapRule::reason`.
  std::string rule;
  // Whether no name says what the value is, so that the user should be told.
  bool is_guess = false;
};

class ValueRules {
 public:
  ValueRules(const Level2& map, const MapOptions& options);

  ValueVerdict of(const MapLayer& layer, const IntGridValue& value) const;

  // Whether the names of some IntGrid layer or its values say that it blocks.
  bool has_named_walls() const { return has_named_walls_; }

  // Whether a name from the options stands for one of the map's IntGrid values.
  bool matches_a_value(const std::string& given) const;

 private:
  std::optional<ValueVerdict> by_options(const MapLayer& layer, const IntGridValue& value) const;

  const Level2& map_;
  const MapOptions& options_;
  // The first IntGrid layer that is named as holding the collision, if any.
  const MapLayer* collision_layer_ = nullptr;
  bool has_named_walls_ = false;
};

// Whether a layer's name, such as "MainCollisions", says that it holds the collision.
bool is_collision_layer(std::string_view name);

}  // namespace surefoot::loaders::ldtk
