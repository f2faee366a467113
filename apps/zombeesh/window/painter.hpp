// Draws sprites, shapes and text in batches.
#pragma once

#include <string>

#include <surefoot/kit_sdl.hpp>

#include "zombeesh/rules/game.hpp"
#include "zombeesh/window/layout.hpp"
#include "zombeesh/window/looks.hpp"

namespace zombeesh {

enum class FontStyle : std::uint8_t { small, plain, bold, title };

/// Shapes, sprites and text each have a batch, and `flush` draws them in that order. So a whole
/// layer of the picture takes three draw calls, in whatever order its parts are given.
class Painter {
 public:
  /// An empty `font` selects the default fonts. Throws `InputError`.
  Painter(SDL_Renderer* renderer, const std::string& font);

  /// Call it before each frame.
  void prepare(const kit::Camera& camera, double ui_scale);
  void flush();
  /// The total number of draw calls so far.
  [[nodiscard]] std::size_t calls() const;

  /// In the world, `size` cells across. What is off screen is left out.
  void sprite(Art art, Vec2 at, double size, Vec2 facing = {1, 0}, Color tint = {}) {
    sprite(art, at, {size, size}, facing, tint);
  }
  void sprite(Art art, Vec2 at, Vec2 size, Vec2 facing, Color tint);
  [[nodiscard]] bool can_see(Vec2 at, double size) const {
    return is_inside(at, grown(visible_, size));
  }
  [[nodiscard]] Vec2 on_screen(Vec2 at) const { return at * zoom_ + offset_; }
  [[nodiscard]] Box2 on_screen(const Box2& box) const {
    return {on_screen(box.min), on_screen(box.max)};
  }
  [[nodiscard]] double zoom() const { return zoom_; }

  /// On the screen, in pixels.
  void icon(Art art, Vec2 at, double size, Color tint = {}, Vec2 facing = {1, 0});
  void bar(const Box2& box, double fraction, Color fill);
  void plate(const Box2& box, Color fill, Color edge = color::edge);
  void text(FontStyle type, std::string_view words, Vec2 at,
            const kit::TextStyle& style = {color::text});
  [[nodiscard]] kit::Font& font(FontStyle type) { return *fonts_by_style_[static_cast<int>(type)]; }

  kit::SpriteBatch shapes;

 private:
  [[nodiscard]] kit::Region region_of(Art art, double pixels) const;

  kit::SpriteBatch sprites_, letters_;
  kit::Texture sheet_;
  kit::Fonts fonts_;
  std::string plain_font_, bold_font_;
  std::array<kit::Font*, 4> fonts_by_style_ = {};
  Box2 visible_;
  Vec2 offset_;
  double zoom_ = 1;
};

}  // namespace zombeesh
