// Fits a tile's spans to the real character. Recast would erode them by whole cells from walls that
// are already a cell too thick, which closes narrow doors, and from ledges too, which loses narrow
// ones.
#include <algorithm>
#include <cmath>

#include "voxels.hpp"

namespace surefoot::nav_builder {
namespace {

// A span and its cell. It is false if there is none.
struct Span {
  int x = 0, z = 0, index = -1;

  explicit operator bool() const { return index >= 0; }
};

class Fitter {
 public:
  Fitter(const Site& site, const Soup& soup, Voxels& voxels)
      : site_(site),
        soup_(soup),
        def_(site.settings.character),
        voxels_(voxels),
        field_(voxels.spans),
        rise_(rise_per_cell(site)),
        min_cosine_(forward(def_.slope).z - 1e-6),
        floors_(field_.spanCount) {
    all_.reserve(field_.spanCount);
    for (int z = 0; z < grid_cells; ++z) {
      for (int x = 0; x < grid_cells; ++x) {
        const rcCompactCell& cell = field_.cells[x + z * grid_cells];
        for (int i = 0; i < static_cast<int>(cell.count); ++i) {
          all_.push_back({x, z, static_cast<int>(cell.index) + i});
        }
      }
    }
  }

  void fit() {
    std::vector<Span> steep, overhanging;
    for (const Span span : all_) {
      const Ground ground = find_ground(span);
      if (ground != Ground::walkable)
        (ground == Ground::steep ? steep : overhanging).push_back(span);
    }
    for (const Span span : all_) cut_high_steps(span);
    // A bevel within the floor is walked over. At the floor's edge it is the foot of a slope.
    for (int pass = 0; pass < nav_cells_per_radius; ++pass) {
      remove_if(steep, [&](Span span) { return is_at_edge(span); });
    }
    // A rail may be too thin for any cell's middle, and still carry the character.
    trim(overhanging);
    const std::vector<Span> near = near_edges();
    std::vector<Span> spare;
    for (const Span span : near) {
      if (is_at_edge(span) || !has_room(span, site_.cell / 2)) spare.push_back(span);
    }
    remove_if(near, [&](Span span) { return !has_room(span, 0); });
    // Recast's outlines stray by about a cell. So the mesh loses its last cells at a ledge, and
    // at a wall those whose outer side has no room.
    trim(spare);
  }

 private:
  enum class Ground : std::uint8_t { walkable, steep, missing };

  [[nodiscard]] bool is_kept(Span span) const { return field_.areas[span.index] != RC_NULL_AREA; }

  // The span that a walk in one of Recast's four directions gets to.
  [[nodiscard]] Span next(Span span, int direction) const {
    if (!span) return {};
    const int layer = rcGetCon(field_.spans[span.index], direction & 3);
    if (layer == RC_NOT_CONNECTED) return {};
    const int x = span.x + rcGetDirOffsetX(direction), z = span.z + rcGetDirOffsetY(direction);
    const Span found = {x, z, static_cast<int>(field_.cells[x + z * grid_cells].index) + layer};
    return is_kept(found) ? found : Span();
  }

  [[nodiscard]] bool is_at_edge(Span span) const {
    return !next(span, 0) || !next(span, 1) || !next(span, 2) || !next(span, 3);
  }

  [[nodiscard]] Vec3 middle(Span span, double y) const {
    return at_height(flat(voxels_.origin) + Vec2{span.x + 0.5, span.z + 0.5} * site_.cell, y);
  }

  // All are tested before any is removed.
  template <class Test>
  void remove_if(const std::vector<Span>& spans, Test test) {
    std::vector<int> removed;
    for (const Span span : spans) {
      if (is_kept(span) && test(span)) removed.push_back(span.index);
    }
    for (const int index : removed) field_.areas[index] = RC_NULL_AREA;
  }

