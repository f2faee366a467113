/// The kit's drawing, on SDL2. Link `surefoot::kit_sdl`.
#pragma once

#include <surefoot/kit_sdl/fonts.hpp>
#include <surefoot/kit_sdl/sprite_batch.hpp>
#include <surefoot/kit_sdl/texture.hpp>
#include <surefoot/kit_sdl/tile_map.hpp>
#include <surefoot/kit_sdl/window.hpp>
