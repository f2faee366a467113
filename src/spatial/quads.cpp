#include "spatial/quads.hpp"

#include <algorithm>

#include "geometry/segment_triangle.hpp"
#include "math/box.hpp"

namespace surefoot::detail {
namespace {

// Exporters write a face's triangles one after another, so a partner is sought only this far on.
constexpr std::size_t search_window = 16;

// The surface of a pair's box over the sum for its two triangles: at 0.5, pairing loses nothing. At
// or below the first ratio, no better partner is sought. From the second on, pairing does not help
// rays.
constexpr double good_ratio = 0.7;
constexpr double worst_ratio = 1;

double surface(const Box3& box) {
  const Vec3 size = box.max - box.min;
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

// Sets the turns if the two run along one edge in opposite directions. Positions count, not
// indices, since files repeat a vertex for each of its normals.
bool share_edge(const Vec3* const (&first)[3], const Vec3* const (&second)[3], Quad& quad) {
  const auto same = [](const Vec3* a, const Vec3* b) { return a == b || same_bits(*a, *b); };
  for (std::uint8_t i = 0; i < 3; ++i) {
    for (std::uint8_t j = 0; j < 3; ++j) {
      if (first[i]->x != second[j]->x || !same(first[i], second[j]) ||
          !same(first[(i + 2) % 3], second[(j + 1) % 3])) {
        continue;
      }
      quad.turn[0] = i;
      quad.turn[1] = j;
      return true;
    }
  }
  return false;
}

}  // namespace

Array<Quad> pair_up(std::span<const Vec3> vertices, std::span<const TriangleIndices> triangles) {
  struct Corners {
    Box3 box() const { return bounds(Triangle{*at[0], *at[1], *at[2]}); }
    const Vec3* at[3];
  };
  const auto corners_of = [&](std::size_t number) {
    const auto& [a, b, c] = triangles[number];
    return Corners{{&vertices[a], &vertices[b], &vertices[c]}};
  };
  Array<Quad> quads;
  quads.reserve(triangles.size() * 5 / 8 + 1);
  unsigned taken = 0;  // A bit for each triangle from this one on.
  for (std::uint32_t number = 0; number < triangles.size(); ++number, taken >>= 1) {
    if ((taken & 1) != 0) continue;
    const Corners first = corners_of(number);
    Quad best = {{number, Quad::none}};
    double best_ratio = worst_ratio;
    const std::size_t end = std::min(search_window + 1, triangles.size() - number);
    for (std::uint32_t ahead = 1; ahead < end && best_ratio > good_ratio; ++ahead) {
      const Corners second = corners_of(number + ahead);
      Quad quad = {{number, number + ahead}};
      if ((taken >> ahead & 1) != 0 || !share_edge(first.at, second.at, quad)) continue;
      const Box3 boxes[] = {first.box(), second.box()};
      const double joined = surface(merged(boxes[0], boxes[1]));
      const double apart = surface(boxes[0]) + surface(boxes[1]);
      if (joined >= best_ratio * apart) continue;
      best_ratio = joined / apart;
      best = quad;
    }
    if (best.triangle[1] != Quad::none) taken |= 1U << (best.triangle[1] - number);
    quads.push_back(best);
  }
  return quads;
}

}  // namespace surefoot::detail
