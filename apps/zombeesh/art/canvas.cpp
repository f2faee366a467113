#include "zombeesh/art/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "common/files.hpp"
#include "io/png.hpp"
#include "zombeesh/art/tiles.hpp"

namespace zombeesh {

Paint mix(Paint from, Paint to, double fraction) {
  const auto part = [fraction](double a, double b) { return a + (b - a) * fraction; };
  return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b), part(from.a, to.a)};
}

double smoothstep(double low, double high, double value) {
  const double fraction = std::clamp((value - low) / (high - low), 0.0, 1.0);
  return fraction * fraction * (3 - 2 * fraction);
}

double random_fraction(int number, int seed) { return hash_cell(number, 77, seed) / 4294967296.0; }

double noise(Vec2 point, int seed, int period) {
  const Vec2 corner = {std::floor(point.x), std::floor(point.y)};
  const auto at = [&](int right, int down) {
    const auto wrapped = [period](int n) {
      return period > 0 ? (n % period + period) % period : n;
    };
    return hash_cell(wrapped(static_cast<int>(corner.x) + right),
                     wrapped(static_cast<int>(corner.y) + down), seed) /
               2147483648.0 -
           1;
  };
  const double x = smoothstep(0, 1, point.x - corner.x), y = smoothstep(0, 1, point.y - corner.y);
  return std::lerp(std::lerp(at(0, 0), at(1, 0), x), std::lerp(at(0, 1), at(1, 1), x), y);
}

Sdf disc(Vec2 center, double radius) { return capsule(center, center, radius); }

Sdf oval(Vec2 center, Vec2 radii) {
  return [=](Vec2 p) {
    const Vec2 scaled = {(p.x - center.x) / radii.x, (p.y - center.y) / radii.y};
    return (length(scaled) - 1) * std::min(radii.x, radii.y);
  };
}

Sdf capsule(Vec2 from, Vec2 to, double radius) {
  return [=](Vec2 p) {
    const Vec2 way = to - from;
    const double along = std::clamp(dot(p - from, way) / std::max(dot(way, way), 1e-12), 0.0, 1.0);
    return distance(p, from + way * along) - radius;
  };
}

Sdf rounded_box(Vec2 center, Vec2 half_size, double rounding) {
  return [=](Vec2 p) {
    const double x = std::abs(p.x - center.x) - half_size.x + rounding;
    const double y = std::abs(p.y - center.y) - half_size.y + rounding;
    return length(Vec2{std::max(x, 0.0), std::max(y, 0.0)}) + std::min(std::max(x, y), 0.0) -
           rounding;
  };
}

Sdf annulus(Vec2 center, double radius, double half_width) {
  return [=](Vec2 p) { return std::abs(distance(p, center) - radius) - half_width; };
}

Sdf ragged(const Sdf& sdf, double depth, double bumps, int seed) {
  return [=](Vec2 p) { return sdf(p) + depth * noise(p * bumps, seed); };
}

Canvas::Canvas(int width, int height)
    : width_(width), height_(height), pixels_(std::size_t(width) * height, {0, 0, 0, 0}) {}

void Canvas::frame(int left, int top, int side) {
  left_ = left;
  top_ = top;
  side_ = side;
}

void Canvas::each_pixel(const std::function<void(Paint&, Vec2)>& visit) {
  for (int y = 0; y < side_; ++y) {
    for (int x = 0; x < side_; ++x) {
      visit(pixels_[std::size_t(top_ + y) * width_ + left_ + x],
            Vec2{x + 0.5, y + 0.5} * (2.0 / side_) - Vec2{1, 1});
    }
  }
}

// Transparent pixels take the colour too, or texture filtering would blend their black into edges.
void Canvas::shade(const std::function<Paint(Vec2)>& shader) {
  each_pixel([&](Paint& pixel, Vec2 point) {
    const Paint over = shader(point);
    const double opacity = over.a + pixel.a * (1 - over.a);
    pixel = mix(pixel, over, opacity > 0 ? over.a / opacity : 1);
    pixel.a = opacity;
  });
}

void Canvas::fill(const Sdf& sdf, Paint paint, double blur) {
  const double soft = std::max(blur, 1.3 / side_);
  shade([&](Vec2 p) { return paint.faded(smoothstep(soft, -soft, sdf(p))); });
}

void Canvas::solid(const Sdf& sdf, Paint paint, double bevel) {
  const double pixel = 2.0 / side_;
  shade([&](Vec2 p) {
    const double gap = sdf(p);
    const Paint edge = paint.lit(0.25);
    if (gap > 3 * pixel) return edge.faded(0);
    const double toward_light = (sdf(p - Vec2{0.6, 0.8} * pixel) - gap) / pixel;
    const Paint face =
        paint.lit(1 + (0.26 * toward_light - 0.08) * smoothstep(-bevel, -bevel / 4, gap));
    return mix(face, edge, smoothstep(-0.7 * pixel, 0.5 * pixel, gap))
        .faded(smoothstep(1.9 * pixel, 0.7 * pixel, gap));
  });
}

void Canvas::grain(double strength, double bumps) {
  each_pixel([&](Paint& pixel, Vec2 p) {
    if (pixel.a == 0) return;
    pixel = pixel.lit(1 + strength * (noise(p * bumps, left_) + noise(p * bumps * 3, top_) / 2));
  });
}

void Canvas::save_png(const std::filesystem::path& file) const {
  std::vector<unsigned char> bytes;
  for (const Paint& pixel : pixels_) {
    for (const double part : {pixel.r, pixel.g, pixel.b, pixel.a}) {
      // Rounding to multiples of three is invisible in this art, and makes the file much smaller.
      bytes.push_back(static_cast<unsigned char>(std::lround(std::clamp(part, 0.0, 1.0) * 85) * 3));
    }
  }
  surefoot::app::write_file(file, surefoot::io::encode_png(width_, height_, 4, bytes.data()));
}

}  // namespace zombeesh
