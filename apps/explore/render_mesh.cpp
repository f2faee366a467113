#include "explore/render_mesh.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include <surefoot/scene.hpp>

#include "common/errors.hpp"
#include "common/level.hpp"
#include "common/random.hpp"

namespace surefoot::app::explore {
namespace {

constexpr std::size_t patch_triangles = 8192;
// Faces that meet at less than 35 degrees are one smooth surface.
constexpr double smooth_cosine = 0.82;

// Files repeat vertices, so neighbours are found by a hash of the position. A collision would only
// draw a wrong line.
std::uint64_t position_key(Vec3 point) {
  std::uint64_t key = 0;
  for (int axis = 0; axis < 3; ++axis) {
    key = Random(key ^ std::bit_cast<std::uint64_t>(point[axis] + 0.0)).next();
  }
  return key;
}

// Calls `visit` with each group of corners, numbered 3 * triangle + i, that share a key.
template <class Key, class Visit>
void visit_groups(const LevelMesh& mesh, const Key& key_of, const Visit& visit) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
  keyed.reserve(3 * mesh.triangles.size());
  for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    const std::array<Vec3, 3> corners = corners_of(mesh, triangle);
    for (std::uint32_t i = 0; i < 3; ++i) keyed.emplace_back(key_of(corners, i), 3 * triangle + i);
  }
  std::sort(keyed.begin(), keyed.end());
  // Groups are capped, since thousands of faces on one edge would take quadratic time.
  constexpr std::size_t largest_group = 32;
  std::vector<std::uint32_t> group;
  for (std::size_t i = 0; i < keyed.size(); ++i) {
    group.push_back(keyed[i].second);
    const bool more = i + 1 < keyed.size() && keyed[i + 1].first == keyed[i].first;
    if (more && group.size() < largest_group) continue;
    visit(group);
    group.clear();
  }
}

