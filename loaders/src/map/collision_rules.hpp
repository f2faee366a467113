// Decides from names, classes and properties whether a map item is solid, one-way or passable.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <surefoot/level2.hpp>

#include "map/rules_version.hpp"

namespace surefoot::loaders {

// In order of priority, for when an item and its layer or tileset disagree.
enum class CollisionType : std::uint8_t { none, solid, one_way, passable };

constexpr MapEffect effect_of(CollisionType type) {
  if (type == CollisionType::solid) return MapEffect::blocks;
  return type == CollisionType::one_way ? MapEffect::one_way : MapEffect::left_out;
}

// What an item's name, class and properties say. Its texts live as long as the `CollisionRules`.
struct Mark {
  // How far a solid mark is trusted.
  enum class Evidence : std::uint8_t {
    art_name,   // A name such as "walls", which a layer that is only drawn may have too.
    other,      // Such as the class "wall", or a name from the options.
    collision,  // A word such as "collision" or "solid".
  };

  CollisionType type = CollisionType::none;
  // For the report, such as `layer name "walls"`.
  std::string_view reason = "not marked";
  Evidence evidence = Evidence::other;
  // The option's name that matched, if the mark is by name or by class.
  std::string_view name = {};
  // Such as "collision=lava", if the type is a guess because that value is not known.
  std::string_view unknown_value = {};
};

// The mark that decides. In a tie it is `a`.
Mark stronger(const Mark& a, const Mark& b);

// "One-way", "one_way" and "OneWay" have one key.
std::string key_of(std::string_view name);

// Whether a key matches any of the patterns, which are separated by spaces.
bool matches_any(std::string_view patterns, std::string_view key);

// What a word such as "full", "one_way" or "empty" says about collision; `none` if it is not known.
CollisionType meaning_of_value(std::string_view value);

class CollisionRules {
 public:
  CollisionRules(const MapOptions& options, RulesVersion version);

  // `subject` is what the report calls the item. Pass `by_name` as false for a tileset: one called
  // "walls" often holds floors too.
  Mark of(const MapItem& item, std::string_view subject, bool by_name = true);

  // For a name from the options that has matched something other than a `MapItem`.
  void count_as_matched(std::string_view name);

  // An error message, if a name in the options has matched nothing.
  std::optional<std::string> unmatched() const;

  // The command-line options that give `names` this type. A name replaces the defaults, so those
  // that the map uses are listed too, apart from those in `except`.
  std::string options_for(CollisionType type, std::span<const std::string> names,
                          std::span<const std::string> except = {}) const;

 private:
  struct Rule {
    CollisionType type;
    // Case-folded. `value` is what followed "=".
    std::string pattern;
    std::optional<std::string> value;
    // As the user gave it, or as the list of defaults has it.
    std::string text;
    bool is_default = false;
    Mark::Evidence evidence = Mark::Evidence::other;
    bool matched = false;
  };

  void add_rule(CollisionType type, std::string_view text, bool is_default);
  Mark of_property(const Property& property, std::string_view subject, const std::string& path);
  std::string_view stored(std::string text) { return *texts_.insert(std::move(text)).first; }

  RulesVersion version_;
  std::vector<Rule> rules_;
  std::set<std::string> texts_;
};

}  // namespace surefoot::loaders
