// What a character keeps of its surroundings from one move to the next: the pieces of the bodies
// near it that are not moving, and a corridor that is clear of their triangles. It only saves work,
// and changes no result.
#pragma once

#include <type_traits>

#include "movement/body_clock.hpp"
#include "movement/cached_triangles.hpp"

namespace surefoot::detail::movement {

// A large cache has room for the pieces of a dense mesh.
enum class CacheSize : std::uint8_t { usual, large };

template <int D>
class ContactCache {
 public:
  // Who asks. Positions are relative to `origin`, where its move began.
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

  // Until this is called it holds nothing. It takes all of its memory here, so that no move does.
  void enable(CacheSize size);

  // Must follow a change of the character's shape.
  void forget_shape() {
    if constexpr (D == 3) triangles_.forget_corridor();
  }

  // Comes first in each move. False if the world has changed, and `revalidate` must follow.
  bool begin_move(const Bodies<D>& bodies, std::uint32_t mask) {
    if constexpr (D == 3) triangles_.begin_move();
    return bodies.changes().revision() == revision_ && mask == mask_;
  }
  // Drops what the cache holds if the world has changed there.
  void revalidate(const Request& request);

  // Gathers anew unless it holds all that reaches into `needed`. False if that is too much to hold.
  bool cover(const Request& request, const Box<D>& needed) {
    return encloses(region(request.origin), needed) || refill(request, needed);
  }
  Box<D> region(Vec<D> origin) const { return translated(region_, anchor_ - origin); }

  bool holds(const Body<D>& body) const { return find(body) != nullptr; }
  // Whether a solid body that it does not hold may reach into the region.
  bool has_others() const { return has_others_; }
  // Whether a body in the region may have moved since the world's clock showed `answered`.
  bool has_moved_since(std::uint64_t answered) const { return has_others_ || moved_at_ > answered; }
  // Whether a 2D body in the region has an inside that its pieces do not cover.
  bool has_outlines() const { return has_others_ || has_outlines_; }

  std::span<const Solid> solids() const { return solids_; }
  auto& triangles()
    requires(D == 3)
  {
    return triangles_;
  }

  // Whether the last move met something, so that the next one probably will.
  bool is_hindered() const { return hindered_; }
  void set_hindered(bool hindered) { hindered_ = hindered; }
  void prefetch_pieces() const {
    if constexpr (D == 3) {
      if (hindered_) triangles_.prefetch_blocker();
      if (hindered_ && triangles_.has_culled()) triangles_.prefetch_culled();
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
  std::uint64_t moved_at_ = 0;  // The world's clock at the last move of a body that it holds.
  std::uint32_t mask_ = 0;
  std::uint8_t foresight_ = 8;     // For how many moves it gathers.
  std::uint8_t pause_ = 0;         // How many requests it turns down, after one that was too much.
  std::uint16_t most_solids_ = 0;  // And as many bodies. Zero until it is enabled.
  bool has_others_ = false, has_outlines_ = false;
  bool hindered_ = false;
  Vec<D> anchor_;  // The region is relative to this.
  Box<D> region_ = empty_box<D>();
  Array<Solid> solids_;
  std::conditional_t<D == 3, CachedTriangles, NoTriangles> triangles_;
  Array<Held> bodies_;
};

}  // namespace surefoot::detail::movement