  [[nodiscard]] unsigned char area_for(std::uint32_t material) const {
    const std::span<const std::uint32_t> known = site_.settings.materials;
    const auto found = std::find(known.begin(), known.end(), material);
    return found == known.end() ? RC_WALKABLE_AREA
                                : static_cast<unsigned char>(found - known.begin() + 1);
  }

  // An area that no material has, if there is one. In one region with a wide floor, a row of
  // footholds would be lost when the outline is straightened.
  [[nodiscard]] unsigned char foothold_area(std::uint32_t material) const {
    const unsigned char area = area_for(material);
    const bool has_spare = site_.settings.materials.size() < max_nav_materials;
    return area == RC_WALKABLE_AREA && has_spare ? max_nav_materials : area;
  }

  [[nodiscard]] const Touch3* foothold_at(Span span, double top) const {
    const auto [first, end] = voxels_.footholds.equal_range(span.x + span.z * grid_cells);
    for (auto hold = first; hold != end; ++hold) {
      if (std::abs(hold->second.point.y - top) <= site_.cell) return &hold->second;
    }
    return nullptr;
  }

  // Returns what is under the middle of the span's cell. The span may instead be due to something
  // beside that, to the back of a one-sided face, or be in a solid.
  Ground find_ground(Span span) {
    rcCompactSpan& top = field_.spans[span.index];
    const double layer = voxels_.layer, voxel_top = voxels_.origin.y + top.y * layer;
    if (const Touch3* hold = foothold_at(span, voxel_top)) {
      floors_[span.index] = hold->point.y;
      field_.areas[span.index] = foothold_area(hold->material);
      return Ground::missing;
    }
    const double slack = 1.5 * rise_ + 2.5 * layer;
    const Vec3 above = middle(span, voxel_top + layer);
    Found<Hit3> hit = site_.world.cast_ray({above, -upward, std::max(def_.step, slack) + layer});
    const Ground ground = !hit                                   ? Ground::missing
                          : hit->surface_normal.y >= min_cosine_ ? Ground::walkable
                                                                 : Ground::steep;
    // The cell's highest point counts if it stands out from the ground's own slope.
    const bool is_top =
        hit && hit->distance <= std::min(slack, 2.5 * layer + slope_rise(hit->surface_normal));
    if (!is_top) {
      const double radius = 0.75 * site_.cell;
      const Found<Hit3> beside = site_.world.sweep(Sphere{above + upward * radius, radius},
                                                   upward * -(radius + 3 * layer));
      if (!hit) hit = beside;
      floors_[span.index] = beside && !beside->started_inside ? beside->point.y : voxel_top;
      if (hit && beside && beside->started_inside) floors_[span.index] = hit->point.y;
    } else {
      floors_[span.index] = hit->point.y;
    }
    field_.areas[span.index] = hit && !hit->started_inside ? area_for(hit->material) : RC_NULL_AREA;
    const double layers = std::round((floors_[span.index] - voxels_.origin.y) / layer);
    top.y = static_cast<unsigned short>(std::clamp(layers, 0.0, 1.0 * top.y));
    return ground;
  }

  // How far a face rises from the middle of a cell to its highest corner.
  [[nodiscard]] double slope_rise(Vec3 normal) const {
    return site_.cell / 2 * (std::abs(normal.x) + std::abs(normal.z)) / std::max(normal.y, 0.01);
  }

  void cut_high_steps(Span span) {
    const double limit = std::max(def_.step, rise_) + 1e-3 * def_.radius;
    for (int direction = 0; direction < 4; ++direction) {
      const Span other = next(span, direction);
      if (other && std::abs(floors_[other.index] - floors_[span.index]) > limit) {
        rcSetCon(field_.spans[span.index], direction, RC_NOT_CONNECTED);
      }
    }
  }

