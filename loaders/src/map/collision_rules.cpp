#include "map/collision_rules.hpp"

#include <algorithm>
#include <tuple>

#include "input/io.hpp"

namespace surefoot::loaders {
namespace {

// docs/level-files.md lists these.
constexpr std::string_view default_solid =
    "collision collisions collisionlayer collider colliders collide collides collidable wall walls "
    "solid solids blocked obstacle obstacles";
constexpr std::string_view default_one_way = "oneway onewayplatform onewayplatforms jumpthrough";
constexpr std::string_view default_passable = "passable sensor trigger";

// "One-way", "one_way" and "OneWay" are one name.
std::string key_of(std::string_view name) {
  std::string key = fold_case(name);
  std::erase_if(key, [](char c) { return is_blank(c) || c == '_' || c == '-'; });
  return key;
}

// Old maps have only strings, and mark a tile with an empty one.
bool is_true(const Property& property) {
  if (property.type == PropertyType::members || property.type == PropertyType::list) return true;
  if (property.type != PropertyType::string) return property.number != 0;
  const std::string word = key_of(property.text);
  return word != "false" && word != "0" && word != "no" && word != "off" && word != "none";
}

bool has_value(const Property& property, const std::string& value) {
  const std::optional<double> number = parse_number(value);
  if (number && parse_number(property.text) == number) return true;
  return matches_wildcard(value, fold_case(trimmed(property.text)));
}

}  // namespace

CollisionRules::CollisionRules(const MapOptions& options) {
  const std::tuple<CollisionType, const std::vector<std::string>*, std::string_view> lists[] = {
      {CollisionType::solid, &options.solid, default_solid},
      {CollisionType::one_way, &options.one_way, default_one_way},
      {CollisionType::passable, &options.passable, default_passable}};
  for (const auto& [type, names, usual] : lists) {
    for (const std::string& name : *names) {
      const std::size_t equals = name.find('=');
      Rule& rule = rules_.emplace_back(Rule{type, key_of(name.substr(0, equals)), {}, name});
      if (equals != std::string::npos) rule.value = fold_case(trimmed(name.substr(equals + 1)));
      if (rule.pattern.empty())
        fail("{} is no name of a layer, class or property", in_quotes(name));
    }
  }
  for (auto [type, names, usual] : lists) {
    while (names->empty() && !usual.empty()) {
      const std::string word(take_word(usual));
      const auto claims = [&](const Rule& rule) { return rule.pattern == word && !rule.value; };
      if (std::none_of(rules_.begin(), rules_.end(), claims))
        rules_.push_back({type, word, {}, {}});
    }
  }
}

CollisionType CollisionRules::of(const MapItem& item, bool by_name) {
  CollisionType result = CollisionType::none;
  const auto apply = [&](Rule& rule, CollisionType type) {
    rule.matched = true;
    result = std::max(result, type);
  };
  for (const std::string& name : {key_of(by_name ? item.name : ""), key_of(item.class_name)}) {
    for (Rule& rule : rules_) {
      if (!name.empty() && !rule.value && matches_wildcard(rule.pattern, name))
        apply(rule, rule.type);
    }
  }
  for (const Property& property : item.properties) {
    const std::string name = key_of(property.name);
    for (Rule& rule : rules_) {
      if (!matches_wildcard(rule.pattern, name)) continue;
      if (rule.value) {
        if (has_value(property, *rule.value)) apply(rule, rule.type);
      } else if (is_true(property)) {
        apply(rule, rule.type);
      } else {
        // "solid" set to false opens a way through a wall. A wildcard match is too vague for that.
        apply(rule, rule.type == CollisionType::solid && rule.pattern == name
                        ? CollisionType::passable
                        : CollisionType::none);
      }
    }
  }
  return result;
}

std::optional<std::string> CollisionRules::unmatched() const {
  for (const Rule& rule : rules_) {
    if (rule.matched || rule.given.empty() || rule.given.find('*') != std::string::npos) continue;
    return fmt::format("no layer, object, class or property matches {}", in_quotes(rule.given));
  }
  return {};
}

}  // namespace surefoot::loaders
