// All that meshes and height fields have in common.
#pragma once

#include "base/bounded_list.hpp"
#include "geometry/ray_triangle.hpp"
#include "shapes/best_hit.hpp"
#include "shapes/composite.hpp"
#include "spatial/static_tree.hpp"

namespace surefoot::detail {

// `Source` holds numbered triangles in its own space. It has `bounds()`, `one_sided()`,
// `triangle(id)`, `material(id)`, and `search()`, which gives the two walks of a `TreeView`.
template <class Source>
class TriangleSurface final : public Composite<3> {
 public:
  template <class Def>
  explicit TriangleSurface(const Def& def) : source_(def) {}

  void dispose() override { destroy(this); }

  Box3 bounds() const override { return source_.bounds(); }

  bool visit(const Placement<3>& at, const Box3& region, PieceVisitor<3> visit) const override {
    return source_.search().walk(at.to_local(region),
                                 [&](std::uint32_t id) { return visit(piece(at, id)); });
  }

  void visit_along(const Placement<3>& at, const Box3& box, Vec3 direction, double distance,
                   PathVisitor<3> visit) const override {
    at.walk(source_.search(), box, direction, distance,
            [&](std::uint32_t id) { return visit(piece(at, id)); });
  }

  bool visit_by_kind(const Placement<3>& at, const Box3& region, TrianglesVisitor visit_triangles,
                     PieceVisitor<3> /*visit_solid*/) const override {
    BoundedList<TrianglePiece, 32> batch;
    const auto flush = [&] {
      const bool more = batch.empty() || visit_triangles({batch.begin(), batch.size()});
      batch.clear();
      return more;
    };
    const auto add = [&](std::uint32_t id) {
      batch.add({placed(at, id), label(id), source_.one_sided()});
      return !batch.full() || flush();
    };
    return source_.search().walk(at.to_local(region), add) && flush();
  }

  // In the triangles' own space, where neighbours share their corners to the last digit.
  std::optional<Hit3> cast_ray(const Placement<3>& at, const Ray3& ray,
                               Search search) const override {
    const Vec3 origin = at.to_local(ray.origin);
    const Vec3 direction = at.direction_to_local(ray.direction);
    const RayAtTriangles local(origin, direction);
    const double stretch = at.scaled ? norm(direction) : 1;
    Best<std::uint32_t> best(ray.max_distance, search);
    const auto test = [&](std::uint32_t id) {
      const double distance = local.distance_to(source_.triangle(id), source_.one_sided());
      if (distance < infinity && distance >= 0) best.offer({distance, 0, 0, id}, id);
      return best.worth_searching() * stretch;
    };
    source_.search().walk({origin, origin}, at.scaled ? direction / stretch : direction,
                          ray.max_distance * stretch, test);
    if (!best.winner()) return std::nullopt;
    const std::uint32_t id = *best.winner();
    Vec3 normal = at.normal_to_world(face_normal(source_.triangle(id)));
    if (normal == Vec3{}) normal = ray.direction;
    normal = normal * std::copysign(1.0, -dot(normal, ray.direction)) + Vec3{};
    return Hit3{.primitive = id,
                .material = source_.material(id),
                .distance = abs(best.limit()),
                .point = ray.origin + ray.direction * best.limit(),
                .normal = normal,
                .surface_normal = normal};
  }

  std::optional<Hit3> sweep(const Placement<3>& at, const Convex<3>& mover, Vec3 direction,
                            double distance, Search search) const override {
    const Sweep<3> path(mover, direction, at.to_world(bounds()));
    Best<std::pair<std::uint32_t, Impact<3>>> best(distance, search);
    at.walk(source_.search(), path.start(), direction, distance, [&](std::uint32_t id) {
      const Triangle triangle = placed(at, id);
      path.against(triangle, best.limit(), [&](const Impact<3>& impact) {
        if (is_stopped_by(front(triangle), direction, impact)) {
          best.offer({impact.distance, impact.depth, 0, id}, {id, impact});
        }
      });
      return best.worth_searching();
    });
    if (!best.winner()) return std::nullopt;
    const auto& [id, impact] = *best.winner();
    return hit_on(convex_triangle(placed(at, id)), label(id), impact);
  }

 private:
  PieceLabel label(std::uint32_t id) const { return {0, id, source_.material(id)}; }

  Triangle placed(const Placement<3>& at, std::uint32_t id) const {
    const Triangle t = source_.triangle(id);
    if (!at.only_moved()) return transformed(at, t);
    return {t.a + at.frame.origin, t.b + at.frame.origin, t.c + at.frame.origin};
  }

  static Triangle transformed(const Placement<3>& at, Triangle t) {
    if (at.mirrored()) std::swap(t.b, t.c);
    return {at.to_world(t.a), at.to_world(t.b), at.to_world(t.c)};
  }

  Piece<3> piece(const Placement<3>& at, std::uint32_t id) const {
    const Triangle triangle = placed(at, id);
    return {convex_triangle(triangle), label(id), front(triangle)};
  }

  Vec3 front(const Triangle& triangle) const {
    return source_.one_sided() ? face_normal(triangle) : Vec3{};
  }

  Source source_;
};

inline Box3 bounds(const Triangle& t) { return {min(min(t.a, t.b), t.c), max(max(t.a, t.b), t.c)}; }

}  // namespace surefoot::detail
