// The random maps and squads of the traffic soak. Lengths are in tiles.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <surefoot/math.hpp>
#include <surefoot/tile_grid.hpp>

namespace surefoot::app::traffic {

enum class Kind : std::uint8_t { open, corridor, crossroads, rooms, rocks, hairpin, cup };
inline constexpr std::array<std::string_view, 7> kind_names = {
    "open", "corridor", "crossroads", "rooms", "rocks", "hairpin", "cup"};

struct Walker {
  Vec2 start;
  double radius, speed;
};

/// Units with one goal.
struct Squad {
  Vec2 goal;
  /// Its largest radius. A way to the goal is open for that.
  double radius;
  std::vector<Walker> walkers;
};

struct Layout {
  Kind kind = Kind::open;
  int columns = 0, rows = 0;
  std::vector<Tile> tiles;
  std::vector<Squad> squads;
  /// Units that hold their positions.
  std::vector<Walker> holders;
  double ticks_per_second = 0;

  /// The distance from a point to the nearest solid tile, up to 2.
  [[nodiscard]] double clearance(Vec2 point) const;
};

/// The kinds take turns.
Kind kind_of(std::uint64_t seed);
Layout make_layout(std::uint64_t seed);

}  // namespace surefoot::app::traffic
