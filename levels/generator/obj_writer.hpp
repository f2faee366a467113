// Builds the text of an OBJ file from simple solids. Units are metres, with Y up.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <surefoot/math.hpp>

namespace surefoot::levels {

/// Coordinates are rounded to millimetres, and points that then coincide are shared.
class ObjWriter {
 public:
  explicit ObjWriter(std::string_view description);

  /// Starts a named object.
  void object(std::string_view name, std::string_view material);

  /// A flat polygon, counter-clockwise from the front.
  void face(std::span<const Vec3> corners);
  /// A closed solid that reaches `depth` straight down from a convex top of either winding.
  void slab(std::vector<Vec3> top, double depth);
  void box(Vec3 min, Vec3 max);
  /// A box that stands on `base`, turned to a heading in degrees.
  void block(Vec3 base, Vec3 size, double heading);
  /// An upright prism that stands on `base`.
  void column(Vec3 base, double radius, double height, int sides);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::size_t vertex(Vec3 point);

  std::string text_;
  std::map<std::array<long, 3>, std::size_t> vertices_;
};

}  // namespace surefoot::levels
