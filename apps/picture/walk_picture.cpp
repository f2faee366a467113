#include "picture/walk_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <surefoot/world3.hpp>

#include "common/errors.hpp"
#include "picture/plan.hpp"
#include "picture/storeys.hpp"

namespace surefoot::app {
namespace {

// Sizes in pixels.
constexpr int max_width = 1600, max_height = 1300;
constexpr int margin = 14, caption_height = 28, least_view_width = 420;

constexpr Color text_color = Color::hex(0x9fb0c3);
constexpr Color faint_trail_color = Color::hex(0xbfe3ff);
constexpr std::array<Color, 4> trail_colors = {Color::hex(0xffc857), Color::hex(0xff8c5a),
                                               Color::hex(0xff6b9a), Color::hex(0xfff1b8)};
// Bright trails may cover about this share of the pictured ground, and the rest are faint.
constexpr double bright_share = 0.06;
constexpr double bright_thickness = 1.8;

// For each trail, the headroom at each of its points.
using Headrooms = std::vector<std::vector<Headroom>>;

constexpr Vec3 waist = {0, 0.9, 0};

bool faces_down(const LevelMesh& mesh, std::size_t triangle) {
  return normalized(area_normal(corners_of(mesh, triangle))).y < -0.1;
}

// Faces that point down would only hide tunnels and rooms, unless characters stand on such faces.
LevelMesh without_ceilings(const Level& level, std::span<const Trail> trails) {
  World3 world;
  require(world.add(level.shape), level.name);
  const auto on_back_face = std::count_if(trails.begin(), trails.end(), [&](const Trail& trail) {
    const auto floor =
        world.cast_ray({.origin = trail.back().position + waist, .direction = {0, -1, 0}});
    return floor && faces_down(level.mesh, floor->primitive);
  });
  if (on_back_face * 10 > std::ssize(trails)) return level.mesh;
  LevelMesh mesh;
  mesh.vertices = level.mesh.vertices;
  for (std::size_t i = 0; i < level.mesh.triangles.size(); ++i) {
    if (!faces_down(level.mesh, i)) mesh.triangles.push_back(level.mesh.triangles[i]);
  }
  return mesh.triangles.empty() ? level.mesh : mesh;
}

Headrooms measure_headrooms(const LevelMesh& mesh, std::span<const Trail> trails) {
  World3 world;
  require(world.add(require(mesh.shape(), "the picture")), "the picture");
  Headrooms headrooms;
  for (const Trail& trail : trails) {
    std::vector<Headroom>& along = headrooms.emplace_back();
    for (const TrailPoint& point : trail) {
      const auto roof = world.cast_ray({.origin = point.position + waist, .direction = {0, 1, 0}});
      along.push_back({point.position.y, roof ? roof->point.y : unlimited});
    }
  }
  return headrooms;
}

// A few thousand places, without those of characters that are falling off the level.
std::vector<Headroom> sample_places(const Headrooms& headrooms, const Box3& bounds) {
  std::vector<Headroom> places;
  for (const std::vector<Headroom>& along : headrooms) {
    for (std::size_t i = 0; i < along.size(); i += headrooms.size() / 20 + 1) {
      if (along[i].floor >= bounds.min.y) places.push_back(along[i]);
    }
  }
  return places;
}

// Views of one size in rows and columns.
struct Layout {
  int columns = 1, rows = 1;
  PlanView view = {};

  [[nodiscard]] int cell_width() const { return view.width + margin; }
  [[nodiscard]] int cell_height() const { return view.height + caption_height; }
};

Layout lay_out(const Box3& bounds, int views) {
  // The border has room for those that fall off, and gives even a flat level an area.
  constexpr Vec3 border = {0.75, 0, 0.75};
  const Vec3 size = bounds.max - bounds.min + border * 2;
  Layout best;
  for (int columns = 1; columns <= std::min(views, max_width / least_view_width); ++columns) {
    const int rows = (views + columns - 1) / columns;
    const int width = (max_width - margin) / columns - margin;
    const int height = (max_height - margin - caption_height) / rows - caption_height;
    const double scale = std::min(width / size.x, height / size.z);
    if (scale > best.view.pixels_per_unit) {
      best.columns = columns;
      best.rows = rows;
      best.view.pixels_per_unit = scale;
    }
  }
  PlanView& view = best.view;
  view.width =
      std::max(static_cast<int>(std::ceil(size.x * view.pixels_per_unit)), least_view_width);
  view.height = static_cast<int>(std::ceil(size.z * view.pixels_per_unit));
  view.corner = bounds.min - border;
  view.corner.x -= (view.width / view.pixels_per_unit - size.x) / 2;
  return best;
}

// The colours are spent on the heights that characters were at.
void fit_colors(PlanView& view, std::span<const Headroom> places) {
  view.low = view.high = places.empty() ? view.corner.y : places[0].floor;
  for (const Headroom& place : places) {
    view.low = std::min(view.low, place.floor);
    view.high = std::max(view.high, place.floor);
  }
  view.high = std::max(view.high, view.low + 2);
}

// Draws each part of a trail on the lowest view that shows it.
class TrailPainter {
 public:
  TrailPainter(std::span<Image> plans, std::span<const double> cuts, const PlanView& view)
      : plans_(plans), cuts_(cuts), view_(view) {}

  void draw_faint(const Trail& trail, std::span<const Headroom> headrooms, double opacity) {
    each_stroke(trail, headrooms, [&](Image& plan, Vec2 from, Vec2 to, double) {
      plan.line(from, to, 1, faint_trail_color, opacity);
    });
    if (Image* plan = plan_for(headrooms.back())) {
      const Vec2 end = view_.project(trail.back().position);
      plan->line(end, end, disc_width() / 2.5, faint_trail_color, 0.6);
    }
  }

