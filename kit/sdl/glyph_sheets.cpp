#include "glyph_sheets.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::kit {

Region GlyphSheets::add(SDL_Surface* glyph) {
  constexpr int side = 1024;
  const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> pixels(
      SDL_ConvertSurfaceFormat(glyph, SDL_PIXELFORMAT_RGBA32, 0), SDL_FreeSurface);
  if (!pixels || glyph->w > side || glyph->h > side) return {};
  if (left_ + glyph->w > side) {
    top_ += std::exchange(shelf_height_, 0);
    left_ = 0;
  }
  if (sheets_.empty() || top_ + glyph->h > side) {
    const std::vector<Color> clear(std::size_t{side} * side, Color{}.faded(0));
    Loaded<Texture> sheet = Texture::make(renderer_, {side, side, clear});
    if (!sheet) return {};
    sheets_.push_back(std::move(*sheet));
    sheets_.back().set_smooth(false);
    left_ = top_ = shelf_height_ = 0;
  }
  const SDL_Rect place = {left_, top_, glyph->w, glyph->h};
  SDL_UpdateTexture(sheets_.back().sdl(), &place, pixels->pixels, pixels->pitch);
  left_ += glyph->w + 1;
  shelf_height_ = std::max(shelf_height_, glyph->h + 1);
  return {&sheets_.back(),
          Box2::from_corner({1.0 * place.x, 1.0 * place.y}, {1.0 * place.w, 1.0 * place.h})};
}

}  // namespace surefoot::kit
