#include "map/doubts.hpp"

#include <cmath>
#include <utility>

#include <surefoot/log.hpp>

#include "input/io.hpp"
#include "map/math2.hpp"

namespace surefoot::loaders {
namespace {

// Layers' names, as keys. The ground blocks in a side view, but not when it is seen from above.
constexpr std::string_view wall_names =
    "*platform* *wall* *collision* *collider* *solid* *obstacle* *block* *ledge*";
constexpr std::string_view ground_names = "ground* terrain* floor*";
constexpr std::string_view scenery_names = "*back* bg* *bg *deco* *shadow* *paper* nocol* non*";
constexpr std::string_view pickup_names = "*coin* *pickup* *collect* gem gems *ladder*";

// Ground that fills more of the map than this is taken to be seen from above.
constexpr double max_side_view_fill = 0.6;
// A layer with a wall's name is doubted if less of it blocks, by any layer's shapes. The lower
// limit is for a layer that the map has said something about.
constexpr double min_blocked_wall = 0.5, min_blocked_known_wall = 0.1;
// The same for all that is drawn, without and with a layer that is marked solid.
constexpr double min_blocked_map = 0.05, min_blocked_marked_map = 0.01;
constexpr double max_blocked_map = 0.9;

constexpr std::size_t max_listed_layers = 50, max_suggested_layers = 8;
constexpr std::uint64_t max_samples = 2000;

using Names = std::vector<std::string>;

void suggest(Names& names, const MapLayer& layer) {
  if (names.size() < max_suggested_layers && !key_of(layer.name).empty()) {
    names.push_back(layer.name);
  }
}

// Picks at most `max_samples` of `count` things. Stepping by the golden ratio, unlike a fixed
// stride, cannot land in the same column of every row.
std::vector<std::uint64_t> sample_indices(std::uint64_t count) {
  constexpr double golden_ratio = 0.6180339887498949;
  std::vector<std::uint64_t> indices(std::min(count, max_samples));
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const double share = std::fmod(static_cast<double>(i) * golden_ratio, 1);
    indices[i] =
        count <= max_samples ? i : static_cast<std::uint64_t>(share * static_cast<double>(count));
  }
  std::sort(indices.begin(), indices.end());
  return indices;
}

bool has_area(const MapObject& object) {
  return object.kind != ObjectKind::point && object.kind != ObjectKind::text;
}

class Doubts {
 public:
  Doubts(Level2& level, std::span<const LayerResult> results, const CollisionRules& rules)
      : level_(level), results_(results), rules_(rules) {
    for (std::size_t i = 0; i < results.size(); ++i) {
      counts_.push_back(count_tiles_and_shapes(level.layers[i]));
      has_solid_layer_ |= results[i].mark.type == CollisionType::solid && results[i].blocking > 0;
      if (results[i].is_overruled) overruled_names_.emplace_back(results[i].mark.name);
    }
    level.add_to(world_);
  }

  void warn_of_nothing_solid() {
    const Names likely = open_walls();
    warn("nothing is solid; name the layers, classes or properties that are, as in {}; {}",
         likely.empty() ? "--solid NAME" : solid_options(likely), layer_list(level_));
  }

  void warn_of_layers() {
    if (const Names likely = open_walls(); !likely.empty()) {
      warn("little or nothing blocks in {}; if it should, give {}", quoted_list(likely),
           solid_options(likely));
    } else {
      warn_of_almost_nothing();
    }
    warn_of_almost_everything();
    Names pickups;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (results_[i].blocking > 0 && results_[i].mark.type == CollisionType::none &&
          matches_any(pickup_names, key_of(level_.layers[i].name))) {
        suggest(pickups, level_.layers[i]);
      }
    }
    if (pickups.empty()) return;
    warn("tiles or objects block in {}; if they should not, give {}", quoted_list(pickups),
         rules_.options_for(CollisionType::passable, pickups));
  }

 private:
  template <class... Args>
  void warn(fmt::format_string<Args...> format, Args&&... args) {
    level_.warnings.push_back(fmt::format(format, std::forward<Args>(args)...));
  }

  std::string solid_options(const Names& names) const {
    return rules_.options_for(CollisionType::solid, names, overruled_names_);
  }

  Vec2 cell_size() const { return divide(level_.tile_size, level_.pixels_per_unit); }

  // Whether a layer holds anything that could be made solid, and stays in place on the screen.
  bool is_candidate(std::size_t index) const {
    return counts_[index] > 0 && results_[index].mark.type == CollisionType::none &&
           level_.layers[index].parallax == Vec2{1, 1};
  }

  // The share of a layer's tiles and objects that have something solid at their place.
  double blocked_share(std::size_t index) const {
    const MapLayer& layer = level_.layers[index];
    const std::vector<std::uint64_t> samples = sample_indices(counts_[index]);
    const Vec2 reach = cell_size() * 0.49;  // The neighbouring cells do not count.
    std::uint64_t seen = 0, tried = 0, blocked = 0;
    const auto visit = [&](const auto& place) {
      for (; tried < samples.size() && samples[tried] == seen; ++tried) {
        blocked += world_.overlap_any(Box2{place() - reach, place() + reach}) ? 1 : 0;
      }
      ++seen;
    };
    for (std::size_t i = 0; i < layer.tiles.size(); ++i) {
      if ((layer.tiles[i] & tile_id_mask) == 0) continue;
      visit([&] {
        return layer.offset +
               level_.cell_center(
                   {layer.first.column + static_cast<std::int32_t>(i % layer.columns),
                    layer.first.row + static_cast<std::int32_t>(i / layer.columns)});
      });
    }
    for (const MapObject& object : layer.objects) {
      if (has_area(object)) visit([&] { return object.center; });
    }
    return static_cast<double>(blocked) / static_cast<double>(samples.size());
  }

