#include "map/roles.hpp"

#include <algorithm>
#include <tuple>

#include "input/refusal.hpp"
#include "input/text.hpp"

namespace surefoot::loaders {
namespace {

// docs/level-files.md lists these.
constexpr std::string_view usual_solid =
    "collision collisions collisionlayer collider colliders collide collides collidable wall walls "
    "solid solids blocked obstacle obstacles";
constexpr std::string_view usual_one_way = "oneway onewayplatform onewayplatforms jumpthrough";
constexpr std::string_view usual_passable = "passable sensor trigger";

// "One-way", "one_way" and "OneWay" are one name.
std::string key_of(std::string_view name) {
  std::string key = folded(name);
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
  return fits(value, folded(trimmed(property.text)));
}

}  // namespace

Roles::Roles(const MapOptions& options) {
  const std::tuple<Role, const std::vector<std::string>*, std::string_view> lists[] = {
      {Role::solid, &options.solid, usual_solid},
      {Role::one_way, &options.one_way, usual_one_way},
      {Role::passable, &options.passable, usual_passable}};
  for (const auto& [role, names, usual] : lists) {
    for (const std::string& name : *names) {
      const std::size_t equals = name.find('=');
      Rule& rule = rules_.emplace_back(Rule{role, key_of(name.substr(0, equals)), {}, name});
      if (equals != std::string::npos) rule.value = folded(trimmed(name.substr(equals + 1)));
      if (rule.pattern.empty())
        refuse("{} is no name of a layer, class or property", excerpt(name));
    }
  }
  for (auto [role, names, usual] : lists) {
    while (names->empty() && !usual.empty()) {
      const std::string word(take_word(usual));
      const auto claims = [&](const Rule& rule) { return rule.pattern == word && !rule.value; };
      if (std::none_of(rules_.begin(), rules_.end(), claims))
        rules_.push_back({role, word, {}, {}});
    }
  }
}

Role Roles::of(const MapItem& item, bool by_name) {
  Role result = Role::none;
  const auto apply = [&](Rule& rule, Role role) {
    rule.matched = true;
    result = std::max(result, role);
  };
  for (const std::string& name : {key_of(by_name ? item.name : ""), key_of(item.class_name)}) {
    for (Rule& rule : rules_) {
      if (!name.empty() && !rule.value && fits(rule.pattern, name)) apply(rule, rule.role);
    }
  }
  for (const Property& property : item.properties) {
    const std::string name = key_of(property.name);
    for (Rule& rule : rules_) {
      if (!fits(rule.pattern, name)) continue;
      if (rule.value) {
        if (has_value(property, *rule.value)) apply(rule, rule.role);
      } else if (is_true(property)) {
        apply(rule, rule.role);
      } else {
        // "solid" set to false is a way through a wall; under a pattern it may mean anything.
        apply(rule, rule.role == Role::solid && rule.pattern == name ? Role::passable : Role::none);
      }
    }
  }
  return result;
}

std::optional<std::string> Roles::unmatched() const {
  for (const Rule& rule : rules_) {
    if (rule.matched || rule.given.empty() || rule.given.find('*') != std::string::npos) continue;
    return fmt::format("no layer, object, class or property matches {}", excerpt(rule.given));
  }
  return {};
}

}  // namespace surefoot::loaders
