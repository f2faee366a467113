// A small canvas: smooth lines, discs and labels, saved as PNG.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <surefoot/math.hpp>

namespace surefoot::app {

/// Red, green and blue, from 0 to 1.
struct Color {
  float r = 0, g = 0, b = 0;

  /// From 0xRRGGBB.
  static constexpr Color hex(unsigned rgb) {
    const auto part = [rgb](int shift) { return static_cast<float>(rgb >> shift & 0xff) / 255; };
    return {part(16), part(8), part(0)};
  }
};

/// Interpolates from `from` at 0 to `to` at 1.
Color mix(Color from, Color to, double fraction);

/// The pixel that is nearest to a coordinate, in a row or column of `size`.
int pixel_within(double coordinate, int size);

/// Coordinates are in pixels from the top left corner. Drawing is clipped to the image.
class Image {
 public:
  Image(int width, int height, Color background);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

  /// The pixel must be inside the image.
  [[nodiscard]] Color at(int x, int y) const { return pixels_[y * width_ + x]; }

  void blend(int x, int y, Color color, double opacity = 1);
  /// A line with round ends. If the ends are equal, a disc.
  void line(Vec2 from, Vec2 to, double thickness, Color color, double opacity = 1);
  /// ASCII text, about 16 pixels high.
  void label(int left, int top, const std::string& text, Color color);
  void paste(const Image& other, int left, int top);

  /// Replaces the file in one step. Throws `InputError`.
  void save_png(const std::filesystem::path& file) const;

 private:
  int width_, height_;
  std::vector<Color> pixels_;
};

}  // namespace surefoot::app