  // The layers whose names suggest that they block, but which mostly do not.
  Names open_walls() const {
    const Vec2 cells = divide(level_.bounds.max - level_.bounds.min, cell_size());
    Names names;
    for (std::size_t i = 0, tried = 0; i < results_.size() && tried < max_listed_layers; ++i) {
      const std::string key = key_of(level_.layers[i].name);
      const bool is_side_view_ground =
          !has_solid_layer_ && level_.orientation == Orientation::orthogonal &&
          matches_any(ground_names, key) &&
          static_cast<double>(counts_[i]) < max_side_view_fill * cells.x * cells.y;
      const LayerResult& result = results_[i];
      if (!(result.is_overruled ? counts_[i] > 0 : is_candidate(i))) continue;
      if (matches_any(scenery_names, key)) continue;
      if (!is_side_view_ground && !matches_any(wall_names, key)) continue;
      ++tried;
      const double least =
          result.is_overruled || result.blocking > 0 ? min_blocked_known_wall : min_blocked_wall;
      if (static_cast<double>(result.blocking) < least * static_cast<double>(counts_[i]) &&
          blocked_share(i) < least) {
        suggest(names, level_.layers[i]);
      }
    }
    return names;
  }

  void warn_of_almost_nothing() {
    const double least = has_solid_layer_ ? min_blocked_marked_map : min_blocked_map;
    Names open;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (is_candidate(i)) suggest(open, level_.layers[i]);
    }
    // The fullest layer stands for the map, so that layers on top of each other count once.
    const auto fullest = std::max_element(counts_.begin(), counts_.end());
    const std::uint64_t solid = level_.solid_cells + level_.solid_objects;
    if (open.empty() || static_cast<double>(solid) >= least * static_cast<double>(*fullest) ||
        blocked_share(fullest - counts_.begin()) >= least) {
      return;
    }
    warn("almost nothing blocks; if one of {} should, give {}", quoted_list(open),
         solid_options({"NAME"}));
  }

  void warn_of_almost_everything() {
    const Vec2 span = divide(level_.bounds.max - level_.bounds.min, cell_size());
    const auto columns = level_.infinite ? static_cast<std::uint64_t>(span.x) : level_.width;
    const auto rows = level_.infinite ? static_cast<std::uint64_t>(span.y) : level_.height;
    const std::vector<std::uint64_t> samples = sample_indices(columns * rows);
    const auto blocked = std::count_if(samples.begin(), samples.end(), [&](std::uint64_t index) {
      const Cell cell = {static_cast<std::int32_t>(index % columns),
                         static_cast<std::int32_t>(index / columns)};
      const Vec2 center =
          level_.infinite
              ? level_.bounds.min + multiply(Vec2{cell.column + 0.5, cell.row + 0.5}, cell_size())
              : level_.cell_center(cell);
      return static_cast<bool>(world_.overlap_any(Circle{center, 0}));
    });
    if (static_cast<double>(blocked) <= max_blocked_map * static_cast<double>(samples.size()))
      return;
    Names blocking;
    std::size_t most = 0;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (results_[i].blocking > 0) suggest(blocking, level_.layers[i]);
      if (results_[i].blocking > results_[most].blocking) most = i;
    }
    warn("almost everything blocks, by {}; if that is wrong, give {}",
         blocking.empty() ? "layers without names" : quoted_list(blocking),
         rules_.options_for(CollisionType::passable, {&level_.layers[most].name, 1}));
  }

  Level2& level_;
  std::span<const LayerResult> results_;
  const CollisionRules& rules_;
  std::vector<std::uint64_t> counts_;  // By `count_tiles_and_shapes`, for each layer.
  bool has_solid_layer_ = false;
  Names overruled_names_;
  World2 world_;
};

}  // namespace

void warn_of_doubts(Level2& level, std::span<const LayerResult> results, const MapOptions& options,
                    const CollisionRules& rules) {
  const MutedLog muted;  // A sample may lie beyond the coordinates that a world accepts.
  if (level.solid_cells + level.solid_objects == 0) {
    Doubts(level, results, rules).warn_of_nothing_solid();
  } else if (options.solid.empty()) {  // A user who names what is solid has settled the doubts.
    Doubts(level, results, rules).warn_of_layers();
  }
}

std::uint64_t count_tiles_and_shapes(const MapLayer& layer) {
  const auto is_tile = [](TileId tile) { return (tile & tile_id_mask) != 0; };
  return std::count_if(layer.tiles.begin(), layer.tiles.end(), is_tile) +
         std::count_if(layer.objects.begin(), layer.objects.end(), has_area);
}

std::string layer_list(const Level2& level) {
  Names names;
  for (const MapLayer& layer : level.layers) names.push_back(layer.name);
  return names.empty() ? "there are no layers"
                       : "the layers are " + quoted_list(names, max_listed_layers);
}

}  // namespace surefoot::loaders
