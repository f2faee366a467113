#include "brushes/groups.hpp"

#include <algorithm>

namespace surefoot::loaders::brushes {
namespace {

constexpr std::size_t none = ~std::size_t{0};

std::vector<std::size_t> parents_of(std::span<const Entity> entities) {
  std::map<std::string_view, std::size_t> by_id;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    const std::string_view id = entities[i].value("_tb_id");
    if (!id.empty()) by_id.try_emplace(id, i);
  }
  std::vector<std::size_t> parents;
  for (const Entity& entity : entities) {
    auto found = by_id.find(entity.value("_tb_group"));
    if (found == by_id.end()) found = by_id.find(entity.value("_tb_layer"));
    parents.push_back(found != by_id.end() ? found->second : none);
  }
  return parents;
}

bool is_omitted_layer(const Entity& entity) {
  return entity.value("_tb_layer_omit_from_export") == "1";
}

}  // namespace

std::string_view name_of(const Entity& entity) {
  for (const char* key : {"targetname", "_tb_name"}) {
    if (!entity.value(key).empty()) return entity.value(key);
  }
  return entity.value("classname");
}

std::vector<Membership> memberships_of(std::span<const Entity> entities, LevelBuilder& level) {
  std::vector<FilterAction> actions;
  // The default layer keeps its settings in worldspawn, and holds whatever is in no other layer.
  bool default_layer_omitted = false;
  for (const Entity& entity : entities) {
    actions.push_back(with_context(fmt::format("line {}", entity.line), [&] {
      return std::max(level.action_for(entity.value("classname")),
                      level.action_for(name_of(entity)));
    }));
    default_layer_omitted |= entity.value("classname") == "worldspawn" && is_omitted_layer(entity);
  }

  const std::vector<std::size_t> parents = parents_of(entities);
  std::vector<Membership> memberships(entities.size());
  for (std::size_t i = 0; i < entities.size(); ++i) {
    Membership& membership = memberships[i];
    std::size_t outermost = i, depth = 0;
    for (std::size_t holder = i; holder != none; holder = parents[holder]) {
      if (depth++ > max_map_depth) {
        fail("line {}: its groups contain each other, or are nested deeper than the limit of {}",
             entities[i].line, max_map_depth);
      }
      if (actions[holder] > membership.action) membership = {false, actions[holder], holder};
      outermost = holder;
    }
    const bool in_own_layer = entities[outermost].value("_tb_type") == "_tb_layer";
    membership.omitted =
        in_own_layer ? is_omitted_layer(entities[outermost]) : default_layer_omitted;
  }
  return memberships;
}

}  // namespace surefoot::loaders::brushes
