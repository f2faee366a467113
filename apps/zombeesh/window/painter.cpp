#include "zombeesh/window/painter.hpp"

#include <cmath>

#include "common/errors.hpp"
#include "zombeesh/files/map.hpp"

namespace zombeesh {
namespace {

using surefoot::app::require;

constexpr const char* plain_fonts = "DejaVu Sans, Liberation Sans, Noto Sans, Verdana, Arial";
constexpr const char* bold_fonts =
    "DejaVu Sans Bold, Liberation Sans Bold, Noto Sans Bold, Verdana Bold, DejaVu Sans, Arial";

}  // namespace

Painter::Painter(SDL_Renderer* renderer, const std::string& font)
    : shapes(renderer),
      sprites_(renderer),
      letters_(renderer),
      sheet_(require(kit::Texture::make(
          renderer, require(kit::load_picture(bundled_file("sprites.png"))), 3))),
      fonts_(renderer),
      plain_font_(font.empty() ? plain_fonts : font),
      bold_font_(font.empty() ? bold_fonts : font) {}

void Painter::prepare(const kit::Camera& camera, double ui_scale) {
  visible_ = camera.visible();
  offset_ = camera.offset();
  zoom_ = camera.zoom();
  const auto sized = [&](const std::string& names, double size) {
    return require(fonts_.get(names, static_cast<int>(std::lround(size * ui_scale))));
  };
  fonts_by_style_ = {sized(plain_font_, 12), sized(plain_font_, 14), sized(bold_font_, 15),
                     sized(bold_font_, 36)};
}

void Painter::flush() {
  shapes.flush();
  sprites_.flush();
  letters_.flush();
}

std::size_t Painter::calls() const { return shapes.calls() + sprites_.calls() + letters_.calls(); }

kit::Region Painter::region_of(Art art, double pixels) const {
  const Vec2 corner = {1.0 * art.column, 1.0 * art.row}, side = {1.0 * art.side, 1.0 * art.side};
  const int level = sheet_.level_for(pixels / sheet_unit);
  // Inset by half a texel, or the neighbouring sprites would bleed in.
  return {&sheet_, grown({corner * sheet_unit, (corner + side) * sheet_unit}, -0.5 * (1 << level)),
          level};
}

// The mip level depends on the zoom and not on each sprite's size, since changing it costs a draw
// call.
void Painter::sprite(Art art, Vec2 at, Vec2 size, Vec2 facing, Color tint) {
  if (!can_see(at, size.x)) return;
  sprites_.draw(region_of(art, zoom_ * 1.2), kit::quad_of(on_screen(at), size * zoom_, facing),
                tint);
}

void Painter::icon(Art art, Vec2 at, double size, Color tint, Vec2 facing) {
  sprites_.draw(region_of(art, sheet_unit / 2.0), kit::quad_of(at, {size, size}, facing), tint);
}

void Painter::bar(const Box2& box, double fraction, Color fill) {
  shapes.fill(grown(box, 1), color::night.faded(0.85));
  shapes.fill(Box2{box.min, {std::lerp(box.min.x, box.max.x, fraction), box.max.y}}, fill);
}

void Painter::plate(const Box2& box, Color fill, Color edge) {
  shapes.fill(box, fill);
  shapes.frame(box, 1, edge);
}

void Painter::text(FontStyle type, std::string_view words, Vec2 at, const kit::TextStyle& style) {
  font(type).draw(letters_, words, at, style);
}

}  // namespace zombeesh
