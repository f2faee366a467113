#include "map/collision_rules.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "input/io.hpp"

namespace surefoot::loaders {
namespace {

using Evidence = Mark::Evidence;

// How much of the name of a class-valued property is kept for the report.
constexpr std::size_t max_path_bytes = 100;

// docs/level-files.md lists these names and values.
constexpr struct {
  CollisionType type;
  RulesVersion since;
  std::string_view names;
} defaults[] = {
    {CollisionType::solid, RulesVersion::v1,
     "collision collisions collisionlayer collider colliders collide collides collidable wall "
     "walls "
     "solid solids blocked obstacle obstacles"},
    {CollisionType::solid, RulesVersion::v2,
     "collisionmap collisionmask collisionobjects collisionshapes collisiontiles bodyType=static "
     "passable=false"},
    {CollisionType::one_way, RulesVersion::v1, "oneway onewayplatform onewayplatforms jumpthrough"},
    {CollisionType::passable, RulesVersion::v1, "passable sensor trigger"},
    {CollisionType::passable, RulesVersion::v2, "issensor istrigger"}};
constexpr std::string_view art_names = "wall walls obstacle obstacles";
// As properties, these make something passable only if they are plainly true.
constexpr std::string_view flag_names = "passable sensor trigger issensor istrigger";

constexpr std::string_view true_values = "true 1 yes on", false_values = "false 0 no off none";
constexpr std::string_view solid_values =
    "full solid block blocked blocking impassable wall all static";
constexpr std::string_view one_way_values = "oneway* jumpthrough semisolid platform top up";
constexpr std::string_view passable_values =
    "empty air nothing null disabled open passable walkable nonsolid nocollision sensor trigger "
    "ladder";
// The members that stand for a whole class, as in collision = {type = "one_way"}.
constexpr std::string_view value_members = "enabled value type kind mode";

// Old maps have only strings, and mark a tile with an empty one.
std::string value_key_in_v1(const Property& property) {
  if (property.type == PropertyType::members || property.type == PropertyType::list) return "true";
  if (property.type != PropertyType::string) return property.number != 0 ? "true" : "false";
  return matches_any(false_values, key_of(property.text)) ? "false" : "true";
}

// A property's value as a key. Whatever is plainly true or false becomes "true" or "false".
std::string value_key(const Property& property) {
  if (property.type == PropertyType::members) {
    std::string key = property.children.empty() ? "true" : "";
    for (const Property& member : property.children) {
      if (!matches_any(value_members, key_of(member.name))) continue;
      std::string own = value_key(member);
      if (key.empty() || key == "true" || own == "false") key = std::move(own);
    }
    return key;
  }
  const std::string key = key_of(property.text);
  // An empty enum has no flag set.
  if (key.empty() && !property.custom_type.empty()) return "false";
  if (key.empty()) return value_key_in_v1(property);
  if (const std::optional<double> number = parse_number(property.text)) {
    if (*number == 0) return "false";
    // An object's id of 1 is a reference, not a flag.
    return *number == 1 && property.type != PropertyType::object ? "true" : "number";
  }
  if (matches_any(false_values, key)) return "false";
  return matches_any(true_values, key) ? "true" : key;
}

bool has_value(const Property& property, const std::string& value) {
  const std::optional<double> number = parse_number(value);
  if (number && parse_number(property.text) == number) return true;
  return matches_wildcard(value, fold_case(trimmed(property.text)));
}

// What a value makes of a property whose name matches a rule of this type.
CollisionType type_by_value(CollisionType type, std::string_view name, const std::string& value) {
  if (type == CollisionType::solid) return std::max(type, meaning_of_value(value));
  if (value == "false") return CollisionType::none;
  // trigger = "lever_1" on a door says what opens the door, not that the door is a trigger.
  const bool is_reference =
      type == CollisionType::passable && matches_any(flag_names, name) && value != "true";
  return is_reference ? CollisionType::none : type;
}

}  // namespace

Mark stronger(const Mark& a, const Mark& b) {
  const bool b_wins = std::tie(b.type, b.evidence) > std::tie(a.type, a.evidence);
  Mark mark = b_wins ? b : a;
  if (mark.unknown_value.empty() && mark.type != CollisionType::passable) {
    mark.unknown_value = (b_wins ? a : b).unknown_value;
  }
  return mark;
}

std::string key_of(std::string_view name) {
  std::string key = fold_case(name);
  std::erase_if(key, [](char c) { return is_blank(c) || c == '_' || c == '-'; });
  return key;
}

bool matches_any(std::string_view patterns, std::string_view key) {
  while (!patterns.empty()) {
    if (matches_wildcard(take_word(patterns), key)) return true;
  }
  return false;
}

CollisionType meaning_of_value(std::string_view value) {
  const std::string key = key_of(value);
  if (matches_any(true_values, key) || matches_any(solid_values, key)) return CollisionType::solid;
  if (matches_any(one_way_values, key)) return CollisionType::one_way;
  const bool is_open = matches_any(false_values, key) || matches_any(passable_values, key);
  return is_open ? CollisionType::passable : CollisionType::none;
}

CollisionRules::CollisionRules(const MapOptions& options, RulesVersion version)
    : version_(version) {
  const std::pair<CollisionType, const std::vector<std::string>*> lists[] = {
      {CollisionType::solid, &options.solid},
      {CollisionType::one_way, &options.one_way},
      {CollisionType::passable, &options.passable}};
  for (const auto& [type, names] : lists) {
    for (const std::string& name : *names) add_rule(type, name, false);
  }
  for (const auto& [type, given] : lists) {
    for (auto list : defaults) {
      if (!given->empty() || list.type != type || list.since > version) continue;
      while (!list.names.empty()) add_rule(type, take_word(list.names), true);
    }
  }
}

void CollisionRules::add_rule(CollisionType type, std::string_view text, bool is_default) {
  const std::size_t equals = text.find('=');
  Rule rule = {type, key_of(text.substr(0, equals)), {}, std::string(text), is_default};
  if (equals != std::string_view::npos) rule.value = fold_case(trimmed(text.substr(equals + 1)));
  if (rule.pattern.empty()) fail("{} is no name of a layer, class or property", in_quotes(text));
  const auto is_same = [&](const Rule& other) {
    return other.pattern == rule.pattern && other.value == rule.value;
  };
  // A name that the user gave to one option is no default of another.
  if (is_default && std::any_of(rules_.begin(), rules_.end(), is_same)) return;
  if (is_default && type == CollisionType::solid && !rule.value) {
    rule.evidence = matches_any(art_names, text) ? Evidence::art_name : Evidence::collision;
  }
  rules_.push_back(std::move(rule));
}

Mark CollisionRules::of(const MapItem& item, std::string_view subject, bool by_name) {
  Mark result;
  for (const bool is_class : {false, true}) {
    const std::string& name = is_class ? item.class_name : item.name;
    if (name.empty() || (!is_class && !by_name)) continue;
    const std::string key = key_of(name);
    for (Rule& rule : rules_) {
      if (key.empty() || rule.value || !matches_wildcard(rule.pattern, key)) continue;
      rule.matched = true;
      const std::string_view reason =
          stored(fmt::format("{} {} {}", subject, is_class ? "class" : "name",
                             in_quotes(rule.is_default ? name : rule.text)));
      // A class is chosen for the game to read, so it is never a mere description of the art.
      result = stronger(
          result, {rule.type, reason,
                   is_class ? std::max(rule.evidence, Evidence::other) : rule.evidence, rule.text});
    }
  }
  for (const Property& property : item.properties) {
    result = stronger(result, of_property(property, subject, ""));
  }
  return result;
}

// `path` names the classes that the property is a member of, each followed by a full stop.
Mark CollisionRules::of_property(const Property& property, std::string_view subject,
                                 const std::string& path) {
  const bool is_v1 = version_ == RulesVersion::v1;
  const std::string name = key_of(property.name);
  Mark result;
  bool is_settled = false;  // The user has said what this very value means.
  for (Rule& rule : rules_) {
    if (!matches_wildcard(rule.pattern, name)) continue;
    if (rule.value && !has_value(property, *rule.value)) continue;
    rule.matched = true;
    const std::string setting = property.name + (property.text.empty() ? "" : "=") + property.text;
    Mark mark = {rule.type,
                 stored(fmt::format("{} property {}", subject, in_quotes(path + setting))),
                 std::max(rule.evidence, Evidence::other)};
    if (rule.value) {
      if (!is_v1 && !rule.is_default && !std::exchange(is_settled, true)) result = {};
    } else if (is_settled) {
      continue;
    } else {
      const std::string value = is_v1 ? value_key_in_v1(property) : value_key(property);
      mark.type = type_by_value(rule.type, name, value);
      // "solid" set to false opens a way through a wall. A wildcard match is too vague for that.
      if (rule.type == CollisionType::solid && mark.type == CollisionType::passable &&
          rule.pattern != name) {
        continue;
      }
      // Any text is usual for "trigger", and for "wall", where it may say which kind.
      if (rule.is_default && property.type == PropertyType::string && name != "trigger" &&
          value != "number" && rule.evidence != Evidence::art_name &&
          meaning_of_value(value) == CollisionType::none) {
        mark.unknown_value = stored(setting);
      }
    }
    result = stronger(result, mark);
  }
  if (is_v1 || property.type != PropertyType::members) return result;
  const std::string inner_path =
      fmt::format("{}{}.", path, property.name.substr(0, max_path_bytes));
  for (const Property& member : property.children) {
    result = stronger(result, of_property(member, subject, inner_path));
  }
  return result;
}

void CollisionRules::count_as_matched(std::string_view name) {
  for (Rule& rule : rules_) rule.matched |= rule.text == name;
}

std::optional<std::string> CollisionRules::unmatched() const {
  for (const Rule& rule : rules_) {
    if (rule.matched || rule.is_default || rule.text.find('*') != std::string::npos) continue;
    return fmt::format("no layer, object, class or property matches {}", in_quotes(rule.text));
  }
  return {};
}

std::string CollisionRules::options_for(CollisionType type, std::span<const std::string> names,
                                        std::span<const std::string> except) const {
  constexpr const char* flags[] = {"", "--solid", "--one-way", "--passable"};
  std::string text;
  std::set<std::string> listed;
  const auto add = [&](const std::string& name) {
    if (!listed.insert(key_of(name)).second) return;
    text += fmt::format("{}{} {}", text.empty() ? "" : " ", flags[static_cast<int>(type)],
                        in_quotes(name));
  };
  for (const std::string& name : names) add(name);
  for (const Rule& rule : rules_) {
    const bool is_excepted = std::find(except.begin(), except.end(), rule.text) != except.end();
    if (rule.type == type && rule.matched && !is_excepted) add(rule.text);
  }
  return text;
}

}  // namespace surefoot::loaders
