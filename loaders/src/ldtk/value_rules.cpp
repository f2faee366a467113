#include "ldtk/value_rules.hpp"

#include <algorithm>
#include <array>

#include "input/io.hpp"
#include "input/words.hpp"

namespace surefoot::loaders::ldtk {
namespace {

// docs/ldtk.md lists these. "ground", "floor", "dirt" and "grass" are in no list: they block in a
// side view, and are walked on in a view from above.
constexpr std::string_view collision_words = "collision collider collide collidable solid";
constexpr std::string_view solid_words = "wall block blocked blocker obstacle platform";
constexpr std::string_view one_way_words = "oneway jumpthrough jumpthru dropthrough semisolid";
constexpr std::string_view passable_words =
    "ladder rope vine water lava acid liquid spike hazard trigger sensor checkpoint spawn exit "
    "coin air empty";
// These decide wherever they stand in a name: "bg_wall" is no wall.
constexpr std::string_view scenery_words =
    "background bg decor decoration deco shadow passable walkable no non not none";

// The last known word decides, so that "lava_wall" is a wall and "wall_ladder" a ladder.
CollisionType meaning_of(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  CollisionType type = CollisionType::none;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (is_listed(word, scenery_words)) return CollisionType::passable;
    if (is_listed(word, one_way_words) ||
        (i > 0 && is_listed(words[i - 1] + word, one_way_words))) {
      return CollisionType::one_way;
    }
    if (is_listed(word, collision_words) || is_listed(word, solid_words))
      type = CollisionType::solid;
    if (is_listed(word, passable_words)) type = CollisionType::passable;
  }
  return type;
}

bool matches(std::string_view pattern, std::string_view name) {
  return !name.empty() && matches_wildcard(key_of(pattern), key_of(name));
}

// What a name is of, from the most specific to the least.
enum Scope : std::uint8_t { of_value, of_group, of_layer, of_nothing };

// `given` is a value's name or number, a group's name, "layer=" and one of those, or a layer's
// name.
Scope scope_of(std::string_view given, const MapLayer& layer, const IntGridValue& value) {
  const std::size_t equals = given.find('=');
  const bool qualified = equals != std::string_view::npos;
  if (qualified && !matches(given.substr(0, equals), layer.name)) return of_nothing;
  if (qualified) given.remove_prefix(equals + 1);
  if (matches(given, value.name) || parse_number(given) == 1.0 * value.value) return of_value;
  if (matches(given, value.group)) return of_group;
  if (qualified) return trimmed(given) == "*" ? of_layer : of_nothing;
  return matches(given, layer.name) ? of_layer : of_nothing;
}

// The meaning of the most specific name that has one, among those more specific than `limit`.
std::optional<ValueVerdict> by_names(const MapLayer& layer, const IntGridValue& value,
                                     Scope limit) {
  const std::array<std::string_view, 3> names = {value.name, value.group, layer.name};
  constexpr const char* owners[] = {"its name", "its group's name", "its layer's name"};
  for (std::size_t scope = of_value; scope < limit; ++scope) {
    const CollisionType type = meaning_of(names[scope]);
    if (type == CollisionType::none) continue;
    return ValueVerdict{type, fmt::format("{} {}", owners[scope], in_quotes(names[scope]))};
  }
  return {};
}

bool moves_with_level(const MapLayer& layer) { return layer.parallax == Vec2{1, 1}; }

}  // namespace

bool is_collision_layer(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  return meaning_of(name) == CollisionType::solid &&
         std::any_of(words.begin(), words.end(),
                     [](const std::string& word) { return is_listed(word, collision_words); });
}

ValueRules::ValueRules(const Level2& map, const MapOptions& options)
    : map_(map), options_(options) {
  for (const MapLayer& layer : map.layers) {
    if (layer.kind != LayerKind::int_grid || !moves_with_level(layer)) continue;
    if (collision_layer_ == nullptr && is_collision_layer(layer.name)) collision_layer_ = &layer;
    if (meaning_of(layer.name) == CollisionType::passable) continue;
    for (const IntGridValue& value : layer.values) {
      if (has_named_walls_) break;
      const std::optional<ValueVerdict> named = by_names(layer, value, of_nothing);
      // A platform beside "dirt" does not suggest that the dirt is open.
      const bool is_platform = lower_case(value.name).find("platform") != std::string::npos;
      has_named_walls_ = named && named->type == CollisionType::solid && !is_platform;
    }
  }
}

std::optional<ValueVerdict> ValueRules::by_options(const MapLayer& layer,
                                                   const IntGridValue& value) const {
  const std::pair<CollisionType, const std::vector<std::string>*> lists[] = {
      {CollisionType::passable, &options_.passable},
      {CollisionType::one_way, &options_.one_way},
      {CollisionType::solid, &options_.solid}};
  Scope best = of_nothing;
  std::optional<ValueVerdict> verdict;
  for (const auto& [type, names] : lists) {
    for (const std::string& given : *names) {
      const Scope scope = scope_of(given, layer, value);
      if (scope >= best) continue;
      best = scope;
      verdict = {type, "the option " + in_quotes(given)};
    }
  }
  if (!verdict) return {};
  // Naming a whole layer as solid does not make its ladders walls.
  std::optional<ValueVerdict> named = by_names(layer, value, best);
  return named && named->type > verdict->type ? named : verdict;
}

ValueVerdict ValueRules::of(const MapLayer& layer, const IntGridValue& value) const {
  if (std::optional<ValueVerdict> given = by_options(layer, value)) return *given;
  if (!moves_with_level(layer)) return {CollisionType::none, "its layer has parallax"};
  if (meaning_of(layer.name) == CollisionType::passable) {
    return {CollisionType::passable, "its layer's name " + in_quotes(layer.name)};
  }
  const std::optional<ValueVerdict> named = by_names(layer, value, of_nothing);
  if (named && named->type != CollisionType::solid) return *named;
  if (!options_.solid.empty()) return {CollisionType::none, "the options name what is solid"};
  if (collision_layer_ != nullptr && !is_collision_layer(layer.name)) {
    return {CollisionType::none,
            fmt::format("the layer {} says what blocks", in_quotes(collision_layer_->name)),
            named.has_value()};
  }
  if (named) return *named;
  if (has_named_walls_) return {CollisionType::none, "other values are named as solid", true};
  return {CollisionType::solid, "no value is named as solid, so unknown ones are", true};
}

bool ValueRules::matches_a_value(const std::string& given) const {
  for (const MapLayer& layer : map_.layers) {
    for (const IntGridValue& value : layer.values) {
      if (scope_of(given, layer, value) != of_nothing) return true;
    }
  }
  return false;
}

}  // namespace surefoot::loaders::ldtk
