#include "walking/floors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include <fmt/core.h>

#include "common/errors.hpp"
#include "common/random.hpp"

namespace surefoot::app {
namespace {

// After this many failed samples in a row, the search gives up.
constexpr int max_misses = 20'000;
// A character is dropped from this fraction of its radius above the floor, for this many seconds.
constexpr double drop_height = 0.1;
constexpr double drop_seconds = 0.25;
// Closed solids have as much area facing up as down. A smaller fraction facing up than this means
// that the floors are wound the wrong way.
constexpr double min_trusted_top_fraction = 0.3;

// If the winding is trusted, it is used to keep characters off ceilings and out of solids.
enum class Winding : std::uint8_t { trusted, ignored };

// The walkable triangles, for sampling points uniformly by area.
class FloorSampler {
 public:
  FloorSampler(const LevelMesh& mesh, double slope, Winding winding) : mesh_(&mesh) {
    const double min_cosine = forward(slope).z;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const Vec3 normal = area_normal(corners_of(mesh, i));
      const double top = winding == Winding::ignored && normal.y < 0 ? -normal.y : normal.y;
      if (top <= 0 || top < min_cosine * length(normal)) continue;
      cumulative_area_.push_back(area() + top);
      triangles_.push_back(i);
    }
  }

  [[nodiscard]] double area() const {
    return cumulative_area_.empty() ? 0 : cumulative_area_.back();
  }

  // The lowest point of a sphere that rests on a random point of the floors.
  Vec3 sample(double radius, Random& random) const {
    const auto at = std::lower_bound(cumulative_area_.begin(), cumulative_area_.end() - 1,
                                     random.between(0, area()));
    const auto corners = corners_of(*mesh_, triangles_[at - cumulative_area_.begin()]);
    double u = random.between(0, 1);
    double v = random.between(0, 1);
    if (u + v > 1) u = 1 - u, v = 1 - v;
    const Vec3 point = corners[0] + (corners[1] - corners[0]) * u + (corners[2] - corners[0]) * v;
    const double cosine = std::abs(normalized(area_normal(corners)).y);
    return point + Vec3{0, radius / cosine - radius, 0};
  }

 private:
  const LevelMesh* mesh_;
  std::vector<std::size_t> triangles_;
  std::vector<double> cumulative_area_;
};

// Tests candidate spawn points by dropping a character onto them, in a private world.
class SpawnFinder {
 public:
  SpawnFinder(const Level& level, const CharacterDef3& def) : mesh_(&level.mesh), def_(def) {
    require(world_.add(level.shape), level.name);
    def_.layers = 0;
    character_ = require(world_.add_character(def_), "the character");
  }

  std::vector<Vec3> search(const FloorSampler& floors, Winding winding, std::size_t count,
                           Random random) {
    std::vector<Vec3> found;
    for (int misses = 0; floors.area() > 0 && found.size() < count && misses < max_misses;
         ++misses) {
      const std::optional<Vec3> place = settle(floors.sample(def_.radius, random));
      if (!place) continue;
      const Vec3 waist = *place + Vec3{0, def_.height / 2, 0};
      if (winding == Winding::trusted && is_inside_solid(world_, *mesh_, waist)) continue;
      found.push_back(*place);
      misses = 0;
    }
    return found;
  }

 private:
  std::optional<Vec3> settle(Vec3 floor) {
    const Vec3 start = floor + Vec3{0, drop_height * def_.radius, 0};
    const Capsule3 body = {start + Vec3{0, def_.radius, 0},
                           start + Vec3{0, def_.height - def_.radius, 0}, def_.radius};
    if (world_.overlap_any(body) || !world_.teleport(character_, start)) return std::nullopt;
    const Result<CharacterMove3> end = world_.move(character_, {}, drop_seconds);
    if (!end || !end->grounded || end->stuck) return std::nullopt;
    return end->position;
  }

  const LevelMesh* mesh_;
  CharacterDef3 def_;
  World3 world_;
  CharacterId character_;
};

}  // namespace

bool is_inside_solid(const World3& world, const LevelMesh& mesh, Vec3 point) {
  constexpr std::array<Vec3, 5> directions = {
      {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
  return std::all_of(directions.begin(), directions.end(), [&](Vec3 direction) {
    const auto hit = world.cast_ray({.origin = point, .direction = direction});
    if (hit && mesh.solid_at(hit->part) != nullptr) return hit->started_inside;
    return hit && dot(area_normal(corners_of(mesh, hit->primitive)), direction) > 0;
  });
}

std::vector<Vec3> find_spawn_points(const Level& level, const CharacterDef3& character,
                                    std::size_t count, std::uint64_t seed) {
  const FloorSampler tops(level.mesh, character.slope, Winding::trusted);
  const FloorSampler all(level.mesh, character.slope, Winding::ignored);
  SpawnFinder finder(level, character);
  std::vector<Vec3> points;
  if (tops.area() >= min_trusted_top_fraction * all.area()) {
    points = finder.search(tops, Winding::trusted, count, Random(seed));
  }
  if (points.empty()) points = finder.search(all, Winding::ignored, count, Random(seed));
  if (points.empty() && count > 0) {
    const Vec3 size = level.bounds.max - level.bounds.min;
    throw InputError(fmt::format(
        "{}: found no floor with room for a character {:g} high; the level is {:.4g} x {:.4g} x "
        "{:.4g} with Y up (try --scale if it is not in metres, or --up z)",
        level.name, character.height, size.x, size.y, size.z));
  }
  // If too few points were found, characters share them.
  for (std::size_t i = 0; points.size() < count; ++i) points.push_back(points[i]);
  return points;
}

}  // namespace surefoot::app
