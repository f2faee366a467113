#include "grid/grid.hpp"

#include <cmath>
#include <map>
#include <set>

#include "grid/rows.hpp"
#include "input/io.hpp"

namespace surefoot::loaders {
namespace {

bool among(std::uint32_t code, std::u32string_view characters) {
  return characters.find(static_cast<char32_t>(code)) != std::u32string_view::npos;
}

// What each character or number stands for.
class Legend {
 public:
  Legend(const GridCells& grid, const MapOptions& options)
      : grid_(grid), only_named_are_solid_(!options.solid.empty()) {
    name("solid", options.solid, tile::solid);
    name("one-way", options.one_way, tile::one_way);
    name("passable", options.passable, tile::empty);
  }

  Tile tile_for(std::uint32_t value) {
    if (const auto named = named_.find(value); named != named_.end()) return named->second;
    const Tile usual = default_tile(value);
    if (usual == tile::solid && only_named_are_solid_) return tile::empty;
    if (usual == tile::solid && is_ambiguous(value)) ambiguous_.insert(value);
    return usual;
  }

  // Warns of values that were read as solid but may have been meant as floor.
  void warn(std::vector<std::string>& warnings) const {
    if (ambiguous_.empty()) return;
    if (grid_.notation == Notation::numbers) {
      warnings.emplace_back(
          "as in Tiled's CSV export, -1 was taken as empty and 0 as a solid tile; name 0 as "
          "solid or passable to settle it");
      return;
    }
    std::string list;
    for (const std::uint32_t code : ambiguous_) {
      if (list.size() < max_list_bytes) append_utf8(list, code);
    }
    warnings.push_back(fmt::format(
        "the characters {} were taken as solid; name them as solid or passable to settle it",
        in_quotes(list)));
  }

 private:
  static constexpr std::size_t max_list_bytes = 100;

  void name(std::string_view option, const std::vector<std::string>& names, Tile tile) {
    for (const std::string& text : names) {
      if (grid_.notation != Notation::numbers) {
        for (std::string_view rest = text; !rest.empty();) {
          named_[code_point(take_character(rest))] = tile;
        }
        continue;
      }
      const std::optional<double> number = parse_number(text);
      if (!number || *number != std::floor(*number) || std::abs(*number) >= 0x1p32) {
        fail("{}: this grid holds tile numbers, and {} is not one", option, in_quotes(text));
      }
      named_[static_cast<std::uint32_t>(static_cast<std::int64_t>(*number))] = tile;
    }
  }

  Tile default_tile(std::uint32_t value) const {
    if (grid_.notation == Notation::numbers) {
      return value == (grid_.minus_one_is_empty ? ~0U : 0) ? tile::empty : tile::solid;
    }
    if (among(value, U".GS")) return tile::empty;
    if (grid_.notation == Notation::moving_ai) return tile::solid;
    if (among(value, U" 0\u00a0\u00b7")) return tile::empty;
    if (value == '-') return tile::one_way;
    if (value == '/') return tile::slope_up;
    return value == '\\' ? tile::slope_down : tile::solid;
  }

  bool is_ambiguous(std::uint32_t value) const {
    if (grid_.notation == Notation::numbers) return value == 0;
    return grid_.notation == Notation::characters && !among(value, U"#1XW\u2588");
  }

  const GridCells& grid_;
  bool only_named_are_solid_;
  std::map<std::uint32_t, Tile> named_;
  std::set<std::uint32_t> ambiguous_;
};

}  // namespace

Level2 read_grid(std::string_view text, const MapOptions& options) {
  GridCells grid = looks_like_moving_ai(text) ? read_moving_ai(text) : read_rows(text);
  Level2 level;
  level.width = grid.columns;
  level.height = grid.rows;
  level.tile_size = options.grid_tile_size;
  const bool in_tiles = options.units == MapUnits::tiles;
  level.pixels_per_unit = in_tiles ? level.tile_size : Vec2{1, 1};
  const Vec2 cell = in_tiles ? Vec2{1, 1} : level.tile_size;
  level.bounds = {{0, 0}, {cell.x * grid.columns, cell.y * grid.rows}};
  level.warnings = std::move(grid.warnings);

  Legend legend(grid, options);
  std::vector<Tile> tiles(grid.values.size());
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const bool as_before = i > 0 && grid.values[i] == grid.values[i - 1];
    tiles[i] = as_before ? tiles[i - 1] : legend.tile_for(grid.values[i]);
    level.solid_cells += tiles[i] == tile::empty ? 0 : 1;
  }
  legend.warn(level.warnings);
  if (level.solid_cells == 0) level.warnings.emplace_back("nothing is solid");
  level.grid = value_or_fail(make_tile_grid({grid.columns, grid.rows, tiles, cell}));

  MapLayer& layer = level.layers.emplace_back();
  layer.columns = grid.columns;
  layer.rows = grid.rows;
  layer.tiles = std::move(grid.values);
  return level;
}

}  // namespace surefoot::loaders
