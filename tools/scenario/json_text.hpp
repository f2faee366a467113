// The pieces that scenario files are written from.
#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <surefoot/math.hpp>

namespace surefoot::app::json_text {

// fmt writes the fewest digits that read back the same, but JSON readers take "-0" for 0.
inline std::string exact(double number) {
  return number == 0 && std::signbit(number) ? "-0.0" : fmt::format("{}", number);
}

inline std::string exact(Vec2 v) { return fmt::format("[{}, {}]", exact(v.x), exact(v.y)); }

inline std::string exact(Vec3 v) {
  return fmt::format("[{}, {}, {}]", exact(v.x), exact(v.y), exact(v.z));
}

// The members of an object, or the elements of a list.
class Items {
 public:
  void add(std::string text) { items_.push_back(std::move(text)); }
  void add(std::string_view key, std::string_view text) {
    add(fmt::format("\"{}\": {}", key, text));
  }
  template <class T>
  void add_unless(std::string_view key, const T& value, const T& usual) {
    if (value != usual) add(key, exact(value));
  }

  [[nodiscard]] bool empty() const { return items_.empty(); }
  /// `brackets` is "{}" or "[]".
  [[nodiscard]] std::string on_one_line(std::string_view brackets) const {
    return brackets[0] + joined(", ") + brackets[1];
  }
  [[nodiscard]] std::string on_lines(std::string_view brackets, std::size_t depth) const {
    if (empty()) return std::string(brackets);
    const std::string outer = fmt::format("\n{:{}}", "", 2 * depth), inner = outer + "  ";
    return brackets[0] + inner + joined("," + inner) + outer + brackets[1];
  }

 private:
  [[nodiscard]] std::string joined(std::string_view separator) const {
    std::string text;
    for (const std::string& item : items_) text.append(text.empty() ? "" : separator).append(item);
    return text;
  }

  std::vector<std::string> items_;
};

}  // namespace surefoot::app::json_text
