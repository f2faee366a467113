#include "grid/grid.hpp"

#include <cmath>
#include <map>
#include <set>

#include "grid/rows.hpp"
#include "input/io.hpp"
#include "map/collision_rules.hpp"

namespace surefoot::loaders {
namespace {

bool among(std::uint32_t code, std::u32string_view characters) {
  return characters.find(static_cast<char32_t>(code)) != std::u32string_view::npos;
}

// A grid in which a larger share of the tile numbers is solid is probably a layer of floor tiles.
constexpr double max_solid_share = 0.9;

// What each character, number or name stands for.
class Legend {
 public:
  // Why a value stands for its tile.
  enum class Reason : std::uint8_t { by_default, named, not_named };

  struct Entry {
    Tile tile = tile::empty;
    Reason reason = Reason::by_default;
  };

  Legend(const GridCells& grid, const MapOptions& options)
      : grid_(grid), only_named_are_solid_(!options.solid.empty()) {
    for (const std::string& text : grid.names) {
      // As a tile's name, "top" says where the tile goes, not from which side it blocks.
      const bool is_position = matches_any("top up", key_of(text));
      meanings_.push_back(is_position ? CollisionType::none : meaning_of_value(text));
    }
    name("solid", options.solid, tile::solid);
    name("one-way", options.one_way, tile::one_way);
    name("passable", options.passable, tile::empty);
  }

  Entry entry_for(std::uint32_t value) {
    if (const auto named = named_.find(value); named != named_.end()) {
      return {named->second, Reason::named};
    }
    const Tile usual = default_tile(value);
    if (usual == tile::solid && only_named_are_solid_) return {tile::empty, Reason::not_named};
    if (usual == tile::solid && is_ambiguous(value) && ambiguous_.size() < max_listed) {
      ambiguous_.insert(value);
    }
    return {usual};
  }

  // The value as the file has it, in quotes unless it is a number.
  std::string text_of(std::uint32_t value) const {
    if (is_name(value)) return in_quotes(grid_.names[value - first_named_tile]);
    if (grid_.notation == Notation::numbers)
      return std::to_string(static_cast<std::int32_t>(value));
    std::string character;
    append_utf8(character, value);
    return in_quotes(character);
  }

  // Warns of values that were read as solid but may have been meant as floor.
  void warn(std::vector<std::string>& warnings) const {
    std::string list;
    for (const std::uint32_t value : ambiguous_) {
      if (grid_.notation != Notation::numbers) {
        append_utf8(list, value);
      } else if (is_name(value)) {
        list += (list.empty() ? "" : ", ") + text_of(value);
      } else {
        warnings.emplace_back(
            "as in Tiled's CSV export, -1 was taken as empty and 0 as a solid tile; name 0 with "
            "--solid or --passable to settle it");
      }
    }
    if (list.empty()) return;
    warnings.push_back(fmt::format(
        "the {} were taken as solid; name them with --solid or --passable to settle it",
        grid_.notation == Notation::numbers ? "tiles " + list : "characters " + in_quotes(list)));
  }

 private:
  static constexpr std::size_t max_listed = 50;

  bool is_name(std::uint32_t value) const { return value - first_named_tile < grid_.names.size(); }

  void name(std::string_view option, const std::vector<std::string>& names, Tile tile) {
    for (const std::string& text : names) {
      if (grid_.notation != Notation::numbers) {
        for (std::string_view rest = text; !rest.empty();) {
          named_[code_point(take_character(rest))] = tile;
        }
        continue;
      }
      const std::optional<double> number = parse_number(text);
      if (!number && !grid_.names.empty()) {
        name_tiles(option, text, tile);
        continue;
      }
      if (!number || *number != std::floor(*number) || std::abs(*number) >= 0x1p32) {
        fail("{}: this grid holds tile numbers, and {} is not one", option, in_quotes(text));
      }
      named_[static_cast<std::uint32_t>(static_cast<std::int64_t>(*number))] = tile;
    }
  }

  void name_tiles(std::string_view option, const std::string& text, Tile tile) {
    const std::string pattern = fold_case(text);
    bool matched = pattern.find('*') != std::string::npos;  // A wildcard may match nothing.
    for (std::uint32_t i = 0; i < grid_.names.size(); ++i) {
      if (!matches_wildcard(pattern, fold_case(grid_.names[i]))) continue;
      named_[first_named_tile + i] = tile;
      matched = true;
    }
    if (!matched) fail("{}: no tile is named {}", option, in_quotes(text));
  }

