#include "movement/vicinity.hpp"

#include <algorithm>

#include "shapes/tile_grid.hpp"

namespace surefoot::detail::movement {
namespace {

// The more triangles it holds, the more each pass costs, so it looks less far ahead where they are
// dense.
constexpr int usual_foresight = 8;
constexpr int most_foresight = 32;
constexpr int few_triangles = 12;
constexpr int many_triangles = 28;

// In radii: how far ahead it gathers at most, and how far to all sides for each move of foresight.
constexpr double furthest_ahead = 12;
constexpr double margin_per_move = 1.0 / 128;

constexpr int pause_when_full = 24;

constexpr double moves_ahead_in_2d = 24;

// More stores than this would be too cold in the cache to gain anything. Slabs soon grow to a size
// that gets large pages.
constexpr std::size_t most_stores = 4096;
constexpr std::size_t largest_slab = 1024;

}  // namespace

bool Vicinity<2>::search(const Bodies<2>& bodies, std::uint32_t mask, std::uint64_t clock,
                         double radius, const Box2& needed, Vec2 stride) {
  Box2 box = inflated(swept(needed, stride * moves_ahead_in_2d), radius / 16);
  // Cuts the box on the side where that loses least of the way. False if the piece is in `needed`.
  const auto keep_out = [&](const Piece<2>& piece) {
    const Box2 other = bounds(piece.convex);
    if (!intersects(other, box)) return true;
    const Vec2 gaps = max(other.min - needed.max, needed.min - other.max);
    if (largest(gaps) <= 0) return false;
    const int axis =
        gaps.y <= 0 || (gaps.x > 0 && gaps.x * abs(stride.y) > gaps.y * abs(stride.x)) ? 0 : 1;
    const double room = gaps[axis] * 0.99;
    if (other.min[axis] > needed.max[axis]) {
      box.max[axis] = min(box.max[axis], needed.max[axis] + room);
    } else {
      box.min[axis] = max(box.min[axis], needed.min[axis] - room);
    }
    return true;
  };
  const Box2 searched = box;
  const bool found = bodies.visit_solids(inflated(box, radius), mask, [&](const Body<2>& body) {
    // It may be buried in any other kind of shape, far from all its pieces.
    const bool is_simple = body.shape.is_convex() || tile_grid_in(body.shape) != nullptr;
    return is_simple && body.moved_at <= clock &&
           visit_pieces<2>(body.shape, body.pose, searched, keep_out);
  });
  empty_ = found ? box : empty_box<2>();
  revision_ = bodies.changes().revision();
  clock_ = bodies.clock();
  mask_ = mask;
  radius_ = radius;
  return found;
}

bool Vicinity<3>::keeps(const Body<3>& body) {
  if (body.moved_at != 0 || body.teleported_at != 0) return false;
  const Composite<3>* composite = composite_of(body.shape);
  return composite != nullptr && composite->is_all_triangles();
}

void Vicinity<3>::forget() {
  region_ = empty_box<3>();
  way_.leeway = 0;
  last_found_.body = {};
  count_ = 0;
  blocker_ = smotherer_ = capacity;
}

bool Vicinity<3>::visit_kept_bodies(const Bodies<3>& bodies,
                                    FunctionRef<bool(const Body<3>&)> visit) {
  const Box3 region = translated(region_, anchor_);
  has_others_ = false;
  body_count_ = 0;
  // Bodies that push are looked for a radius further out.
  return bodies.visit_solids(inflated(region, radius_), mask_, [&](const Body<3>& body) {
    if (!keeps(body)) return has_others_ = true;
    if (!intersects(bodies.outline(body.id.index).bounds, region)) return true;
    ++body_count_;
    return visit(body);
  });
}

void Vicinity<3>::recheck(const Bodies<3>& bodies, std::uint32_t mask) {
  const std::uint32_t count_before = body_count_;
  const bool holds =
      mask == mask_ && region_.min.x <= region_.max.x &&
      visit_kept_bodies(bodies, [&](const Body<3>& body) { return body.changed_at <= revision_; });
  if (!holds || body_count_ != count_before) forget();
  revision_ = bodies.changes().revision();
  clock_ = bodies.clock();
  mask_ = mask;
}

bool Vicinity<3>::refill(const Request& request, const Box3& needed) {
  if (store_ == nullptr) return false;
  if (pause_ > 0) {
    --pause_;
    return false;
  }
  forget();
  anchor_ = request.origin;
  radius_ = request.radius;
  const double pace = largest(abs(request.stride));
  const double moves =
      pace * foresight_ > furthest_ahead * radius_ ? furthest_ahead * radius_ / pace : foresight_;
  region_ = inflated(swept(needed, request.stride * moves), radius_ * margin_per_move * foresight_);
  if (!gather(request.bodies)) {
    forget();
    if (foresight_ <= 2) pause_ = pause_when_full;
    foresight_ = foresight_ > usual_foresight ? foresight_ / 4 : 2;
    return false;
  }
  if (count_ <= few_triangles && foresight_ < most_foresight) foresight_ *= 2;
  if (count_ > many_triangles && foresight_ > usual_foresight) foresight_ /= 2;
  if (count_ <= capacity / 2 && foresight_ < usual_foresight) foresight_ *= 2;
  return true;
}

bool Vicinity<3>::gather(const Bodies<3>& bodies) {
  Store& store = *store_;
  const bool fits = visit_kept_bodies(bodies, [&](const Body<3>& body) {
    const auto add = [&](std::span<const TrianglePiece> pieces) {
      if (count_ + pieces.size() > capacity) return false;
      for (const TrianglePiece& piece : pieces) {
        put_in_packs(store.packs, count_, piece.triangle, anchor_);
        store.triangles[count_++] = {piece, body.id};
      }
      return true;
    };
    return visit_pieces(body.shape, body.pose, translated(region_, anchor_), add,
                        [](const Piece<3>&) { return false; });
  });
  if (fits) kernels().triangles.measure(store.packs, count_);
  return fits;
}

void Vicinity<3>::scout(const Figure<3>& figure, Vec3 origin, Vec3 from, Vec3 direction) {
  // A capsule that is stouter by half the skin is still clear of what this one slides along.
  const double extra = figure.skin / 2;
  const Figure<3> stout = stouter(figure, extra);
  const Vec3 start = from + (origin - anchor_);
  const Box3 here = translated(stout.bounds, start);
  way_.leeway = 0;
  if (!encloses(region_, here)) return;

  double length = direction == Vec3{} ? 0 : infinity;
  for (int axis = 0; axis < 3; ++axis) {
    const double room = direction[axis] > 0 ? region_.max[axis] - here.max[axis]
                                            : here.min[axis] - region_.min[axis];
    if (direction[axis] != 0) length = min(length, room / abs(direction[axis]));
  }
  const Path<3> path = {stout, start, direction, length};
  Survivor survivors[capacity];
  if (screen_packs(store_->packs, count_, path, path.bounds(), {}, survivors) > 0) {
    length = min(length, survivors[0].free_distance);
    if (length <= 0) return;
  }
  way_ = {figure.capsule, start, direction, length, extra * 0.9};
}

bool Vicinity<3>::search(const Touch<3>& touch) {
  for (int i = 0; i < count_; ++i) {
    if (!store_->triangles[i].is(touch)) continue;
    last_found_ = store_->triangles[i];
    return true;
  }
  return false;
}

void Vicinity<3>::prefetch_tested() const {
  for (int first = 0; first < count_; first += lane_count) {
    const TrianglePack& pack = store_->packs[first / lane_count];
    prefetch(pack.min, sizeof pack.min + sizeof pack.max + sizeof pack.slack);
  }
  unsigned fetched = 0;
  for (const int index : tested_) {
    if (index >= count_) continue;
    prefetch(&store_->triangles[index], sizeof(KeptTriangle) + sizeof(Vec3));
    const unsigned bit = 1U << index / lane_count;
    if ((fetched & bit) == 0) prefetch(&store_->packs[index / lane_count], sizeof(TrianglePack));
    fetched |= bit;
  }
}

Vicinity<3> Vicinities<3>::make() {
  Vicinity<3> made;
  if (count_ == most_stores) return made;
  if (slabs_.empty() || slabs_.back().size() == slabs_.back().capacity()) {
    slabs_.emplace_back().reserve(std::clamp<std::size_t>(16 * count_, 1, largest_slab));
  }
  ++count_;
  made.store_ = &slabs_.back().emplace_back();
  return made;
}

}  // namespace surefoot::detail::movement
