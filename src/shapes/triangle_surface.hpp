// All that meshes and height fields have in common.
#pragma once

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
    constexpr std::size_t batch_size = 32;
    // A union, because clearing the batch would cost more than filling it.
    union Batch {
      Batch() {}
      TrianglePiece pieces[batch_size];
    } batch;
    std::size_t count = 0;
    const bool finished = source_.search().walk(at.to_local(region), [&](std::uint32_t id) {
      batch.pieces[count++] = {placed(at, id), label(id), source_.one_sided()};
      return count < batch_size || visit_triangles({batch.pieces, std::exchange(count, 0)});
    });
    return finished && (count == 0 || visit_triangles({batch.pieces, count}));
  }
  //QUERIES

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
    return {convex_triangle(triangle), label(id),
            source_.one_sided() ? face_normal(triangle) : Vec3{}};
  }

  Source source_;
};

inline Box3 bounds(const Triangle& t) { return {min(min(t.a, t.b), t.c), max(max(t.a, t.b), t.c)}; }

}  // namespace surefoot::detail
