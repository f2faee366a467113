#include "mesh/name_filter.hpp"

#include <algorithm>

#include "input/refusal.hpp"
#include "input/text.hpp"

namespace surefoot::loaders {
namespace {

// How many bytes two names share at their starts and ends, in any letter case.
std::size_t likeness(std::string_view first, std::string_view second) {
  const std::string a = lower_case(first);
  const std::string b = lower_case(second);
  const auto head = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  const auto tail =
      std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
  return head + tail;
}

}  // namespace

NameFilter::NameFilter(std::string_view option, std::span<const std::string> patterns)
    : option_(option) {
  for (const std::string& text : patterns) {
    patterns_.push_back({.text = text, .found = text.find('*') != std::string::npos});
  }
}

bool NameFilter::matches(std::string_view name) {
  if (name.empty()) return false;
  bool any = false;
  for (Pattern& pattern : patterns_) {
    if (fits(pattern.text, name)) any = pattern.found = true;
    if (pattern.found) continue;
    if (const std::size_t shared = likeness(pattern.text, name);
        shared > pattern.nearest_likeness) {
      pattern.nearest = name;
      pattern.nearest_likeness = shared;
    }
  }
  return any;
}

void NameFilter::require_plain_names_found() const {
  for (const Pattern& pattern : patterns_) {
    if (pattern.found) continue;
    const bool alike = pattern.nearest_likeness * 2 > pattern.text.size();
    refuse("{}: no object is named {}; {}", option_, excerpt(pattern.text),
           alike ? fmt::format("did you mean {}?", excerpt(pattern.nearest))
                 : "end the name with * if it may be absent");
  }
}

}  // namespace surefoot::loaders
