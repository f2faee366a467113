// Follows TrenchBroom's layers and groups. Each is a `func_group` entity with a `_tb_id`, to which
// its members refer by `_tb_layer` or `_tb_group`.
#pragma once

#include <span>

#include "brushes/syntax.hpp"
#include "mesh/level_builder.hpp"

namespace surefoot::loaders::brushes {

// What the options and the editor say of an entity, or of a group or layer that it is in.
struct Membership {
  // Whether its layer is set to be omitted from export.
  bool omitted = false;
  FilterAction action = FilterAction::keep;
  // With `FilterAction::separate`, the index of the entity whose name matched.
  std::size_t separated_with = 0;
};

// One for each entity.
std::vector<Membership> memberships_of(std::span<const Entity> entities, LevelBuilder& level);

// Its `targetname`, or else its name as a group or layer, or else its class.
std::string_view name_of(const Entity& entity);

}  // namespace surefoot::loaders::brushes
