// Matches objects' names against the patterns in `LevelOptions`.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/suggestion.hpp"

namespace surefoot::loaders {

class NameFilter {
 public:
  // `option` is the list's name in error messages.
  NameFilter(std::string_view option, std::span<const std::string> patterns);

  // Whether any pattern matches. The empty name matches none.
  bool matches(std::string_view name);

  // Fails, suggesting a similar name, if a pattern without `*` has matched nothing so far.
  void check_literal_names_matched() const;

 private:
  struct Pattern {
    std::string text;
    bool found = false;
    io::Suggestion suggestion;
  };

  std::string_view option_;
  std::vector<Pattern> patterns_;
};

}  // namespace surefoot::loaders
