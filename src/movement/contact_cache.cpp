#include "movement/contact_cache.hpp"

#include "shapes/tile_grid.hpp"

namespace surefoot::detail::movement {
namespace {

// Each cached piece makes queries slower, so in dense geometry the cache looks fewer moves ahead.
// The load counts triangles, and each solid as several.
constexpr int min_moves_ahead = 2;
constexpr int usual_moves_ahead = 8;
constexpr int max_moves_ahead = 32;
constexpr std::size_t load_of_solid = 2;
constexpr std::size_t light_load = 12;
constexpr std::size_t heavy_load = 28;
constexpr std::size_t most_load = 84;
template <int D>
constexpr std::size_t max_solids = D == 3 ? 16 : 32;  // Limits bodies too.

// In radii: how far ahead the cache reaches at most, and its margin for each move ahead.
constexpr double furthest_ahead = 12;
constexpr double margin_per_move = 1.0 / 128;

constexpr int pause_when_full = 24;

// In radii: how far beyond the region bodies are listed, where some move. A push looks that far.
constexpr double listing_margin = 1.25;

}  // namespace

template <int D>
void ContactCache<D>::enable() {
  if constexpr (D == 3) triangles_.reserve();
  if constexpr (D == 3 && has_large_optimisations) platform_.resize(1);
  solids_.reserve(max_solids<D>);
  bodies_.reserve(max_solids<D>);
  is_enabled_ = true;
}

template <int D>
auto ContactCache<D>::find(const Body<D>& body) const -> const Held* {
  for (const Held& held : bodies_) {
    if (held.id == body.id) return &held;
  }
  return nullptr;
}

template <int D>
std::size_t ContactCache<D>::load() const {
  std::size_t load = solids_.size() * load_of_solid;
  if constexpr (D == 3) load += triangles_.size();
  return load;
}

template <int D>
void ContactCache<D>::forget() {
  region_ = listed_region_ = empty_box<D>();
  has_outlines_ = false;
  solids_.clear();
  bodies_.clear();
  if constexpr (D == 3) triangles_.clear(anchor_);
}

template <int D>
bool ContactCache<D>::visit_bodies(const Request& request,
                                   FunctionRef<bool(const Body<D>&)> visit) {
  const Bodies<D>& bodies = request.bodies;
  const Box<D> region = translated(region_, anchor_);
  const bool lists = has_large_optimisations && has_moved_since(0);
  const Box<D> searched = lists ? inflated(region, request.radius * listing_margin) : region;
  listed_region_ = lists ? searched : empty_box<D>();
  listed_.clear();
  has_others_ = false;
  moved_at_ = 0;
  return bodies.visit_solids(searched, mask_, [&](const Body<D>& body) {
    if (lists && !listed_.add(body.id.index)) listed_region_ = empty_box<D>();
    if (request.clock.is_moving(body, 0) && !body.shape.is_convex()) return has_others_ = true;
    if (body.moved_at > moved_at_ && was_displaced(body)) moved_at_ = body.moved_at;
    return !intersects(bodies.proxy(body.id.index).bounds, region) || visit(body);
  });
}

// False unless the cache holds the body as it is, or can just move it.
template <int D>
bool ContactCache<D>::follow(const Body<D>& body, const Box<D>& bounds) {
  const Held* held = find(body);
  if (held == nullptr || body.changed_at > revision_) return false;
  if (is_same_pose(body.pose, held->pose)) return true;
  const std::optional<Convex<D>> convex = as_convex(body.shape, body.pose);
  if (!convex) return false;
  solids_.replace(held->first_solid, *convex, bounds);
  bodies_[static_cast<std::size_t>(held - bodies_.data())].pose = body.pose;
  return true;
}

template <int D>
void ContactCache<D>::revalidate(const Request& request) {
  std::size_t unchanged = 0;
  const bool holds = request.mask == mask_ && region_.min.x <= region_.max.x &&
                     visit_bodies(request, [&](const Body<D>& body) {
                       ++unchanged;
                       return follow(body, request.bodies.proxy(body.id.index).bounds);
                     });
  if (!holds || unchanged != bodies_.size()) forget();
  revision_ = request.bodies.changes().revision();
  mask_ = request.mask;
}

template <int D>
bool ContactCache<D>::refill(const Request& request, const Box<D>& needed) {
  if (!is_enabled_) return false;
  anchor_ = request.origin;
  forget();
  const double per_move = largest(abs(request.travel));
  const double reach = furthest_ahead * request.radius;
  const double moves = per_move * moves_ahead_ > reach ? reach / per_move : moves_ahead_;
  region_ = inflated(swept(needed, request.travel * moves),
                     request.radius * margin_per_move * moves_ahead_);
  if (!visit_bodies(request, [&](const Body<D>& body) { return gather(body); })) {
    forget();
    if (moves_ahead_ == min_moves_ahead) pause_ = pause_when_full;
    moves_ahead_ = min_moves_ahead;
    return false;
  }
  if constexpr (D == 3) triangles_.measure(region_);
  const bool is_light = load() <= (moves_ahead_ < usual_moves_ahead ? most_load / 2 : light_load);
  const bool is_heavy = load() > (moves_ahead_ > usual_moves_ahead ? heavy_load : most_load);
  if (is_light && moves_ahead_ < max_moves_ahead) moves_ahead_ *= 2;
  if (is_heavy && moves_ahead_ > min_moves_ahead) moves_ahead_ /= 2;
  return true;
}

template <int D>
bool ContactCache<D>::gather(const Body<D>& body) {
  if (bodies_.size() == max_solids<D>) return false;
  bodies_.push_back({body.id, solids_.size(), body.pose});
  const Box<D> region = translated(region_, anchor_);
  const auto add_solid = [&](const Piece<D>& piece) {
    if (solids_.size() == max_solids<D>) return false;
    solids_.add(piece, body.id.index);
    return true;
  };
  if constexpr (D == 3) {
    const auto add_triangles = [&](std::span<const TrianglePiece> pieces) {
      return triangles_.add(pieces, body.id.index);
    };
    return visit_pieces(body.shape, body.pose, region, add_triangles, add_solid);
  } else {
    has_outlines_ |= !body.shape.is_convex() && tile_grid_in(body.shape) == nullptr;
    return visit_pieces<D>(body.shape, body.pose, region, add_solid);
  }
}

template class ContactCache<2>;
template class ContactCache<3>;

}  // namespace surefoot::detail::movement
