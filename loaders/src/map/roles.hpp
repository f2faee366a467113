// Decides by names, classes and properties what blocks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <surefoot/level2.hpp>

namespace surefoot::loaders {

// Where a thing and what holds it differ, the later of these counts.
enum class Role : std::uint8_t { none, solid, one_way, passable };

class Roles {
 public:
  explicit Roles(const MapOptions& options);

  // A tileset's name is not asked, since one called "walls" often holds floors too.
  Role of(const MapItem& item, bool by_name = true);

  // Says which name of the options matched nothing, if one did.
  std::optional<std::string> unmatched() const;

 private:
  struct Rule {
    Role role;
    // Folded. `value` is what followed "=".
    std::string pattern;
    std::optional<std::string> value;
    // As the user gave it; empty for a default.
    std::string given;
    bool matched = false;
  };

  std::vector<Rule> rules_;
};

}  // namespace surefoot::loaders