  // It fades towards its start, and ends in the character.
  void draw_bright(const Trail& trail, std::span<const Headroom> headrooms, Color color) {
    each_stroke(trail, headrooms, [&](Image& plan, Vec2 from, Vec2 to, double along) {
      plan.line(from, to, bright_thickness, mix(height_color(0.4), color, 0.3 + 0.7 * along));
    });
    if (Image* plan = plan_for(headrooms.back())) {
      const Vec2 end = view_.project(trail.back().position);
      plan->line(end, end, disc_width() + 2.5, picture_background, 0.8);
      plan->line(end, end, disc_width(), color);
    }
  }

 private:
  [[nodiscard]] double disc_width() const {
    return std::clamp(2 * CharacterDef3().radius * view_.pixels_per_unit, 6.0, 24.0);
  }

  Image* plan_for(const Headroom& place) {
    for (std::size_t i = 0; i < cuts_.size(); ++i) {
      if (place.shows(cuts_[i])) return &plans_[i];
    }
    return nullptr;
  }

  // Short moves are joined into one stroke, or their round ends would pile up into blots.
  template <class Draw>
  void each_stroke(const Trail& trail, std::span<const Headroom> headrooms, Draw draw) {
    constexpr double least_length = 3;
    Vec2 from;
    for (std::size_t i = 0; i < trail.size(); ++i) {
      const Vec2 to = view_.project(trail[i].position);
      if (trail[i].joined && distance(from, to) < least_length) continue;
      Image* plan = plan_for(headrooms[i]);
      if (trail[i].joined && plan != nullptr) {
        draw(*plan, from, to, static_cast<double>(i) / static_cast<double>(trail.size()));
      }
      from = to;
    }
  }

  std::span<Image> plans_;
  std::span<const double> cuts_;
  PlanView view_;
};

// How many trails can be bright before they blot each other out.
std::size_t count_bright(const LevelMesh& mesh, std::span<const Trail> trails,
                         const PlanView& view) {
  double ground = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    ground += std::abs(area_normal(corners_of(mesh, i)).y);
  }
  double length_left = bright_share * ground * view.pixels_per_unit / bright_thickness;
  std::size_t count = 0;
  for (; count < trails.size() && (length_left > 0 || count < trail_colors.size()); ++count) {
    const Trail& trail = trails[count];
    for (std::size_t i = 1; i < trail.size(); ++i) {
      if (trail[i].joined) length_left -= ground_distance(trail[i - 1].position, trail[i].position);
    }
  }
  return count;
}

// A ruler of a round length, and the colours of the heights.
void draw_legend(Image& image, const PlanView& view) {
  const int top = image.height() - caption_height;
  const double middle = top + 7;
  const double metres = std::pow(10, std::floor(std::log10(200 / view.pixels_per_unit)));
  const double ruler_end = margin + metres * view.pixels_per_unit;
  image.line({margin, middle}, {ruler_end, middle}, 3, text_color);
  image.label(static_cast<int>(ruler_end) + 10, top, fmt::format("{:g} m", metres), text_color);

  const std::string heights = fmt::format("y {:.1f} to {:.1f}", view.low, view.high);
  constexpr int letter_width = 11, bar_width = 100;
  const int left = image.width() - margin - letter_width * static_cast<int>(heights.size());
  image.label(left, top, heights, text_color);
  for (int x = 0; x < bar_width; ++x) {
    const Color color = height_color(static_cast<double>(x) / bar_width);
    for (int y = 1; y < 14; ++y) image.blend(left - 10 - bar_width + x, top + y, color);
  }
}

}  // namespace

Image draw_walk(const Level& level, std::span<const Trail> trails) {
  const LevelMesh mesh = without_ceilings(level, trails);
  const Headrooms headrooms = measure_headrooms(mesh, trails);
  const std::vector<Headroom> places = sample_places(headrooms, level.bounds);
  const std::vector<double> cuts = choose_cuts(places);
  Layout layout = lay_out(level.bounds, static_cast<int>(cuts.size()));
  fit_colors(layout.view, places);

  std::vector<Image> plans;
  plans.reserve(cuts.size());
  for (const double cut : cuts) plans.push_back(draw_plan(mesh, layout.view, cut));
  TrailPainter painter(plans, cuts, layout.view);
  const std::size_t bright = count_bright(mesh, trails, layout.view);
  const double faintness =
      std::min(0.25, 0.7 * static_cast<double>(bright) / static_cast<double>(trails.size()));
  for (std::size_t i = bright; i < trails.size(); ++i)
    painter.draw_faint(trails[i], headrooms[i], faintness);
  for (std::size_t i = 0; i < bright; ++i) {
    painter.draw_bright(trails[i], headrooms[i], trail_colors[i % trail_colors.size()]);
  }

  Image image(margin + layout.columns * layout.cell_width(),
              margin + layout.rows * layout.cell_height() + caption_height, picture_background);
  for (int i = 0; i < static_cast<int>(cuts.size()); ++i) {
    const int left = margin + i % layout.columns * layout.cell_width();
    const int top = margin + i / layout.columns * layout.cell_height();
    const std::string caption =
        cuts[i] == unlimited ? "from above" : fmt::format("cut at y = {:.1f}", cuts[i]);
    image.label(left + margin, top + 2, caption, text_color);
    image.paste(plans[i], left, top + caption_height - 8);
  }
  draw_legend(image, layout.view);
  return image;
}

}  // namespace surefoot::app
