#include "picture/sheet.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "common/errors.hpp"

namespace surefoot::app {
namespace {

// Sizes in pixels.
constexpr int max_width = 1600, max_height = 1300;
constexpr int gutter = 14, caption_height = 28, min_view_width = 420;

constexpr Vec3 waist = {0, 0.9, 0};

bool faces_down(const LevelMesh& mesh, std::size_t triangle) {
  return normalized(area_normal(corners_of(mesh, triangle))).y < -0.1;
}

// Drops downward faces, which would hide tunnels and rooms. They stay if characters stand on them,
// which means that the mesh is wound the other way.
LevelMesh without_ceilings(const Level& level, std::span<const Vec3> places) {
  World3 world;
  require(world.add(level.shape), level.name);
  const auto on_back_face = std::count_if(places.begin(), places.end(), [&](Vec3 place) {
    const auto floor = world.cast_ray({.origin = place + waist, .direction = {0, -1, 0}});
    return floor && level.mesh.solid_at(floor->part) == nullptr &&
           faces_down(level.mesh, floor->primitive);
  });
  if (on_back_face * 10 > std::ssize(places)) return level.mesh;
  LevelMesh mesh;
  mesh.vertices = level.mesh.vertices;
  for (std::size_t i = 0; i < level.mesh.triangles.size(); ++i) {
    if (!faces_down(level.mesh, i)) mesh.triangles.push_back(level.mesh.triangles[i]);
  }
  return mesh.triangles.empty() ? level.mesh : mesh;
}

// Views of one size in rows and columns.
struct Layout {
  int columns = 1, rows = 1;
  PlanView view = {};

  [[nodiscard]] int cell_width() const { return view.width + gutter; }
  [[nodiscard]] int cell_height() const { return view.height + caption_height; }
};

Layout lay_out(const Box3& bounds, int views) {
  // The border shows characters that fall off, and keeps a very thin level from having no area.
  constexpr Vec3 border = {0.75, 0, 0.75};
  const Vec3 size = bounds.max - bounds.min + border * 2;
  Layout best;
  for (int columns = 1; columns <= std::min(views, max_width / min_view_width); ++columns) {
    const int rows = (views + columns - 1) / columns;
    const int width = (max_width - gutter) / columns - gutter;
    const int height = (max_height - gutter - caption_height) / rows - caption_height;
    const double scale = std::min(width / size.x, height / size.z);
    if (scale > best.view.pixels_per_unit) {
      best.columns = columns;
      best.rows = rows;
      best.view.pixels_per_unit = scale;
    }
  }
  PlanView& view = best.view;
  view.width = std::max(static_cast<int>(std::ceil(size.x * view.pixels_per_unit)), min_view_width);
  view.height = static_cast<int>(std::ceil(size.z * view.pixels_per_unit));
  view.corner = bounds.min - border;
  view.corner.x -= (view.width / view.pixels_per_unit - size.x) / 2;
  return best;
}

// Fits the colour scale to the heights that characters were at.
void fit_colors(PlanView& view, std::span<const Headroom> places) {
  view.low = view.high = places.empty() ? view.corner.y : places[0].floor;
  for (const Headroom& place : places) {
    view.low = std::min(view.low, place.floor);
    view.high = std::max(view.high, place.floor);
  }
  view.high = std::max(view.high, view.low + 2);
}

// A ruler of a round length, and the colours of the heights.
void draw_legend(Image& image, const PlanView& view, int top) {
  const double middle = top + 7;
  const double metres = std::pow(10, std::floor(std::log10(200 / view.pixels_per_unit)));
  const double ruler_end = gutter + metres * view.pixels_per_unit;
  image.line({gutter, middle}, {ruler_end, middle}, 3, picture_text);
  image.label(static_cast<int>(ruler_end) + 10, top, fmt::format("{:g} m", metres), picture_text);

  const std::string heights = fmt::format("y {:.1f} to {:.1f}", view.low, view.high);
  constexpr int letter_width = 11, bar_width = 100;
  const int left = image.width() - gutter - letter_width * static_cast<int>(heights.size());
  image.label(left, top, heights, picture_text);
  for (int x = 0; x < bar_width; ++x) {
    const Color color = height_color(static_cast<double>(x) / bar_width);
    for (int y = 1; y < 14; ++y) image.blend(left - 10 - bar_width + x, top + y, color);
  }
}

}  // namespace

PlanSheet::PlanSheet(const Level& level, std::span<const Vec3> places, const Box3& bounds,
                     const CutLimits& limits)
    : mesh_(without_ceilings(level, places)) {
  require(world_.add(require(mesh_.shape(), "the picture")), "the picture");
  std::vector<Headroom> headrooms;
  headrooms.reserve(places.size());
  for (const Vec3& place : places) headrooms.push_back(headroom(place));
  cuts_ = choose_cuts(headrooms, limits);
  const Layout layout = lay_out(bounds, static_cast<int>(cuts_.size()));
  columns_ = layout.columns;
  view_ = layout.view;
  fit_colors(view_, headrooms);
  for (const double cut : cuts_) plans_.push_back(draw_plan(mesh_, view_, cut));
}

Headroom PlanSheet::headroom(Vec3 place) const {
  const auto roof = world_.cast_ray({.origin = place + waist, .direction = {0, 1, 0}});
  return {place.y, roof ? roof->point.y : unlimited};
}

Image* PlanSheet::plan_for(Vec3 place) {
  const Headroom room = headroom(place);
  for (std::size_t i = 0; i < cuts_.size(); ++i) {
    if (room.shows(cuts_[i])) return &plans_[i];
  }
  return nullptr;
}

Image PlanSheet::compose(int footer) const {
  const int count = static_cast<int>(cuts_.size());
  const Layout layout = {columns_, (count + columns_ - 1) / columns_, view_};
  const int height = gutter + layout.rows * layout.cell_height() + caption_height;
  Image image(gutter + layout.columns * layout.cell_width(), height + footer, picture_background);
  for (int i = 0; i < count; ++i) {
    const int left = gutter + i % layout.columns * layout.cell_width();
    const int top = gutter + i / layout.columns * layout.cell_height();
    const std::string caption =
        cuts_[i] == unlimited ? "from above" : fmt::format("cut at y = {:.1f}", cuts_[i]);
    image.label(left + gutter, top + 2, caption, picture_text);
    image.paste(plans_[i], left, top + caption_height - 8);
  }
  draw_legend(image, view_, height - caption_height);
  return image;
}

}  // namespace surefoot::app
