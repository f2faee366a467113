// The parts of the program that makes the game's art and maps.
#pragma once

#include <filesystem>

#include "zombeesh/art/canvas.hpp"
#include "zombeesh/art/sheet.hpp"
#include "zombeesh/art/tiles.hpp"

namespace zombeesh {

/// Each writes its files to a folder.
void write_sprites(const std::filesystem::path& folder);
void write_tilesets(const std::filesystem::path& folder);
void write_maps(const std::filesystem::path& folder);

/// The parts of the sprite sheet.
void paint_figures(Canvas& canvas);
void paint_buildings(Canvas& canvas);

inline void begin_sprite(Canvas& canvas, Art art) {
  canvas.frame(art.column * sheet_unit, art.row * sheet_unit, art.side * sheet_unit);
}

inline constexpr int ground_tiles =
    first_patch_tile + static_cast<int>(patch_names.size()) * patch_tiles;
inline constexpr int ground_rows = (ground_tiles + tile_columns - 1) / tile_columns;

/// The second tileset, of things twice a cell's size: trees, and then boulders.
inline constexpr int first_prop = 1 + ground_rows * tile_columns, tree_props = 14,
                     boulder_props = 2;

}  // namespace zombeesh
