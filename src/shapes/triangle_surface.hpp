// The queries that meshes and height fields share.
#pragma once

#include <type_traits>
#include <utility>

#include "base/bounded_list.hpp"
#include "shapes/best_hit.hpp"
#include "shapes/composite.hpp"
#include "shapes/triangle_ray_search.hpp"
#include "spatial/mesh_bvh.hpp"

namespace surefoot::detail {

// `Source` holds numbered triangles in its own space. It has `bounds()`, `one_sided()`,
// `triangle(id)`, `primitive(id)`, `material(id)`, and `search()`, which gives the two traversals
// of a `BvhView`, or a `MeshBvh`, in which case it has `corners(id)` too.
template <class Source>
class TriangleSurface final : public Composite<3> {
 public:
  template <class Def, class... More>
  explicit TriangleSurface(const Def& def, More... more) : source_(def, std::move(more)...) {}

  void dispose() override { destroy(this); }

  Box3 bounds() const override { return source_.bounds(); }
  bool is_all_triangles() const override { return true; }

  bool visit(const Placement<3>& at, const Box3& region, PieceVisitor<3> visit) const override {
    return source_.search().traverse(at.to_local(region),
                                     [&](std::uint32_t id) { return visit(piece(at, id)); });
  }

  void visit_along(const Placement<3>& at, const Box3& box, Vec3 direction, double distance,
                   PathVisitor<3> visit) const override {
    at.traverse(source_.search(), box, direction, distance,
                [&](std::uint32_t id) { return visit(piece(at, id)); });
  }

  bool visit_by_kind(const Placement<3>& at, const Box3& region, TrianglesVisitor visit_triangles,
                     PieceVisitor<3> /*visit_solid*/, const ContactSearch* search) const override {
    if (has_mesh_bvh && search != nullptr) return find_contacts(at, *search), true;
    return visit_in_batches(at, region, visit_triangles);
  }

  std::optional<Hit3> cast_ray(const Placement<3>& at, const Ray3& ray,
                               Search search) const override {
    return cast_ray_at<std::optional<Hit3>>(at, ray, search);
  }

  Found<Hit3> cast_ray_translated(const Translation<3>& at, const Ray3& ray,
                                  Search search) const override {
    return cast_ray_at<Found<Hit3>>(at, ray, search);
  }

  bool ray_hits_translated(const Translation<3>& at, const Ray3& ray) const override {
    if constexpr (has_mesh_bvh) {
      if (!source_.one_sided()) {
        const Vec3 origin = at.to_local(ray.origin);
        return source_.search().ray_hits_any(
            origin, ray.direction, ray.max_distance, [&](std::uint32_t id, bool sure) {
              RaySearch any = {source_, {origin, ray.direction}, ray.max_distance, Search::any};
              return any.offer(id, sure) < 0;
            });
      }
    }
    return Composite::ray_hits_translated(at, ray);
  }

  bool has_ray_waves() const override { return has_waves; }

  void cast_wave([[maybe_unused]] const Translation<3>& at,
                 [[maybe_unused]] std::span<const Ray3> rays,
                 [[maybe_unused]] std::span<Found<Hit3>> hits) const override {
    if constexpr (has_waves) {
      // Each is made in place, like the hits below: a copy would wait for its fields to be written.
      alignas(RaySearch) std::byte storage[wave_size * sizeof(RaySearch)];
      auto* const searches = reinterpret_cast<RaySearch*>(storage);
      for (std::size_t i = 0; i < rays.size(); ++i) {
        ::new (searches + i) RaySearch{source_,
                                       {at.to_local(rays[i].origin), rays[i].direction},
                                       rays[i].max_distance,
                                       Search::closest};
      }
      source_.search().traverse_wave(
          rays, false, [&](std::size_t i) { return searches[i].line.origin; },
          [&](std::uint32_t i, std::uint32_t id, bool sure) {
            return searches[i].offer_in_wave(id, sure);
          });
      // In a short loop, so that many cache misses overlap.
      for (std::size_t i = 0; i < rays.size(); ++i) searches[i].find_labels();
      for (std::size_t i = 0; i < rays.size(); ++i) {
        searches[i].find_normal();
        ::new (&hits[i]) Found<Hit3>(searches[i].template hit<Found<Hit3>>(at, rays[i]));
      }
    }
  }

  void cast_wave([[maybe_unused]] const Translation<3>& at,
                 [[maybe_unused]] std::span<const Ray3> rays,
                 [[maybe_unused]] std::span<Answer> hits) const override {
    if constexpr (has_waves) {
      const auto from = [&](std::size_t i) { return at.to_local(rays[i].origin); };
      // Floats do not tell which side of a triangle is hit.
      const std::uint64_t stopped = source_.search().traverse_wave(
          rays, !source_.one_sided(), from, [&](std::uint32_t i, std::uint32_t id, bool sure) {
            RaySearch any = {
                source_, {from(i), rays[i].direction}, rays[i].max_distance, Search::any};
            return any.offer(id, sure);
          });
      for (std::size_t i = 0; i < rays.size(); ++i) hits[i] = (stopped >> i & 1) != 0;
    }
  }

