// What a character keeps of its surroundings from one move to the next: the pieces of the bodies
// near it that are convex or not moving, the space that is known to be clear of them, and the
// triangles of a moving platform. It only saves work, and changes no result.
#pragma once

#include <type_traits>

#include "movement/body_clock.hpp"
#include "movement/cached_solids.hpp"
#include "movement/cached_triangles.hpp"
#include "movement/platform_cache.hpp"

namespace surefoot::detail::movement {

template <int D>
class ContactCache {
 public:
  // The character that uses the cache. Positions are relative to `origin`, where its move began.
  struct Request {
    const Bodies<D>& bodies;
    BodyClock clock;
    std::uint32_t mask;
    Vec<D> origin;
    double radius;
    Vec<D> travel;  // How far the character is likely to go in each of its next moves.
  };

  // A copy would not have the memory that `enable` has reserved.
  ContactCache() = default;
  ContactCache(ContactCache&&) noexcept = default;
  ContactCache& operator=(ContactCache&&) noexcept = default;
  ~ContactCache() = default;

  // The cache is empty until this is called. It allocates everything here, so that no move does.
  void enable();

  // Call first in each move. False if the world has changed, and `revalidate` must follow.
  bool begin_move(const Bodies<D>& bodies, std::uint32_t mask) {
    if constexpr (D == 3) triangles_.begin_move();
    solids_.begin_move();
    if (pause_ > 0) --pause_;
    was_changed_ = bodies.changes().revision() != revision_ || mask != mask_;
    knows_clear_place_ &= !was_changed_;
    return !was_changed_;
  }
  // Follows the convex bodies that have moved. After any other change there, drops what it holds.
  void revalidate(const Request& request);

  // Refills the cache unless it already covers `needed`. False if the pieces do not fit.
  bool cover(const Request& request, const Box<D>& needed) {
    return encloses(region(request.origin), needed) || (!is_paused() && refill(request, needed));
  }
  Box<D> region(Vec<D> origin) const { return translated(region_, anchor_ - origin); }
  // Whether the pieces near the character have lately been too many. It then covers nothing.
  bool is_paused() const { return pause_ > 0; }

  bool holds(const Body<D>& body) const { return find(body) != nullptr; }
  // Whether a solid body that is not cached may reach into the region.
  bool has_others() const { return has_others_; }
  // Whether a body in the region may have moved since the world's clock showed `handled`.
  bool has_moved_since(std::uint64_t handled) const { return has_others_ || moved_at_ > handled; }
  // Whether a 2D body in the region has an inside that its pieces do not cover.
  bool has_outlines() const { return has_others_ || has_outlines_; }

  // True only if the collider touches no solid body on its way, which `box` holds.
  bool is_clear(const Collider<D>& collider, Vec<D> origin, const Way<D>& way, const Box<D>& box,
                [[maybe_unused]] CrossedPlanes crossed) {
    if (has_outlines()) return false;
    if constexpr (D == 3) {
      if (!encloses(region(origin), box) || !triangles_.is_clear(collider, origin, way, crossed))
        return false;
      if (solids_.size() == 0) return true;
    }
    return solids_.is_free(origin, box) ||
           ((D == 3 || encloses(region(origin), box)) &&
            solids_.is_clear(collider, origin, way.from, way.reach(), box, region(origin)));
  }

  // A place in the world where the character is known to touch no solid body. It is forgotten when
  // the world changes, and must be when the character's shape does.
  void note_clear_place(Vec<D> place) {
    clear_place_ = place;
    knows_clear_place_ = true;
  }
  void forget_clear_place() { knows_clear_place_ = false; }
  bool is_clear_place(Vec<D> place) const { return knows_clear_place_ && place == clear_place_; }

  // The indices of what `Bodies::visit_solids` gives for a region of the world, and perhaps of more
  // bodies. Null if they are not known.
  using NearBodies = BoundedList<std::uint32_t, 6>;
  const NearBodies* bodies_near(const Box<D>& region) const {
    return encloses(listed_region_, region) ? &listed_ : nullptr;
  }

  CachedSolids<D>& solids() { return solids_; }
  auto& triangles()
    requires(D == 3)
  {
    return triangles_;
  }

  // Null in 2D, and until `enable`.
  PlatformCache* platform() { return platform_.empty() ? nullptr : platform_.data(); }

  // Whether the last move met something, so that the next one probably will.
  bool had_contact() const { return had_contact_; }
  void set_had_contact(bool had_contact) { had_contact_ = had_contact; }
  // Prefetches what the next move will read if it is like the last.
  void prefetch_pieces() const {
    if constexpr (has_large_optimisations) {
      if (was_changed_) prefetch(bodies_.data(), 2 * sizeof(Held));
      solids_.prefetch_pieces();
      if constexpr (D == 3) triangles_.prefetch_pieces();
    }
  }

 private:
  struct Held {
    BodyId id;
    std::size_t first_solid = 0;
    Pose<D> pose;
  };
  struct NoTriangles {};

  const Held* find(const Body<D>& body) const;
  std::size_t load() const;
  void forget();
  bool refill(const Request& request, const Box<D>& needed);
  bool gather(const Body<D>& body);
  bool follow(const Body<D>& body, const Box<D>& bounds);
  // Visits the bodies in the region that the cache can hold, and notes whether there are others.
  bool visit_bodies(const Request& request, FunctionRef<bool(const Body<D>&)> visit);

  std::uint64_t revision_ = 0;  // Of the world's change log, at the last validation.
  std::uint64_t moved_at_ = 0;  // The world's clock at the last move of a cached body.
  std::uint32_t mask_ = 0;
  std::uint8_t moves_ahead_ = 8;  // How many moves one refill should last.
  std::uint8_t pause_ = 0;        // Moves left without a refill, after an overflow.
  bool has_others_ = false, has_outlines_ = false;
  bool had_contact_ = false, is_enabled_ = false;
  bool was_changed_ = false;  // The world, before the last move.
  bool knows_clear_place_ = false;
  Vec<D> clear_place_;
  Vec<D> anchor_;  // The region is relative to this.
  Box<D> region_ = empty_box<D>();
  CachedSolids<D> solids_;
  std::conditional_t<D == 3, CachedTriangles, NoTriangles> triangles_;
  Box<D> listed_region_ = empty_box<D>();  // In the world.
  NearBodies listed_;
  Array<Held> bodies_;
  Array<PlatformCache> platform_;  // One at most. Few moves read it, so it is kept out of line.
};

}  // namespace surefoot::detail::movement
