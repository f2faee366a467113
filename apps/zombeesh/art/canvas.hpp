// Paints shapes that are given as signed distance functions.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include <surefoot/math.hpp>

namespace zombeesh {

using surefoot::Vec2;

/// A colour. Each channel is from 0 to 1.
struct Paint {
  double r = 0, g = 0, b = 0, a = 1;

  [[nodiscard]] Paint lit(double light) const { return {r * light, g * light, b * light, a}; }
  [[nodiscard]] Paint faded(double fraction) const { return {r, g, b, a * fraction}; }
};

/// From 0xRRGGBB.
constexpr Paint rgb(unsigned hex) {
  return {(hex >> 16) / 255.0, (hex >> 8 & 255) / 255.0, (hex & 255) / 255.0};
}

Paint mix(Paint from, Paint to, double fraction);
/// Smoothstep: rises smoothly from 0 at `low` to 1 at `high`.
double smoothstep(double low, double high, double value);
/// Value noise from -1 to 1, on a lattice of unit spacing. With a `period`, it tiles.
double noise(Vec2 point, int seed, int period = 0);
/// A repeatable random number from 0 to 1.
double random_fraction(int number, int seed);

/// A signed distance function: how far a point is outside a shape, negative inside.
using Sdf = std::function<double(Vec2)>;

Sdf disc(Vec2 center, double radius);
Sdf oval(Vec2 center, Vec2 radii);
Sdf capsule(Vec2 from, Vec2 to, double radius);
Sdf rounded_box(Vec2 center, Vec2 half_size, double rounding = 0.02);
Sdf annulus(Vec2 center, double radius, double half_width);
Sdf ragged(const Sdf& sdf, double depth, double bumps, int seed);

class Canvas {
 public:
  Canvas(int width, int height);

  /// Selects the square of pixels to paint in. Its coordinates run from -1 to 1.
  void frame(int left, int top, int side);

  /// Blends the shader's colour over each pixel.
  void shade(const std::function<Paint(Vec2)>& shader);
  void fill(const Sdf& sdf, Paint paint, double blur = 0);
  /// A raised shape: dark-edged, with a bevel of width `bevel` that is lit from the top left.
  void solid(const Sdf& sdf, Paint paint, double bevel = 0.1);
  /// Adds noise to the brightness of everything in the frame.
  void grain(double strength, double bumps);

  void save_png(const std::filesystem::path& file) const;

 private:
  void each_pixel(const std::function<void(Paint&, Vec2)>& visit);

  int width_, height_;
  int left_ = 0, top_ = 0, side_ = 1;
  std::vector<Paint> pixels_;
};

}  // namespace zombeesh