  // The spans from which the character may touch a wall or a ceiling, and those a cell further in.
  [[nodiscard]] std::vector<Span> near_edges() {
    const std::vector<unsigned char> areas(field_.areas, field_.areas + field_.spanCount);
    const int cells = nav_cells_per_radius + (def_.shape == CharacterShape3::box ? 3 : 2);
    const bool eroded = rcErodeWalkableArea(&voxels_.context, cells, field_);
    const int low_ceiling = static_cast<int>(def_.height / voxels_.layer) + 2;
    std::vector<Span> near;
    for (const Span span : all_) {
      const bool is_low = static_cast<int>(field_.spans[span.index].h) < low_ceiling;
      if (areas[span.index] != RC_NULL_AREA && (!eroded || !is_kept(span) || is_low)) {
        near.push_back(span);
      }
    }
    std::copy(areas.begin(), areas.end(), field_.areas);
    return near;
  }

  // The highest floor that a straight walk finds within the character's reach.
  [[nodiscard]] double highest_floor_near(Span span) const {
    double highest = floors_[span.index];
    for (int direction = 0; direction < 4; ++direction) {
      Span straight = span, diagonal = span;
      for (int i = 0; i <= nav_cells_per_radius; ++i) {
        straight = next(straight, direction);
        if (straight) highest = std::max(highest, floors_[straight.index]);
        if (i == nav_cells_per_radius) break;
        diagonal = next(next(diagonal, direction), direction + 1);
        if (diagonal) highest = std::max(highest, floors_[diagonal.index]);
      }
    }
    return highest;
  }

  // Whether the character fits above what it can step onto. The radius is enough for it to fit
  // all the way to the middle of the next cell, if it fits there too.
  [[nodiscard]] bool has_room(Span span, double margin) const {
    const double floor = floors_[span.index], top = floor + def_.height;
    const double ground = std::max(floor + def_.step, highest_floor_near(span));
    const double bottom = std::min(ground + def_.radius / 50, top - def_.radius);
    const bool is_box = def_.shape == CharacterShape3::box;
    const double radius =
        is_box ? def_.radius + site_.cell / 100 : length(Vec2{def_.radius, site_.cell / 2});
    return !soup_.reaches_into(flat(middle(span, 0)), radius + margin, bottom, top, is_box);
  }

  // Whether the span is at an edge, with floor for several cells inward from it.
  [[nodiscard]] bool is_edge_of_wide_floor(Span span) const {
    for (int direction = 0; direction < 4; ++direction) {
      Span inward = span;
      for (int i = 0; i < 4 && !next(span, direction); ++i) inward = next(inward, direction + 2);
      if (!inward) return false;
    }
    return is_at_edge(span);
  }

  // Whether the span's neighbours stay joined without it.
  [[nodiscard]] bool can_spare(Span span) const {
    int neighbours = 0, corners = 0;
    for (int direction = 0; direction < 4; ++direction) {
      const Span corner = next(next(span, direction), direction + 1);
      neighbours += next(span, direction) ? 1 : 0;
      corners += corner && corner.index == next(next(span, direction + 1), direction).index ? 1 : 0;
    }
    return neighbours - corners <= 1;
  }

  // Removes those of the spans that are at an edge, where the floor can spare them.
  void trim(const std::vector<Span>& spans) {
    std::vector<Span> edge;
    for (const Span span : spans) {
      if (is_kept(span) && is_edge_of_wide_floor(span)) edge.push_back(span);
    }
    // A span that held others on in the first pass may be spare in the second.
    for (int pass = 0; pass < 2; ++pass) {
      for (const Span span : edge) {
        if (is_kept(span) && can_spare(span)) field_.areas[span.index] = RC_NULL_AREA;
      }
    }
  }

  const Site& site_;
  const Soup& soup_;
  const CharacterDef3& def_;
  Voxels& voxels_;
  rcCompactHeightfield& field_;
  double rise_, min_cosine_;
  std::vector<Span> all_;
  std::vector<double> floors_;  // For each span, its height in the world.
};

}  // namespace

void fit_to_character(const Site& site, const Soup& soup, Voxels& voxels) {
  Fitter(site, soup, voxels).fit();
}

}  // namespace surefoot::nav_builder
