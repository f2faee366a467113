#include "io/suggestion.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "io/text.hpp"

namespace surefoot::io {
namespace {

constexpr std::size_t max_edits = 3;

// The Levenshtein distance: the fewest insertions, deletions and replacements that turn `a` into
// `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

Suggestion::Suggestion(std::string_view typed)
    : typed_(lower_case(typed)), edits_to_beat_(std::min(typed.size() / 2, max_edits) + 1) {}

void Suggestion::consider(std::string_view name) {
  const std::string lower = lower_case(name);
  if (best_.empty() && !typed_.empty() && lower.starts_with(typed_)) best_ = name;
  const std::size_t length_difference =
      std::max(lower.size(), typed_.size()) - std::min(lower.size(), typed_.size());
  if (length_difference >= edits_to_beat_) return;
  if (const std::size_t edits = edit_distance(typed_, lower); edits < edits_to_beat_) {
    edits_to_beat_ = edits;
    best_ = name;
  }
}

std::string Suggestion::hint_or(std::string_view otherwise) const {
  return best_.empty() ? std::string(otherwise) : "did you mean " + in_quotes(best_) + "?";
}

}  // namespace surefoot::io
