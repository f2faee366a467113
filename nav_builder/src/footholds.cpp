// A ledge along a wall may be too narrow to leave the character any room over it, and still carry
// it with its middle over the drop. No voxel is there, so those places get spans of their own.
#include <algorithm>
#include <cmath>
#include <set>

#include "trials.hpp"
#include "voxels.hpp"

namespace surefoot::nav_builder {
namespace {

// In cells from the ledge. A round foot slips off an edge from about here.
constexpr int foothold_reach = 2;
// Fewer cells in a row are a corner or a knob, and would only add polygons.
constexpr std::size_t min_foothold_cells = 12;

// A cell, and a height in layers.
struct Voxel {
  int x = 0, z = 0, top = 0;

  auto operator<=>(const Voxel&) const = default;
};

class FootholdFinder {
 public:
  FootholdFinder(const Site& site, const Soup& soup, Voxels& voxels, const rcHeightfield& solid)
      : site_(site),
        soup_(soup),
        def_(site.settings.character),
        voxels_(voxels),
        solid_(solid),
        step_(static_cast<int>(def_.step / voxels.layer) + 1),
        height_(static_cast<int>(def_.height / voxels.layer)) {}

  // Notes the cells beside a span that have room, if it is at an edge and has none.
  void look_beside(Voxel span) {
    if (!has_neighbour(span, [&](Voxel next) { return is_open(next); }) || has_room(span)) return;
    for (int dz = -foothold_reach; dz <= foothold_reach; ++dz) {
      for (int dx = -foothold_reach; dx <= foothold_reach; ++dx) {
        const Voxel cell = {span.x + dx, span.z + dz, span.top};
        if (is_open(cell) && find(cell) == candidates_.end() && has_room(cell)) {
          candidates_.insert(cell);
        }
      }
    }
  }

  void try_candidates() {
    while (!candidates_.empty()) {
      const std::vector<Voxel> row = take_row();
      if (row.size() < min_foothold_cells) continue;
      std::multimap<int, Touch3> found;
      for (const Voxel cell : row) {
        if (const auto ground = ground_at(cell))
          found.insert({cell.x + cell.z * grid_cells, *ground});
      }
      if (found.size() >= min_foothold_cells) voxels_.footholds.merge(found);
    }
  }

 private:
  template <class Test>
  static bool has_neighbour(Voxel cell, const Test& test) {
    for (int direction = 0; direction < 4; ++direction) {
      if (test({cell.x + rcGetDirOffsetX(direction), cell.z + rcGetDirOffsetY(direction),
                cell.top})) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] Vec3 middle(Voxel cell) const {
    return voxels_.origin +
           Vec3{(cell.x + 0.5) * site_.cell, cell.top * voxels_.layer, (cell.z + 0.5) * site_.cell};
  }

  // Whether a cell has neither floor within a step of its height, nor a wall above that.
  [[nodiscard]] bool is_open(Voxel cell) const {
    for (const rcSpan* span = solid_.spans[cell.x + cell.z * grid_cells]; span != nullptr;
         span = span->next) {
      const int lowest = span->area != RC_NULL_AREA ? cell.top - step_ : cell.top + 1;
      if (static_cast<int>(span->smax) >= lowest &&
          static_cast<int>(span->smin) < cell.top + height_) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool has_room(Voxel cell) const {
    const Vec3 feet = middle(cell);
    return !soup_.reaches_into(flat(feet), def_.radius, feet.y + def_.step, feet.y + def_.height,
                               def_.shape == CharacterShape3::box);
  }

  // The candidate within a step of a cell's height.
  [[nodiscard]] std::set<Voxel>::const_iterator find(Voxel cell) const {
    const auto found = candidates_.lower_bound({cell.x, cell.z, cell.top - step_});
    const bool is_near =
        found != candidates_.end() && *found <= Voxel{cell.x, cell.z, cell.top + step_};
    return is_near ? found : candidates_.end();
  }

  // Takes out the first candidate, and all that are joined to it.
  std::vector<Voxel> take_row() {
    std::vector<Voxel> row = {candidates_.extract(candidates_.begin()).value()};
    for (std::size_t i = 0; i < row.size(); ++i) {
      for (int around = 0; around < 9; ++around) {
        const auto next = find({row[i].x + around % 3 - 1, row[i].z + around / 3 - 1, row[i].top});
        if (next != candidates_.end()) row.push_back(candidates_.extract(next).value());
      }
    }
    return row;
  }

  // What carries the character all over a cell. Only the cells next to the wall count, since a
  // second row would have a ragged edge.
  [[nodiscard]] std::optional<Touch3> ground_at(Voxel cell) const {
    if (!has_neighbour(cell, [&](Voxel next) { return !has_room(next); })) return std::nullopt;
    const Vec3 feet = middle(cell);
    const std::optional<CharacterState3> state = stand_at(site_, feet);
    if (!state) return std::nullopt;
    const Vec2 away = normalized(flat(feet - state->ground.point));
    if (!stand_at(site_, feet + at_height(away * (site_.cell / 2), 0))) return std::nullopt;
    return state->ground;
  }

  const Site& site_;
  const Soup& soup_;
  const CharacterDef3& def_;
  Voxels& voxels_;
  const rcHeightfield& solid_;
  int step_, height_;  // In layers.
  std::set<Voxel> candidates_;
};

}  // namespace

bool add_footholds(const Site& site, const Soup& soup, Voxels& voxels, rcHeightfield& solid) {
  FootholdFinder finder(site, soup, voxels, solid);
  for (int z = foothold_reach; z < grid_cells - foothold_reach; ++z) {
    for (int x = foothold_reach; x < grid_cells - foothold_reach; ++x) {
      for (const rcSpan* span = solid.spans[x + z * grid_cells]; span != nullptr;
           span = span->next) {
        if (span->area != RC_NULL_AREA) finder.look_beside({x, z, static_cast<int>(span->smax)});
      }
    }
  }
  finder.try_candidates();
  for (const auto& [cell, ground] : voxels.footholds) {
    const double layers = std::ceil((ground.point.y - voxels.origin.y) / voxels.layer);
    const auto top = static_cast<unsigned short>(std::clamp(layers, 1.0, 1.0 * RC_SPAN_MAX_HEIGHT));
    if (!rcAddSpan(&voxels.context, solid, cell % grid_cells, cell / grid_cells, top - 1, top,
                   RC_WALKABLE_AREA, RC_SPAN_MAX_HEIGHT)) {
      return false;
    }
  }
  return true;
}

}  // namespace surefoot::nav_builder
