// Decides from names, classes and properties whether a map item is solid, one-way or passable.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <surefoot/level2.hpp>

namespace surefoot::loaders {

// In order of priority, for when an item and its layer or tileset disagree.
enum class CollisionType : std::uint8_t { none, solid, one_way, passable };

class CollisionRules {
 public:
  explicit CollisionRules(const MapOptions& options);

  // Pass `by_name` as false for a tileset: one called "walls" often holds floors too.
  CollisionType of(const MapItem& item, bool by_name = true);

  // An error message, if a name in the options has matched nothing.
  std::optional<std::string> unmatched() const;

 private:
  struct Rule {
    CollisionType type;
    // Case-folded. `value` is what followed "=".
    std::string pattern;
    std::optional<std::string> value;
    // As the user gave it; empty for a default.
    std::string given;
    bool matched = false;
  };

  std::vector<Rule> rules_;
};

}  // namespace surefoot::loaders
