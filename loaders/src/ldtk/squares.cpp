#include "ldtk/squares.hpp"

#include <cmath>
#include <numeric>

#include "map/math2.hpp"
#include "map/tile_grid_builder.hpp"

namespace surefoot::loaders::ldtk {
namespace {

// The grid's cells are not made finer than this share of the smallest square, to spare queries.
constexpr double finest_share = 0.25;

// The largest cell, in pixels, of which every square is a whole number. Whole cells leave no seams.
// If that cell is too fine, the smallest square is used, and shifted squares become custom tiles.
double choose_pitch(std::span<const SquareRun> runs, const Level2& map) {
  double smallest = map.tile_size.x;
  auto divisor = static_cast<std::int64_t>(smallest);
  for (const SquareRun& run : runs) {
    smallest = std::min(smallest, run.side);
    for (const double pixels : {run.side, run.corner.x, run.corner.y}) {
      divisor = std::gcd(divisor, static_cast<std::int64_t>(pixels));
    }
  }
  const Vec2 size = multiply(map.bounds.max - map.bounds.min, map.pixels_per_unit);
  const auto fits = [&](double pitch) {
    return (size.x / pitch + 2) * (size.y / pitch + 2) <= max_map_cells;
  };
  const auto common = static_cast<double>(divisor);
  if (common >= smallest * finest_share && fits(common)) return common;
  return fits(smallest) ? smallest : map.tile_size.x;
}

}  // namespace

Shape2 grid_of_squares(std::span<const SquareRun> runs, const Level2& map,
                       ShapeBuilder& shape_builder, std::vector<Shape2>& rest) {
  const double pitch = choose_pitch(runs, map);
  Level2 layout;
  layout.tile_size = {pitch, pitch};
  layout.pixels_per_unit = map.pixels_per_unit;
  layout.bounds = map.bounds;
  std::optional<TileGridBuilder> builder;
  try {
    builder.emplace(layout, shape_builder, rest);
  } catch (const InputError& error) {
    fail("{}; name one level to load", error.what());
  }

  std::map<std::pair<double, bool>, TileCollider> colliders;
  Budget cells{max_layer_cells, "cells that block"};
  for (const SquareRun& run : runs) {
    const double side = std::fmod(run.side, pitch) == 0 ? pitch : run.side;
    const auto [entry, is_new] = colliders.try_emplace({side, run.one_way});
    if (is_new) {
      const auto [a, b, c, d] = corners_of({{0, 0}, {side, side}});
      entry->second = builder->make_collider({{.outline = {a, b, c, d}, .one_way = run.one_way}});
    }
    const auto parts = static_cast<std::uint64_t>(run.side / side);
    // Only the top of a one-way square blocks.
    const std::uint64_t columns = parts * run.count, rows = run.one_way ? 1 : parts;
    cells.spend(columns * rows);
    for (std::uint64_t row = 0; row < rows; ++row) {
      for (std::uint64_t column = 0; column < columns; ++column) {
        const Vec2 step = {static_cast<double>(column), static_cast<double>(row)};
        builder->add(entry->second, run.corner + step * side);
      }
    }
  }
  return builder->finish();
}

}  // namespace surefoot::loaders::ldtk
