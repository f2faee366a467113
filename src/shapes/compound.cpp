#include "base/float_env.hpp"
#include "shapes/best_hit.hpp"
#include "shapes/composite.hpp"
#include "spatial/static_bvh.hpp"

namespace surefoot {
namespace detail {
namespace {

template <class AnyPiece>
AnyPiece in_part(AnyPiece piece, std::uint32_t part) {
  piece.label.part = part;
  return piece;
}

// Passes every query on to its parts, through a BVH. It is never scaled: `Shape::scaled` scales the
// parts.
template <int D>
class Compound final : public Composite<D> {
 public:
  explicit Compound(Array<Shape<D>> parts)
      : parts_(std::move(parts)),
        bvh_(static_cast<std::uint32_t>(parts_.size()),
             [this](std::uint32_t part) { return detail::bounds(parts_[part], {}); }) {
    for (const Shape<D>& part : parts_) bounds_ = merged(bounds_, part.bounds());
  }

  void dispose() override { destroy(this); }

  Box<D> bounds() const override { return bounds_; }
  std::span<const Shape<D>> parts() const override { return parts_; }

  bool visit(const Placement<D>& at, const Box<D>& region, PieceVisitor<D> visit) const override {
    return bvh_.view().traverse(at.to_local(region), [&](std::uint32_t part) {
      return visit_pieces<D>(parts_[part], at.pose, region,
                             [&](const Piece<D>& piece) { return visit(in_part(piece, part)); });
    });
  }

  void visit_along(const Placement<D>& at, const Box<D>& box, Vec<D> direction, double distance,
                   PathVisitor<D> visit) const override {
    at.traverse(bvh_.view(), box, direction, distance, [&](std::uint32_t part) {
      visit_pieces<D>(parts_[part], at.pose, box, direction, distance, [&](const Piece<D>& piece) {
        return distance = visit(in_part(piece, part));
      });
      return distance;
    });
  }

  bool visit_by_kind(const Placement<D>& at, const Box<D>& region,
                     [[maybe_unused]] TrianglesVisitor visit_triangles, PieceVisitor<D> visit_solid,
                     [[maybe_unused]] const ContactSearch* search) const override {
    if constexpr (D == 2) {
      return visit(at, region, visit_solid);
    } else {
      return bvh_.view().traverse(at.to_local(region), [&](std::uint32_t part) {
        const auto relabel = [&](std::span<const TrianglePiece> pieces) {
          for (const TrianglePiece& piece : pieces) {
            const TrianglePiece labelled = in_part(piece, part);
            if (!visit_triangles({&labelled, 1})) return false;
          }
          return true;
        };
        const auto relabel_solid = [&](const Piece<3>& piece) {
          return visit_solid(in_part(piece, part));
        };
        const auto relabel_found = [&](const TrianglePiece& piece) {
          return search->visit(in_part(piece, part));
        };
        std::optional<ContactSearch> own;
        if (search != nullptr) own.emplace(*search).visit = relabel_found;
        return visit_pieces(parts_[part], at.pose, region, relabel, relabel_solid,
                            own ? &*own : nullptr);
      });
    }
  }

  std::optional<Hit<D>> cast_ray(const Placement<D>& at, const Ray<D>& ray,
                                 Search search) const override {
    const auto meet = [&](const Shape<D>& part, double limit) {
      return detail::cast_ray<D>({ray.origin, ray.direction, limit}, part, at.pose, search);
    };
    return first_along(at, convex_point(ray.origin), ray.direction, ray.max_distance, search, meet);
  }

  std::optional<Hit<D>> sweep(const Placement<D>& at, const Convex<D>& mover, Vec<D> direction,
                              double distance, Search search) const override {
    const auto meet = [&](const Shape<D>& part, double limit) {
      return detail::sweep(mover, direction, limit, part, at.pose, search);
    };
    return first_along(at, mover, direction, distance, search, meet);
  }

  std::optional<Hit<D>> nearest(const Placement<D>& at, const Convex<D>& probe, double max_gap,
                                Search search) const override {
    Best<Hit<D>> best(max_gap, search);
    search_outward(detail::bounds(probe), at.to_world(bounds_), best, [&](const Box<D>& region) {
      bvh_.view().traverse(at.to_local(region), [&](std::uint32_t part) {
        offer(best, detail::nearest(probe, parts_[part], at.pose, best.limit(), search), part, 0);
        return !best.done();
      });
    });
    return best.winner();
  }

 private:
  static void offer(Best<Hit<D>>& best, std::optional<Hit<D>> hit, std::uint32_t part,
                    double depth) {
    if (!hit) return;
    hit->part = part;
    best.offer({hit->distance, depth, part, hit->primitive}, *hit);
  }

  template <class Meet>
  std::optional<Hit<D>> first_along(const Placement<D>& at, const Convex<D>& mover,
                                    Vec<D> direction, double distance, Search search,
                                    const Meet& meet) const {
    Best<Hit<D>> best(distance, search);
    const Sweep<D> path(mover, direction, at.to_world(bounds_));
    at.traverse(bvh_.view(), path.start(), direction, distance, [&](std::uint32_t part) {
      const std::optional<Hit<D>> hit = meet(parts_[part], best.limit());
      std::optional<Hit<D>> overlap;
      if (hit && hit->started_inside) {
        overlap = detail::nearest(mover, parts_[part], at.pose, 0, Search::closest);
      }
      offer(best, hit, part, overlap ? -overlap->distance : 0);
      return best.worth_searching();
    });
    return best.winner();
  }

  Array<Shape<D>> parts_;
  StaticBvh<D> bvh_;
  Box<D> bounds_ = empty_box<D>();  // Tighter than the BVH's, if parts are rotated.
};

template <int D>
Result<Shape<D>> compound_shape(std::span<const Shape<D>> given) {
  const DefaultFloatEnv float_env;
  if (given.empty()) return invalid("a compound needs at least one part");
  Array<Shape<D>> parts;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Composite<D>* composite = composite_of(given[i]);
    const bool nested = composite != nullptr && !composite->parts().empty();
    const Pose<D> pose = nested ? ShapeAccess::data(given[i]).pose : Pose<D>{};
    for (const Shape<D>& part : nested ? composite->parts() : given.subspan(i, 1)) {
      parts.push_back(part.placed(pose));
      if (const Error error = parts.back().error()) return at_index(error, i);
      if (const Error error = check_element_count(parts.size())) return error;
    }
  }
  const std::uint64_t name = fingerprint<D>(parts);
  return composite_shape<D>(create<Compound<D>>(std::move(parts)), name);
}

}  // namespace
}  // namespace detail

Result<Shape3> make_compound(std::span<const Shape3> parts) {
  return detail::compound_shape(parts);
}

Result<Shape2> make_compound(std::span<const Shape2> parts) {
  return detail::compound_shape(parts);
}

}  // namespace surefoot
