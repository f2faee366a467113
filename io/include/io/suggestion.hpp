// "Did you mean ...?" for a mistyped name.
#pragma once

#include <string>
#include <string_view>

namespace surefoot::io {

// Keeps the known name that is most like the typed one, ignoring letter case. A name qualifies if
// it is within a few edits of the typed one or, failing that, if it starts with it.
class Suggestion {
 public:
  explicit Suggestion(std::string_view typed);

  void consider(std::string_view name);

  // `did you mean "name"?`, or `otherwise` if no name qualified.
  [[nodiscard]] std::string hint_or(std::string_view otherwise) const;

 private:
  std::string typed_;  // In lower case.
  std::string best_;
  std::size_t edits_to_beat_;
};

}  // namespace surefoot::io
