#include "picture/plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "common/scanline.hpp"

namespace surefoot::app {
namespace {

// Supersampling: the samples along each side of a pixel.
constexpr int supersampling = 2;
constexpr float no_surface = -std::numeric_limits<float>::infinity();
// Towards the sun, which stands at the top left.
constexpr Vec3 sun = {-0.5, 0.707, -0.5};
constexpr Color shade_color = Color::hex(0x070b16);
constexpr Color wall_color = Color::hex(0xe6edf3);

using Corners = std::array<Vec3, 3>;

// Clips a segment to where its coordinate along `axis` is from 0 to `size`. False if nothing is
// left.
bool clip(Vec3& from, Vec3& to, int axis, double size) {
  if (std::max(from[axis], to[axis]) < 0 || std::min(from[axis], to[axis]) > size) return false;
  const auto pull_in = [&](Vec3& end, Vec3 other) {
    const double inside = std::clamp(end[axis], 0.0, size);
    if (inside != end[axis])
      end += (other - end) * ((inside - end[axis]) / (other[axis] - end[axis]));
  };
  pull_in(from, to);
  pull_in(to, from);
  return true;
}

// A depth buffer seen from above: the highest surface at each sample. All axes are in samples.
class HeightBuffer {
 public:
  HeightBuffer(int width, int depth, double cut)
      : width_(width),
        depth_(depth),
        cut_(cut),
        samples_(static_cast<std::size_t>(width) * depth) {}

  void add(const Corners& corners) {
    Vec3 normal = normalized(area_normal(corners));
    if (normal.y < 0) normal = -normal;
    const auto light = static_cast<float>(std::max(dot(normal, sun), 0.0) / sun.y);
    if (normal.y > 1e-3) fill(corners, normal, light);
    // A vertical triangle covers no sample, so draw its edges.
    if (normal.y < 0.1) {
      for (std::size_t i = 0; i < 3; ++i) trace(corners[i], corners[(i + 1) % 3]);
    }
  }

  void trace(Vec3 from, Vec3 to) {
    if (!clip(from, to, 0, width_) || !clip(from, to, 2, depth_)) return;
    const int steps = static_cast<int>(ground_distance(from, to)) + 1;
    for (int step = 0; step <= steps; ++step) {
      const Vec3 point = from + (to - from) * (static_cast<double>(step) / steps);
      raise(static_cast<int>(point.x), static_cast<int>(point.z), point.y, 1);
    }
  }

  [[nodiscard]] float height(int x, int z) const {
    return contains(x, z) ? samples_[z * width_ + x].height : no_surface;
  }

  // From 0 in the dark to 1 on open, level ground; more on slopes that face the sun.
  [[nodiscard]] double brightness(int x, int z) const {
    const double direct = samples_[z * width_ + x].light * (1 - 0.75 * shadow(x, z));
    return (0.5 + 0.5 * direct) * (1 - 0.75 * occlusion(x, z));
  }

 private:
  struct Sample {
    float height = no_surface;
    float light = 0;
  };

  [[nodiscard]] bool contains(int x, int z) const {
    return x >= 0 && z >= 0 && x < width_ && z < depth_;
  }

  void raise(int x, int z, double y, float light) {
    if (contains(x, z) && y <= cut_ && y > height(x, z))
      samples_[z * width_ + x] = {static_cast<float>(y), light};
  }

  void fill(const Corners& corners, Vec3 normal, float light) {
    const auto [near, far] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    const auto row_at = [this](double z) {
      return static_cast<int>(std::clamp<double>(z, 0, depth_));
    };
    for (int z = row_at(near); z <= row_at(far); ++z) {
      const double row = z + 0.5;
      auto [left, right] = span_on_row(corners, row, {static_cast<double>(width_), 0});
      left = std::max(left, 0.0);
      right = std::min<double>(right, width_);
      // The extra 0.001 closes the seams between triangles.
      for (int x = static_cast<int>(std::ceil(left - 0.501)); x + 0.499 <= right; ++x) {
        const Vec3 offset = Vec3{x + 0.5, corners[0].y, row} - corners[0];
        raise(x, z, corners[0].y - dot(offset, normal) / normal.y, light);
      }
    }
  }

