// What a character keeps of its surroundings from one move to the next: the pieces of the bodies
// near it that are not moving, a corridor that is clear of their triangles, and the triangles of a
// moving platform. It only saves work, and changes no result.
#pragma once

#include <type_traits>

#include "movement/body_clock.hpp"
#include "movement/cached_triangles.hpp"
#include "movement/platform_cache.hpp"

namespace surefoot::detail::movement {

// A large cache has room for the pieces of a dense mesh.
enum class CacheSize : std::uint8_t { usual, large };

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

  struct Solid {
    Box<D> bounds;  // In the world, as is the piece.
    std::uint32_t body = 0;
    Piece<D> piece;
  };

  // A copy would not have the memory that `enable` has reserved.
  ContactCache() = default;
  ContactCache(ContactCache&&) noexcept = default;
  ContactCache& operator=(ContactCache&&) noexcept = default;
  ~ContactCache() = default;

  // The cache is empty until this is called. It allocates everything here, so that no move does.
  void enable(CacheSize size);

  // Call after any change of the character's shape.
  void forget_shape() {
    if constexpr (D == 3) triangles_.forget_corridor();
  }

  // Call first in each move. False if the world has changed, and `revalidate` must follow.
  bool begin_move(const Bodies<D>& bodies, std::uint32_t mask) {
    if constexpr (D == 3) triangles_.begin_move();
    return bodies.changes().revision() == revision_ && mask == mask_;
  }
  // Drops what the cache holds if the world has changed there.
  void revalidate(const Request& request);

  // Refills the cache unless it already covers `needed`. False if the pieces do not fit.
  bool cover(const Request& request, const Box<D>& needed) {
    return encloses(region(request.origin), needed) || refill(request, needed);
  }
  Box<D> region(Vec<D> origin) const { return translated(region_, anchor_ - origin); }

  bool holds(const Body<D>& body) const { return find(body) != nullptr; }
  // Whether a solid body that is not cached may reach into the region.
  bool has_others() const { return has_others_; }
  // Whether a body in the region may have moved since the world's clock showed `handled`.
  bool has_moved_since(std::uint64_t handled) const { return has_others_ || moved_at_ > handled; }
  // Whether a 2D body in the region has an inside that its pieces do not cover.
  bool has_outlines() const { return has_others_ || has_outlines_; }

  std::span<const Solid> solids() const { return solids_; }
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
  void prefetch_pieces() const {
    if constexpr (D == 3) {
      if (had_contact_) triangles_.prefetch_blocker();
      if (had_contact_ && triangles_.has_culled()) triangles_.prefetch_culled();
    }
  }

 private:
  struct Held {
    BodyId id;
    Pose<D> pose;
  };
  struct NoTriangles {};

  const Held* find(const Body<D>& body) const;
  std::size_t load() const;
  void forget();
  bool refill(const Request& request, const Box<D>& needed);
  bool gather(const Body<D>& body);
  // Visits the bodies in the region that are not moving, and notes whether there are others.
  bool visit_still_bodies(const Request& request, FunctionRef<bool(const Body<D>&)> visit);

  std::uint64_t revision_ = 0;  // Of the world's change log, at the last validation.
  std::uint64_t moved_at_ = 0;  // The world's clock at the last move of a cached body.
  std::uint32_t mask_ = 0;
  std::uint8_t moves_ahead_ = 8;  // How many moves one refill should last.
  std::uint8_t pause_ = 0;        // Refills left to skip after an overflow.
  std::uint16_t max_solids_ = 0;  // Limits bodies too. Zero until `enable`.
  bool has_others_ = false, has_outlines_ = false;
  bool had_contact_ = false;
  Vec<D> anchor_;  // The region is relative to this.
  Box<D> region_ = empty_box<D>();
  Array<Solid> solids_;
  std::conditional_t<D == 3, CachedTriangles, NoTriangles> triangles_;
  Array<Held> bodies_;
  Array<PlatformCache> platform_;  // One at most. Few moves read it, so it is kept out of line.
};

}  // namespace surefoot::detail::movement
