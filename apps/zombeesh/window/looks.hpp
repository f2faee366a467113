// The colours of the screen, and the sprite for each kind of thing.
#pragma once

#include <optional>

#include <surefoot/kit_sdl/texture.hpp>

#include "zombeesh/art/sheet.hpp"
#include "zombeesh/rules/orders.hpp"

namespace zombeesh {

using surefoot::kit::Color;

namespace color {
inline constexpr Color night = Color::hex(0x0d1014), panel = Color::hex(0x1a1f26);
inline constexpr Color button = Color::hex(0x2b333e), edge = Color::hex(0x46515f);
inline constexpr Color text = Color::hex(0xe8ecf0), faint = Color::hex(0x9aa6b4);
inline constexpr Color good = Color::hex(0x62e070), bad = Color::hex(0xff5a4a);
inline constexpr Color gold = Color::hex(0xf4c84a), ours = Color::hex(0x6cb4ff);

inline constexpr Color of_health(double fraction) {
  return fraction > 0.6 ? good : fraction > 0.3 ? gold : bad;
}
}  // namespace color

constexpr Color color_of(OrderKind kind) {
  return std::array{color::good, color::bad, color::gold, color::ours}[static_cast<int>(kind)];
}

struct BuildingLook {
  Art body;
  std::optional<Art> turret = {};
};

constexpr BuildingLook look_of(BuildingKind kind) {
  constexpr BuildingLook looks[] = {{art::base},
                                    {art::fence},
                                    {art::wall},
                                    {art::gate},
                                    {art::tower, art::tower_gun},
                                    {art::mortar, art::mortar_tube},
                                    {art::barracks},
                                    {art::workshop},
                                    {art::barrel}};
  static_assert(std::size(looks) == building_specs.size());
  return looks[static_cast<int>(kind)];
}

constexpr Art look_of(SoldierKind kind) {
  return kind == SoldierKind::rifleman ? art::rifleman : art::grenadier;
}

constexpr Art look_of(ZombieKind kind) {
  return std::array{art::walker, art::runner, art::brute}[static_cast<int>(kind)];
}

}  // namespace zombeesh
