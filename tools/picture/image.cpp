#include "picture/image.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <stb_easy_font.h>

#include "common/errors.hpp"
#include "common/files.hpp"
#include "io/png.hpp"

namespace surefoot::app {
namespace {

double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const double squared = dot(along, along);
  const double fraction =
      squared > 0 ? std::clamp(dot(point - from, along) / squared, 0.0, 1.0) : 0;
  const Vec2 away = point - from - along * fraction;
  return std::sqrt(dot(away, away));
}

}  // namespace

int pixel_within(double coordinate, int size) {
  return static_cast<int>(std::clamp(coordinate, 0.0, size - 1.0));
}

Color mix(Color from, Color to, double fraction) {
  const auto t = static_cast<float>(fraction);
  return {from.r + (to.r - from.r) * t, from.g + (to.g - from.g) * t, from.b + (to.b - from.b) * t};
}

Image::Image(int width, int height, Color background)
    : width_(width),
      height_(height),
      pixels_(static_cast<std::size_t>(width) * height, background) {}

void Image::blend(int x, int y, Color color, double opacity) {
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return;
  Color& pixel = pixels_[y * width_ + x];
  pixel = mix(pixel, color, opacity);
}

void Image::line(Vec2 from, Vec2 to, double thickness, Color color, double opacity) {
  const double reach = thickness / 2 + 0.5;
  const int top = pixel_within(std::min(from.y, to.y) - reach, height_);
  const int bottom = pixel_within(std::max(from.y, to.y) + reach, height_);
  const double rise = to.y - from.y;
  for (int y = top; y <= bottom; ++y) {
    // Only the part of the line that comes within reach of this row matters.
    const auto x_at = [&](double row, double if_level) {
      return rise == 0 ? if_level
                       : std::lerp(from.x, to.x, std::clamp((row - from.y) / rise, 0.0, 1.0));
    };
    const double a = x_at(y + 0.5 - reach, from.x);
    const double b = x_at(y + 0.5 + reach, to.x);
    const int right = pixel_within(std::max(a, b) + reach, width_);
    for (int x = pixel_within(std::min(a, b) - reach, width_); x <= right; ++x) {
      const double cover = reach - distance_to_segment({x + 0.5, y + 0.5}, from, to);
      if (cover > 0) blend(x, y, color, opacity * std::min(cover, 1.0));
    }
  }
}

void Image::label(int left, int top, const std::string& text, Color color) {
  struct Vertex {
    float x, y, z;
    std::uint32_t color;
  };
  constexpr int zoom = 2;
  constexpr std::size_t max_vertices_per_letter = 64;
  std::vector<Vertex> vertices(text.size() * max_vertices_per_letter);
  std::string letters = text;
  const int quads = stb_easy_font_print(0, 0, letters.data(), nullptr, vertices.data(),
                                        static_cast<int>(vertices.size() * sizeof(Vertex)));
  for (std::size_t quad = 0; quad < static_cast<std::size_t>(quads); ++quad) {
    const Vertex &low = vertices[4 * quad], &high = vertices[4 * quad + 2];
    for (int y = zoom * static_cast<int>(low.y); y < zoom * static_cast<int>(high.y); ++y) {
      for (int x = zoom * static_cast<int>(low.x); x < zoom * static_cast<int>(high.x); ++x) {
        blend(left + x, top + y, color);
      }
    }
  }
}

void Image::paste(const Image& other, int left, int top) {
  for (int y = 0; y < other.height_; ++y) {
    for (int x = 0; x < other.width_; ++x)
      blend(left + x, top + y, other.pixels_[y * other.width_ + x]);
  }
}

void Image::save_png(const std::filesystem::path& file) const {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(pixels_.size() * 3);
  for (const Color& pixel : pixels_) {
    for (const float part : {pixel.r, pixel.g, pixel.b}) {
      bytes.push_back(static_cast<std::uint8_t>(std::lround(std::clamp(part, 0.0F, 1.0F) * 255)));
    }
  }
  const std::string png = io::encode_png(width_, height_, 3, bytes.data());
  if (png.empty()) {
    throw InputError(file.string() + ": cannot encode the picture");
  }
  write_file(file, png);
}

}  // namespace surefoot::app
