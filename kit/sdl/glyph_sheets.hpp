// The textures that rendered glyphs are packed into.
#pragma once

#include <deque>

#include <SDL.h>
#include <surefoot/kit_sdl/sprite_batch.hpp>

namespace surefoot::kit {

class GlyphSheets {
 public:
  explicit GlyphSheets(SDL_Renderer* renderer) : renderer_(renderer) {}

  // Copies a glyph in. The region has no texture if there is no room on the graphics card.
  Region add(SDL_Surface* glyph);

 private:
  SDL_Renderer* renderer_;
  std::deque<Texture> sheets_;  // A deque, since regions point into it.
  // Glyphs fill a shelf from left to right, and shelves fill a sheet from the top.
  int left_ = 0, top_ = 0, shelf_height_ = 0;
};

}  // namespace surefoot::kit