class PatchMaker {
 public:
  PatchMaker(const LevelMesh& mesh, Shading shading,
             const std::function<std::uint32_t(std::size_t)>& color_of)
      : mesh_(mesh), color_of_(color_of), creases_(mesh.triangles.size()) {
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const std::array<Vec3, 3> corners = corners_of(mesh, i);
      normals_.push_back(normalized(area_normal(corners)));
      middles_.push_back((corners[0] + corners[1] + corners[2]) / 3);
    }
    find_creases();
    if (shading == Shading::smooth) round_corners();
  }

  // Splits the triangles at the median of their longest axis until each part fits a patch.
  void split(std::span<std::uint32_t> triangles, RenderMesh& render_mesh) const {
    if (triangles.empty()) return;
    Box3 box = {middles_[triangles[0]], middles_[triangles[0]]};
    for (const std::uint32_t triangle : triangles) {
      box = io::merged(box, {middles_[triangle], middles_[triangle]});
    }
    if (triangles.size() <= patch_triangles) {
      render_mesh.push_back(patch_of(triangles, (box.min + box.max) / 2));
      return;
    }
    const Vec3 size = box.max - box.min;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    const std::size_t half = triangles.size() / 2;
    std::nth_element(
        triangles.data(), &triangles[half], triangles.data() + triangles.size(),
        [&](std::uint32_t a, std::uint32_t b) { return middles_[a][axis] < middles_[b][axis]; });
    split(triangles.first(half), render_mesh);
    split(triangles.subspan(half), render_mesh);
  }

 private:
  void find_creases() {
    const auto edge_key = [](const std::array<Vec3, 3>& corners, std::uint32_t i) {
      return position_key(corners[(i + 1) % 3]) + position_key(corners[(i + 2) % 3]);
    };
    // The direction from an edge into its triangle. Unlike normals, these tell a coplanar neighbour
    // from a duplicate face.
    std::vector<Vec3> inward;
    visit_groups(mesh_, edge_key, [&](const std::vector<std::uint32_t>& edges) {
      inward.clear();
      for (const std::uint32_t edge : edges) {
        const std::array<Vec3, 3> corners = corners_of(mesh_, edge / 3);
        const Vec3 along = corners[(edge + 2) % 3] - corners[(edge + 1) % 3];
        inward.push_back(normalized(cross(normals_[edge / 3], along)));
      }
      for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto continues = [&](Vec3 other) { return dot(inward[i], other) < -smooth_cosine; };
        if (std::any_of(inward.begin(), inward.end(), continues)) continue;
        creases_[edges[i] / 3] |= static_cast<std::uint8_t>(1U << edges[i] % 3);
      }
    });
  }

  void round_corners() {
    rounded_.resize(3 * mesh_.triangles.size());
    const auto corner_key = [](const std::array<Vec3, 3>& corners, std::uint32_t i) {
      return position_key(corners[i]);
    };
    visit_groups(mesh_, corner_key, [&](const std::vector<std::uint32_t>& corners) {
      for (const std::uint32_t corner : corners) {
        Vec3 sum;
        for (const std::uint32_t other : corners) {
          const Vec3 normal = normals_[other / 3];
          if (dot(normal, normals_[corner / 3]) > smooth_cosine) sum += normal;
        }
        rounded_[corner] = normalized(sum);
      }
    });
  }

  [[nodiscard]] Patch patch_of(std::span<const std::uint32_t> triangles, Vec3 origin) const {
    const auto packed = [](double v) { return static_cast<std::int16_t>(std::lround(v * 32767)); };
    const auto byte = [](std::uint32_t v) { return static_cast<std::uint8_t>(v); };
    Patch patch = {origin, 0, {}};
    patch.vertices.reserve(3 * triangles.size());
    for (const std::uint32_t triangle : triangles) {
      const std::array<Vec3, 3> corners = corners_of(mesh_, triangle);
      const std::uint32_t color = color_of_(triangle);
      for (std::uint32_t i = 0; i < 3; ++i) {
        const Vec3 at = corners[i] - origin;
        const Vec3 normal = rounded_.empty() ? normals_[triangle] : rounded_[3 * triangle + i];
        patch.radius = std::max(patch.radius, length(at));
        patch.vertices.push_back(
            {{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)},
             {packed(normal.x), packed(normal.y), packed(normal.z), packed(normals_[triangle].y)},
             {byte(color >> 16), byte(color >> 8), byte(color)},
             creases_[triangle]});
      }
    }
    return patch;
  }

  const LevelMesh& mesh_;
  const std::function<std::uint32_t(std::size_t)>& color_of_;
  std::vector<std::uint8_t> creases_;
  std::vector<Vec3> normals_, middles_;  // By triangle.
  std::vector<Vec3> rounded_;            // By corner.
};

}  // namespace

RenderMesh make_render_mesh(const LevelMesh& mesh, Shading shading,
                            const std::function<std::uint32_t(std::size_t triangle)>& color_of) {
  std::vector<std::uint32_t> triangles(mesh.triangles.size());
  std::iota(triangles.begin(), triangles.end(), 0U);
  RenderMesh render_mesh;
  PatchMaker(mesh, shading, color_of).split(triangles, render_mesh);
  return render_mesh;
}

void add_drawing(LevelMesh& mesh, const Shape3& shape, std::uint32_t number) {
  Scene<3> scene;
  require(scene.add(shape), "a shape");
  const auto add = [&mesh, number](Vec3 a, Vec3 b, Vec3 c, const DrawStyle& /*style*/) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.objects.push_back(number);
    mesh.materials.push_back(number);
  };
  require(scene.draw({.triangle = add}), "a shape");
}

RenderMesh make_render_mesh(const Shape3& shape, std::uint32_t color) {
  LevelMesh mesh;
  add_drawing(mesh, shape, 0);
  return make_render_mesh(mesh, Shading::smooth, [color](std::size_t) { return color; });
}

}  // namespace surefoot::app::explore
