// Picks objects by the names in `LevelOptions`.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::loaders {

class NameFilter {
 public:
  // `option` is what messages call the list.
  NameFilter(std::string_view option, std::span<const std::string> patterns);

  // Whether any pattern fits. Unnamed objects fit none.
  bool matches(std::string_view name);

  // Refuses if a pattern without `*` has fitted no name so far, and suggests the nearest.
  void require_plain_names_found() const;

 private:
  struct Pattern {
    std::string text;
    bool found = false;
    std::string nearest = {};
    std::size_t nearest_likeness = 0;
  };

  std::string_view option_;
  std::vector<Pattern> patterns_;
};

}  // namespace surefoot::loaders
