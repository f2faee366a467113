// GJK (Gilbert, Johnson and Keerthi): the distance between two convex shapes.
//
// It keeps a simplex of up to D + 1 points of the Minkowski difference. Each iteration finds the
// simplex's closest point to the origin, drops the points that do not contribute to it, and adds
// the support point toward the origin. It stops when that point gets no closer, or when the simplex
// encloses the origin: then the shapes overlap, and EPA takes over.
#include "geometry/minkowski.hpp"

namespace surefoot::detail {
namespace {

// Flat-sided shapes need under twenty; a curved one gains a few bits with each.
constexpr int max_iterations = 96;

// An iteration may gain less than rounding while the next still improves the normal, so a few
// without progress are allowed.
constexpr int max_idle_iterations = 3;

// The closest point to the origin on a vertex, an edge or a face of a simplex. Other corners have
// weight 0.
template <int D>
struct Barycentric {
  Vec<D> point;
  std::array<double, D + 1> weights = {};
  double distance_squared = infinity;

  void keep_if_closer(const Barycentric& other) {
    if (other.distance_squared < distance_squared) *this = other;
  }
};

template <int D>
Barycentric<D> closest_on_edge(const Simplex<D>& simplex, int i, int j) {
  const Vec<D> a = simplex.corners[i].at;
  const Vec<D> b = simplex.corners[j].at;
  const Vec<D> edge = b - a;
  const double past_a = -dot(a, edge);
  const double before_b = dot(b, edge);
  Barycentric<D> closest;
  if (past_a <= 0 || before_b <= 0) {
    closest.point = past_a <= 0 ? a : b;
    closest.weights[past_a <= 0 ? i : j] = 1;
  } else {
    const double inverse = 1 / (past_a + before_b);
    closest.weights[i] = before_b * inverse;
    closest.weights[j] = past_a * inverse;
    closest.point = a * closest.weights[i] + b * closest.weights[j];
    // Removes the rounding error along the edge, which would tilt the normal of a long one.
    closest.point -= edge * (dot(closest.point, edge) * inverse);
  }
  closest.distance_squared = norm_squared(closest.point);
  return closest;
}

template <int D>
Barycentric<D> closest_on_triangle(const Simplex<D>& simplex, std::array<int, 3> ids) {
  const auto at = [&](int i) { return simplex.corners[ids[i % 3]].at; };
  Barycentric<D> face;
  double areas[3];
  if constexpr (D == 2) {
    const double turn = cross(at(1) - at(0), at(2) - at(0)) < 0 ? -1 : 1;
    for (int i = 0; i < 3; ++i) areas[i] = turn * cross(at(i + 1), at(i + 2) - at(i + 1));
  } else {
    const Vec3 normal = unit_or(area_vector(at(0), at(1), at(2)), {});
    for (int i = 0; i < 3; ++i) areas[i] = dot(normal, cross(at(i + 1), at(i + 2) - at(i + 1)));
    face.point = normal * dot(normal, at(0));
  }
  if (min(min(areas[0], areas[1]), areas[2]) > 0) {
    const double inverse = 1 / (areas[0] + areas[1] + areas[2]);
    for (int i = 0; i < 3; ++i) face.weights[ids[i]] = areas[i] * inverse;
    face.distance_squared = norm_squared(face.point);
    return face;
  }
  Barycentric<D> best;
  for (int i = 0; i < 3; ++i) {
    if (areas[i] > 0) continue;
    best.keep_if_closer(closest_on_edge(simplex, ids[(i + 1) % 3], ids[(i + 2) % 3]));
  }
  return best;
}

Barycentric<3> closest_on_tetrahedron(const Simplex<3>& simplex) {
  constexpr std::array<int, 3> opposite[] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
  const auto at = [&](int i) { return simplex.corners[i].at; };
  double volumes[4];
  double total = 0;
  for (int i = 0; i < 4; ++i) {
    const auto [p, q, r] = opposite[i];
    volumes[i] = dot(area_vector(at(p), at(q), at(r)), at(p));
    total += volumes[i];
  }
  Barycentric<3> best;
  for (int i = 0; i < 4; ++i) {
    if (volumes[i] * total <= 0) best.keep_if_closer(closest_on_triangle(simplex, opposite[i]));
  }
  if (best.distance_squared < infinity) return best;
  return {{}, {volumes[0] / total, volumes[1] / total, volumes[2] / total, volumes[3] / total}, 0};
}

template <int D>
Barycentric<D> closest_on_simplex(const Simplex<D>& simplex) {
  if (simplex.count == 1) return {simplex.corners[0].at, {1}};
  if (simplex.count == 2) return closest_on_edge(simplex, 0, 1);
  if constexpr (D == 3) {
    if (simplex.count == 4) return closest_on_tetrahedron(simplex);
  }
  return closest_on_triangle(simplex, {0, 1, 2});
}

}  // namespace

template <int D>
void reduce(Simplex<D>& simplex) {
  const Barycentric<D> closest = closest_on_simplex(simplex);
  int kept = 0;
  for (int i = 0; i < simplex.count; ++i) {
    if (closest.weights[i] == 0) continue;
    simplex.corners[kept] = simplex.corners[i];
    simplex.weights[kept++] = closest.weights[i];
  }
  simplex.count = kept;
  simplex.closest = closest.point;
}

template <int D>
Simplex<D> gjk(MinkowskiDifference<D>& difference) {
  const Vec<D> apart = middle_of(difference.a) - middle_of(difference.b);
  Simplex<D> simplex;
  simplex.corners[simplex.count++] = difference.probe(unit_or(apart, default_normal<D>));
  reduce(simplex);
  double least = infinity;
  for (int iteration = 0, idle = 0; iteration < max_iterations; ++iteration) {
    const double distance = norm(simplex.closest);
    if (distance <= difference.rounding || simplex.count > D) break;
    if (distance >= least && ++idle > max_idle_iterations) break;
    least = min(least, distance);
    const Vec<D> normal = unit_or(simplex.closest, default_normal<D>);
    const SupportPoint<D> corner = difference.probe(normal);
    if (distance - dot(corner.at, normal) <= difference.rounding + difference.slack) break;
    Simplex<D> next = simplex;
    next.corners[next.count++] = corner;
    reduce(next);
    if (norm(next.closest) > distance + difference.rounding) break;
    simplex = next;
  }
  return simplex;
}

template void reduce(Simplex<2>&);
template void reduce(Simplex<3>&);
template Simplex<2> gjk(MinkowskiDifference<2>&);
template Simplex<3> gjk(MinkowskiDifference<3>&);

}  // namespace surefoot::detail