  std::optional<Hit3> sweep(const Placement<3>& at, const Convex<3>& mover, Vec3 direction,
                            double distance, Search search) const override {
    const Sweep<3> path(mover, direction, at.to_world(bounds()));
    Best<std::pair<std::uint32_t, Impact<3>>> best(distance, search);
    const auto test = [&](std::uint32_t id) {
      const Triangle triangle = placed(at, id);
      const std::uint32_t number = source_.primitive(id);  // Its cache miss overlaps the test.
      path.against(triangle, best.limit(), has_mesh_bvh, [&](const Impact<3>& impact) {
        if (is_stopped_by(front(triangle), direction, impact)) {
          best.offer({impact.distance, impact.depth, 0, number}, {id, impact});
        }
      });
      return best.worth_searching();
    };
    if constexpr (has_mesh_bvh) {
      const MeshBvh::Within within = {source_.search(), at.to_local(path.start_capsule())};
      at.traverse(within, path.start(), direction, distance, test);
    } else {
      at.traverse(source_.search(), path.start(), direction, distance, test);
    }
    if (!best.winner()) return std::nullopt;
    const auto& [id, impact] = *best.winner();
    return hit_on(convex_triangle(placed(at, id)), label(id), impact);
  }

  void visit_leaves([[maybe_unused]] const Box3& region,
                    [[maybe_unused]] FunctionRef<void(const Box3&)> visit) const override {
    if constexpr (has_mesh_bvh) {
      std::uint32_t last = ~0U;
      source_.search().traverse(region, [&](std::uint32_t id) {
        const std::uint32_t leaf = id / triangles_per_leaf;
        if (std::exchange(last, leaf) != leaf) visit(source_.search().leaf_bounds(id));
        return true;
      });
    }
  }

 private:
  static constexpr bool has_mesh_bvh =
      std::is_same_v<decltype(std::declval<Source>().search()), const MeshBvh&>;
  static constexpr bool has_waves = has_mesh_bvh && has_large_optimisations;

  using RaySearch = TriangleRaySearch<Source>;

  // Not inlined, so that the batch is not on the stack during `find_contacts`.
  [[gnu::noinline]] bool visit_in_batches(const Placement<3>& at, const Box3& region,
                                          TrianglesVisitor visit_triangles) const {
    BoundedList<TrianglePiece, lane_count> batch;
    const auto flush = [&] {
      const bool more = batch.empty() || visit_triangles({batch.begin(), batch.size()});
      batch.clear();
      return more;
    };
    const bool only_translated = at.only_translated();
    const Vec3 shift = at.frame.origin;
    const auto add = [&](std::uint32_t id) {
      const auto& [a, b, c] = corners_in(source_, id);
      batch.add(
          {only_translated ? Triangle{a + shift, b + shift, c + shift} : transformed(at, {a, b, c}),
           label(id), source_.one_sided()});
      return !batch.full() || flush();
    };
    return source_.search().traverse(at.to_local(region), add) && flush();
  }

  void find_contacts([[maybe_unused]] const Placement<3>& at,
                     [[maybe_unused]] const ContactSearch& search) const {
    if constexpr (has_mesh_bvh) {
      const auto& [a, b, radius] = search.capsule;
      const MeshBvh::Within within = {source_.search(), at.to_local(search.capsule),
                                      search.stopping_gap / smallest(abs(at.scale))};
      at.traverse(within, inflated(Box3{min(a, b), max(a, b)}, radius + search.stopping_gap),
                  search.direction, search.distance, [&](std::uint32_t id) {
                    return min(search.visit({placed(at, id), label(id), source_.one_sided()}),
                               search.distance);
                  });
    }
  }

  template <class MaybeHit, class Place>
  MaybeHit cast_ray_at(const Place& at, const Ray3& ray, Search search) const {
    RaySearch first = {source_,
                       {at.to_local(ray.origin), at.direction_to_local(ray.direction)},
                       ray.max_distance,
                       search};
    const Vec3& origin = first.line.origin;
    const Vec3& direction = first.line.direction;
    const double stretch = at.scaled ? norm(direction) : 1;
    const auto test = [&](std::uint32_t id, bool sure = false) {
      return at.scaled ? first.offer(id, sure) * stretch : first.offer(id, sure);
    };
    const Vec3 unit = at.scaled ? direction / stretch : direction;
    if constexpr (has_mesh_bvh) {
      source_.search().traverse_ray(origin, unit, first.limit * stretch, test);
    } else {
      source_.search().traverse({origin, origin}, unit, first.limit * stretch, test);
    }
    return first.template hit<MaybeHit>(at, ray);
  }

  PieceLabel label(std::uint32_t id) const {
    return {0, source_.primitive(id), source_.material(id)};
  }

  Triangle placed(const Placement<3>& at, std::uint32_t id) const {
    const Triangle t = source_.triangle(id);
    if (!at.only_translated()) return transformed(at, t);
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

}  // namespace surefoot::detail