  // Shadows are kept short, so that they show depth without hiding the floor.
  [[nodiscard]] double shadow(int x, int z) const {
    constexpr int reach = 28;
    double darkest = 0;
    for (int step = 2; step < reach; step += 2) {
      const double above = height(x - step, z - step) - height(x, z) - 2.5 * step;
      darkest =
          std::max(darkest, std::min(above / 6, 1.0) * (1 - static_cast<double>(step) / reach));
    }
    return darkest;
  }

  // Ambient occlusion: how deep a crease the sample lies in. An even slope gives 0.
  [[nodiscard]] double occlusion(int x, int z) const {
    constexpr std::array<std::array<int, 2>, 8> offsets = {
        {{2, 0}, {0, 2}, {3, 3}, {3, -3}, {7, 0}, {0, 7}, {9, 9}, {9, -9}}};
    const float here = height(x, z);
    double sum = 0;
    for (const auto [dx, dz] : offsets) {
      const auto span = static_cast<float>(std::abs(dx) + std::abs(dz));
      const float ahead = std::clamp((height(x + dx, z + dz) - here) / span, -1.0F, 1.0F);
      const float behind = std::clamp((height(x - dx, z - dz) - here) / span, -1.0F, 1.0F);
      sum += std::clamp(ahead + behind, 0.0F, 1.0F);
    }
    return sum / offsets.size();
  }

  int width_, depth_;
  double cut_;
  std::vector<Sample> samples_;
};

// Where a triangle's edges cross a height: two points or none.
std::vector<Vec3> cut_points(const Corners& corners, double height) {
  std::vector<Vec3> points;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 a = corners[i], b = corners[(i + 1) % 3];
    if ((a.y < height) == (b.y < height)) continue;
    points.push_back(a + (b - a) * ((height - a.y) / (b.y - a.y)));
    points.back().y = height;
  }
  return points;
}

Color sample_color(const HeightBuffer& heights, const PlanView& view, int x, int z) {
  if (heights.height(x, z) == no_surface) return picture_background;
  const double height =
      view.corner.y + heights.height(x, z) / (view.pixels_per_unit * supersampling);
  const Color base = height_color((height - view.low) / (view.high - view.low));
  return mix(shade_color, base, heights.brightness(x, z));
}

}  // namespace

Color height_color(double fraction) {
  constexpr std::array<Color, 4> stops = {Color::hex(0x27395c), Color::hex(0x2a5d7c),
                                          Color::hex(0x33848a), Color::hex(0x74ab98)};
  const double along = std::clamp(fraction, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(along), stops.size() - 2);
  return mix(stops[stop], stops[stop + 1], along - static_cast<double>(stop));
}

Image draw_plan(const LevelMesh& mesh, const PlanView& view, double cut) {
  const double scale = view.pixels_per_unit * supersampling;
  const double cut_in_samples = (std::min(cut, max_coordinate) - view.corner.y) * scale;
  HeightBuffer heights(view.width * supersampling, view.height * supersampling, cut_in_samples);
  std::vector<std::array<Vec2, 2>> walls;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    Corners corners = corners_of(mesh, i);
    for (Vec3& corner : corners) corner = (corner - view.corner) * scale;
    heights.add(corners);
    if (const std::vector<Vec3> ends = cut_points(corners, cut_in_samples); !ends.empty()) {
      heights.trace(ends[0], ends[1]);
      walls.push_back(
          {Vec2{ends[0].x, ends[0].z} / supersampling, Vec2{ends[1].x, ends[1].z} / supersampling});
    }
  }

  Image image(view.width, view.height, picture_background);
  for (int z = 0; z < view.height * supersampling; ++z) {
    for (int x = 0; x < view.width * supersampling; ++x) {
      const int samples_so_far = z % supersampling * supersampling + x % supersampling + 1;
      image.blend(x / supersampling, z / supersampling, sample_color(heights, view, x, z),
                  1.0 / samples_so_far);
    }
  }
  // Thick enough for the two faces of an ordinary wall to run together.
  const double thickness = std::clamp(0.2 * view.pixels_per_unit, 1.3, 4.0);
  for (const auto& [from, to] : walls) image.line(from, to, thickness, wall_color);
  return image;
}

}  // namespace surefoot::app