  Tile default_tile(std::uint32_t value) const {
    if (is_name(value)) {
      const CollisionType type = meanings_[value - first_named_tile];
      if (type == CollisionType::one_way) return tile::one_way;
      return type == CollisionType::passable ? tile::empty : tile::solid;
    }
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
    if (is_name(value)) return meanings_[value - first_named_tile] == CollisionType::none;
    if (grid_.notation == Notation::numbers) return value == 0;
    return grid_.notation == Notation::characters && !among(value, U"#1XW\u2588");
  }

  const GridCells& grid_;
  bool only_named_are_solid_;
  std::vector<CollisionType> meanings_;  // Of the tiles' names.
  std::map<std::uint32_t, Tile> named_;
  std::set<std::uint32_t> ambiguous_;
};

// Counts the cells by what became of them and why, for `Level2::rules`.
class Tally {
 public:
  void add(std::uint32_t value, Legend::Entry entry, std::uint64_t cells) {
    const MapEffect effect = entry.tile == tile::empty     ? MapEffect::left_out
                             : entry.tile == tile::one_way ? MapEffect::one_way
                                                           : MapEffect::blocks;
    Group& group = groups_[{effect, entry.reason}];
    group.cells += cells;
    if (group.values.size() <= max_listed) group.values.insert(value);
  }

  std::vector<MapRule> rules(const Legend& legend) const {
    constexpr const char* reasons[] = {"by default", "named in the options", "not named as solid"};
    std::vector<MapRule> rules;
    for (const auto& [key, group] : groups_) {
      std::string list;
      std::size_t listed = 0;
      for (const std::uint32_t value : group.values) {
        list += listed == 0 ? "" : ", ";
        list += ++listed > max_listed ? "..." : legend.text_of(value);
      }
      rules.push_back({key.first,
                       fmt::format("{}: {}", reasons[static_cast<int>(key.second)], list), 0,
                       group.cells});
    }
    return rules;
  }

 private:
  static constexpr std::size_t max_listed = 12;

  struct Group {
    std::uint64_t cells = 0;
    std::set<std::uint32_t> values;
  };

  std::map<std::pair<MapEffect, Legend::Reason>, Group> groups_;
};

}  // namespace

Level2 read_grid(std::string_view text, const MapOptions& options, RulesVersion version) {
  GridCells grid = looks_like_moving_ai(text) ? read_moving_ai(text) : read_rows(text, version);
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
  Tally tally;
  for (std::size_t begin = 0, end = 0; begin < tiles.size(); begin = end) {
    const std::uint32_t value = grid.values[begin];
    const Legend::Entry entry = legend.entry_for(value);
    while (end < tiles.size() && grid.values[end] == value) tiles[end++] = entry.tile;
    tally.add(value, entry, end - begin);
    level.solid_cells += entry.tile == tile::empty ? 0 : end - begin;
  }
  level.rules = tally.rules(legend);
  legend.warn(level.warnings);
  if (level.solid_cells == 0) {
    level.warnings.emplace_back("nothing is solid; name the cells that are with --solid");
  } else if (grid.notation == Notation::numbers && options.solid.empty() &&
             static_cast<double>(level.solid_cells) >
                 max_solid_share * static_cast<double>(tiles.size())) {
    level.warnings.emplace_back(
        "almost everything blocks; name the walls' tiles with --solid, or the floor's with "
        "--passable");
  }
  level.grid = value_or_fail(make_tile_grid({grid.columns, grid.rows, tiles, cell}));

  if (!grid.names.empty()) {
    Tileset& set = level.tilesets.emplace_back();
    set.first_tile = first_named_tile;
    set.tile_size = level.tile_size;
    for (std::uint32_t i = 0; i < grid.names.size(); ++i) set.tiles[i].name = grid.names[i];
  }
  MapLayer& layer = level.layers.emplace_back();
  layer.columns = grid.columns;
  layer.rows = grid.rows;
  layer.tiles = std::move(grid.values);
  return level;
}

}  // namespace surefoot::loaders
