// The public calls: which tiles to build, and the order of the stages.
#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "links.hpp"
#include "voxels.hpp"

namespace surefoot {
namespace nav_builder {
namespace {

// The share of a build's time that goes into the floor, for reports of progress.
constexpr double floor_share = 0.6;
// Progress is reported after this many tiles, if there is an executor to keep busy.
constexpr std::size_t tiles_per_batch = 16;

constexpr Error cancelled = {ErrorCode::blocked, "the build was cancelled"};
constexpr Box3 everywhere = {{-max_coordinate, -max_coordinate, -max_coordinate},
                             {max_coordinate, max_coordinate, max_coordinate}};

Error check_box(const Box3& box) {
  for (int axis = 0; axis < 3; ++axis) {
    if (!(box.min[axis] >= -max_coordinate && box.min[axis] <= box.max[axis] &&
          box.max[axis] <= max_coordinate)) {
      return {ErrorCode::invalid_argument,
              "a box must be finite and within 1e12, with its min at most its max"};
    }
  }
  return {};
}

Box3 common_part(const Box3& a, const Box3& b) {
  return {{std::max(a.min.x, b.min.x), 0, std::max(a.min.z, b.min.z)},
          {std::min(a.max.x, b.max.x), 0, std::min(a.max.z, b.max.z)}};
}

bool overlap_from_above(const Box3& a, const Box3& b) {
  const Box3 common = common_part(a, b);
  return common.min.x <= common.max.x && common.min.z <= common.max.z;
}

// Adds the tiles that reach into both boxes.
Error add_tiles(const Site& site, const Box3& a, const Box3& b, std::uint32_t max_tiles,
                std::set<TileKey>& keys) {
  if (!overlap_from_above(a, b)) return {};
  const Box3 box = common_part(a, b);
  const auto tile_at = [&](double v) { return std::floor(v / (site.cell * nav_tile_cells)); };
  const double x0 = tile_at(box.min.x), x1 = tile_at(box.max.x);
  const double z0 = tile_at(box.min.z), z1 = tile_at(box.max.z);
  const Error too_many = {ErrorCode::too_large,
                          "the level has too many tiles for a navigation mesh: check that it is in "
                          "the character's units, or set a region or a higher max_tiles"};
  const double limit = std::min(max_tiles, max_nav_tiles);
  if ((x1 - x0 + 1) * (z1 - z0 + 1) > limit) return too_many;
  if (std::max({-x0, x1, -z0, z1}) > max_nav_tile_index) {
    return {ErrorCode::too_large, "the level is too far from the origin for a navigation mesh"};
  }
  for (auto z = static_cast<std::int32_t>(z0); z <= z1; ++z) {
    for (auto x = static_cast<std::int32_t>(x0); x <= x1; ++x) keys.insert({z, x});
  }
  return static_cast<double>(keys.size()) > limit ? too_many : Error{};
}

// Runs `work` for each index, while progress goes from `from` to `to`. False if it is cancelled.
bool run_stage(const NavBuildOptions& options, std::size_t count, double from, double to,
               const std::function<void(std::size_t)>& work) {
  const std::size_t batch = !options.executor ? 1 : options.progress ? tiles_per_batch : count;
  for (std::size_t first = 0; first < count; first += batch) {
    const std::size_t size = std::min(batch, count - first);
    if (options.executor) {
      options.executor(size, [&](std::size_t i) { work(first + i); });
    } else {
      work(first);
    }
    const double done = static_cast<double>(first + size) / static_cast<double>(count);
    if (options.progress && !options.progress(from + (to - from) * done)) return false;
  }
  return true;
}

// Builds the floor of `keys`, and the links of every tile that reaches into `relinked`.
Status build_part(NavMesh& mesh, const Site& site, const std::set<TileKey>& keys,
                  const Box3& relinked, const NavBuildOptions& options) {
  std::vector<BuiltTile> built;
  built.reserve(keys.size());
  for (const TileKey key : keys) built.push_back({key});
  if (!run_stage(options, built.size(), 0, floor_share,
                 [&](std::size_t i) { built[i] = build_tile(site, built[i].key); })) {
    return cancelled;
  }
  std::vector<NavTile> tiles;
  for (const BuiltTile& tile : built) {
    if (tile.error) return tile.error;
    tiles.push_back(tile.view());
  }
  const Box3 seen =
      column_around(relinked, site.cell * nav_tile_cells + link_influence(site.settings));
  for (NavTile tile : mesh.tiles()) {
    const TileKey key = {tile.z, tile.x};
    tile.links = {};
    if (!keys.contains(key) && overlap_from_above(site.bounds_of(key), seen)) tiles.push_back(tile);
  }
  const Result<NavMesh> floor = make_nav_mesh(site.settings, tiles);
  if (!floor) return floor.error();

  std::erase_if(tiles, [&](const NavTile& tile) {
    return !overlap_from_above(site.bounds_of({tile.z, tile.x}), relinked);
  });
  std::vector<std::vector<NavLink>> links(tiles.size());
  if (!run_stage(options, tiles.size(), floor_share, 1, [&](std::size_t i) {
        links[i] = find_links(site, *floor, {tiles[i].z, tiles[i].x});
        tiles[i].links = links[i];
      })) {
    return cancelled;
  }
  return mesh.replace_tiles(tiles);
}

}  // namespace
}  // namespace nav_builder

Result<NavMesh> build_nav_mesh(const World3& world, const NavSettings& settings,
                               const NavBuildOptions& options) {
  using namespace nav_builder;
  Result<NavMesh> mesh = make_nav_mesh(settings, {});
  if (!mesh) return mesh;
  const Box3 region = options.region.value_or(everywhere);
  if (const Error error = check_box(region)) return error;
  // A copy of the mesh keeps the list of materials alive.
  const NavMesh empty = *mesh;
  const Site site(world, empty.settings(), everywhere);
  std::set<TileKey> keys;
  for (const Box3& bounds : site.body_bounds) {
    if (const Error error = add_tiles(site, bounds, region, options.max_tiles, keys)) return error;
  }
  if (const Status status = build_part(*mesh, site, keys, everywhere, options); !status) {
    return status.error();
  }
  return mesh;
}

Status rebuild_nav_mesh(NavMesh& mesh, const World3& world, const Box3& changed,
                        const NavBuildOptions& options) {
  using namespace nav_builder;
  const Box3 region = options.region.value_or(everywhere);
  for (const Box3& box : {changed, region}) {
    if (const Error error = check_box(box)) return error;
  }
  const NavSettings settings = mesh.settings();
  const double cell = settings.character.radius / nav_cells_per_radius;
  const double influence = link_influence(settings), tile_side = cell * nav_tile_cells;
  const Site site(world, settings, column_around(changed, 3 * (tile_side + influence)));
  std::set<TileKey> keys;
  const Box3 touched = column_around(changed, border_cells * cell);
  if (const Error error = add_tiles(site, touched, region, options.max_tiles, keys)) return error;
  if (keys.empty()) return {};
  // A change may move every polygon of its tile.
  const Box3 rebuilt = {site.bounds_of(*keys.begin()).min, site.bounds_of(*keys.rbegin()).max};
  return build_part(mesh, site, keys, column_around(rebuilt, influence), options);
}

}  // namespace surefoot
