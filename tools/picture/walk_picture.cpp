#include "picture/walk_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <surefoot/character.hpp>

#include "picture/sheet.hpp"

namespace surefoot::app {
namespace {

constexpr Color faint_trail_color = Color::hex(0xbfe3ff);
constexpr std::array<Color, 4> trail_colors = {Color::hex(0xffc857), Color::hex(0xff8c5a),
                                               Color::hex(0xff6b9a), Color::hex(0xfff1b8)};
// Bright trails may cover about this fraction of the ground. The other trails are faint.
constexpr double bright_fraction = 0.06;
constexpr double bright_thickness = 1.8;

// A few thousand places, without those of characters that are falling off the level.
std::vector<Vec3> sample_places(std::span<const Trail> trails, const Box3& bounds) {
  std::vector<Vec3> places;
  for (const Trail& trail : trails) {
    for (std::size_t i = 0; i < trail.size(); i += trails.size() / 20 + 1) {
      if (trail[i].position.y >= bounds.min.y) places.push_back(trail[i].position);
    }
  }
  return places;
}

// Draws each part of a trail on the lowest view that shows it.
class TrailPainter {
 public:
  explicit TrailPainter(PlanSheet& sheet) : sheet_(&sheet), view_(sheet.view()) {}

  void draw_faint(const Trail& trail, double opacity) {
    each_stroke(trail, [&](Image& plan, Vec2 from, Vec2 to, double) {
      plan.line(from, to, 1, faint_trail_color, opacity);
    });
    if (Image* plan = sheet_->plan_for(trail.back().position)) {
      const Vec2 end = view_.project(trail.back().position);
      plan->line(end, end, disc_width() / 2.5, faint_trail_color, 0.6);
    }
  }

  // The trail fades towards its start, and ends in a disc for the character.
  void draw_bright(const Trail& trail, Color color) {
    each_stroke(trail, [&](Image& plan, Vec2 from, Vec2 to, double along) {
      plan.line(from, to, bright_thickness, mix(height_color(0.4), color, 0.3 + 0.7 * along));
    });
    if (Image* plan = sheet_->plan_for(trail.back().position)) {
      const Vec2 end = view_.project(trail.back().position);
      plan->line(end, end, disc_width() + 2.5, picture_background, 0.8);
      plan->line(end, end, disc_width(), color);
    }
  }

 private:
  [[nodiscard]] double disc_width() const {
    return std::clamp(2 * CharacterDef3().radius * view_.pixels_per_unit, 6.0, 24.0);
  }

  // Short moves are merged into one stroke, or their round ends would pile up into blobs.
  template <class Draw>
  void each_stroke(const Trail& trail, Draw draw) {
    constexpr double min_length = 3;
    Vec2 from;
    for (std::size_t i = 0; i < trail.size(); ++i) {
      const Vec2 to = view_.project(trail[i].position);
      if (trail[i].joined && distance(from, to) < min_length) continue;
      Image* plan = sheet_->plan_for(trail[i].position);
      if (trail[i].joined && plan != nullptr) {
        draw(*plan, from, to, static_cast<double>(i) / static_cast<double>(trail.size()));
      }
      from = to;
    }
  }

  PlanSheet* sheet_;
  PlanView view_;
};

// How many trails can be bright before they hide each other.
std::size_t count_bright(const LevelMesh& mesh, std::span<const Trail> trails,
                         const PlanView& view) {
  double ground = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    ground += std::abs(area_normal(corners_of(mesh, i)).y);
  }
  double length_left = bright_fraction * ground * view.pixels_per_unit / bright_thickness;
  std::size_t count = 0;
  for (; count < trails.size() && (length_left > 0 || count < trail_colors.size()); ++count) {
    const Trail& trail = trails[count];
    for (std::size_t i = 1; i < trail.size(); ++i) {
      if (trail[i].joined) length_left -= ground_distance(trail[i - 1].position, trail[i].position);
    }
  }
  return count;
}

}  // namespace

Image draw_walk(const Level& level, std::span<const Trail> trails) {
  PlanSheet sheet(level, sample_places(trails, level.bounds), level.bounds);
  TrailPainter painter(sheet);
  const std::size_t bright = count_bright(sheet.mesh(), trails, sheet.view());
  const double faintness =
      std::min(0.25, 0.7 * static_cast<double>(bright) / static_cast<double>(trails.size()));
  for (std::size_t i = bright; i < trails.size(); ++i) painter.draw_faint(trails[i], faintness);
  for (std::size_t i = 0; i < bright; ++i) {
    painter.draw_bright(trails[i], trail_colors[i % trail_colors.size()]);
  }
  return sheet.compose();
}

}  // namespace surefoot::app
