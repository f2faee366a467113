// Paints figures that are given by their distance functions.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include <surefoot/math.hpp>

namespace zombeesh {

using surefoot::Vec2;

/// Each part from 0 to 1.
struct Paint {
  double r = 0, g = 0, b = 0, a = 1;

  [[nodiscard]] Paint lit(double light) const { return {r * light, g * light, b * light, a}; }
  [[nodiscard]] Paint faded(double share) const { return {r, g, b, a * share}; }
};

/// From 0xRRGGBB.
constexpr Paint rgb(unsigned hex) {
  return {(hex >> 16) / 255.0, (hex >> 8 & 255) / 255.0, (hex & 255) / 255.0};
}

Paint mix(Paint from, Paint to, double share);
/// Rises smoothly from 0 at `low` to 1 at `high`.
double ramp(double low, double high, double value);
/// From -1 to 1, with bumps a unit apart. With a `period` it repeats after that many.
double noise(Vec2 point, int seed, int period = 0);
/// From 0 to 1.
double chance(int number, int seed);

/// How far a point is outside a figure; negative inside.
using Figure = std::function<double(Vec2)>;

Figure disc(Vec2 center, double radius);
Figure oval(Vec2 center, Vec2 radii);
Figure stroke(Vec2 from, Vec2 to, double radius);
Figure slab(Vec2 center, Vec2 half_size, double rounding = 0.02);
Figure hoop(Vec2 center, double radius, double half_width);
Figure ragged(const Figure& figure, double depth, double bumps, int seed);

class Canvas {
 public:
  Canvas(int width, int height);

  /// From now on, painting goes to this square of pixels, whose coordinates run from -1 to 1.
  void frame(int left, int top, int side);

  /// Lays a colour over each pixel.
  void shade(const std::function<Paint(Vec2)>& shader);
  void fill(const Figure& figure, Paint paint, double blur = 0);
  /// A raised thing: dark-edged, and lit from the top left over `bevel` from its edge.
  void solid(const Figure& figure, Paint paint, double bevel = 0.1);
  /// Roughens all that is in the frame.
  void grain(double strength, double bumps);

  void save_png(const std::filesystem::path& file) const;

 private:
  void each_pixel(const std::function<void(Paint&, Vec2)>& visit);

  int width_, height_;
  int left_ = 0, top_ = 0, side_ = 1;
  std::vector<Paint> pixels_;
};

}  // namespace zombeesh
