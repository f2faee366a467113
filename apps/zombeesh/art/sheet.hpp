// Where each sprite is in sprites.png. The generator paints by this table, and the game draws by
// it.
#pragma once

namespace zombeesh {

/// A square of the sheet, in units of `sheet_unit` pixels. Sprites that rotate face +X.
struct Art {
  int column, row, side = 1;

  /// The frames of an animation lie side by side.
  [[nodiscard]] constexpr Art frame(int number) const {
    return {column + number * side, row, side};
  }
};

inline constexpr int sheet_unit = 64, sheet_columns = 16, sheet_rows = 8;

/// A unit's sprite is this many of its radii across, which leaves room for arms and guns.
inline constexpr double figure_radii = 3.6;

namespace art {
inline constexpr int zombie_frames = 4, soldier_frames = 2, splat_frames = 3;

inline constexpr Art walker{0, 0}, runner{4, 0}, brute{8, 0}, rifleman{12, 0}, grenadier{14, 0};

inline constexpr Art fence{0, 1}, fence_rail{1, 1}, wall{2, 1}, gate{3, 1}, open_gate{4, 1};
inline constexpr Art barrel{5, 1}, crate{6, 1}, shell{7, 1}, flag{8, 1}, rubble{9, 1};
inline constexpr Art corpse{10, 1}, scrap{11, 1}, upgrade{12, 1}, demolish{13, 1}, skull{14, 1};

// These are white, to be tinted.
inline constexpr Art glow{0, 2}, ring{1, 2}, flash{2, 2}, smoke{3, 2}, splat{4, 2};
inline constexpr Art tracer{7, 2}, arrow{8, 2}, box_shadow{9, 2}, disc{10, 2};

inline constexpr Art tower{0, 3, 2}, tower_gun{2, 3, 2}, mortar{4, 3, 2}, mortar_tube{6, 3, 2};
inline constexpr Art barracks{0, 5, 3}, workshop{3, 5, 3}, lair{6, 5, 3}, base{12, 4, 4};
}  // namespace art

}  // namespace zombeesh
