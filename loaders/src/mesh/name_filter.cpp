#include "mesh/name_filter.hpp"

#include "input/io.hpp"

namespace surefoot::loaders {

NameFilter::NameFilter(std::string_view option, std::span<const std::string> patterns)
    : option_(option) {
  for (const std::string& text : patterns) {
    patterns_.push_back({text, text.find('*') != std::string::npos, io::Suggestion(text)});
  }
}

bool NameFilter::matches(std::string_view name) {
  if (name.empty()) return false;
  bool any = false;
  for (Pattern& pattern : patterns_) {
    if (matches_wildcard(pattern.text, name)) any = pattern.found = true;
    if (!pattern.found) pattern.suggestion.consider(name);
  }
  return any;
}

void NameFilter::check_literal_names_matched() const {
  for (const Pattern& pattern : patterns_) {
    if (pattern.found) continue;
    fail("{}: no object is named {}; {}", option_, in_quotes(pattern.text),
         pattern.suggestion.hint_or("end the name with * if it may be absent"));
  }
}

}  // namespace surefoot::loaders
