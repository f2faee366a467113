// The judge's own copy of a scene's bodies at their current poses. It uses the shape queries of
// `collide.hpp`, and never a `World`.
#pragma once

#include <span>
#include <vector>

#include <surefoot/collide.hpp>

#include "soak/scene_layout.hpp"
#include "soak/scene_volume.hpp"

namespace surefoot::app::soak {

template <int D>
struct PlacedPiece {
  const Piece<D>* local = nullptr;
  std::size_t prop = 0;
  Shape<D> shape = {};
  std::vector<Plane<D>> planes = {};
  /// For a moving piece, the bounds cover both the start and the end of its last move.
  Box<D> bounds = {};

  /// A character's penetration into the piece, taken as solid from all sides. A depth within
  /// `max_depth` may be reported as 0.
  [[nodiscard]] double depth_of(const Volume<D>& volume, Vec<D> middle) const;
  [[nodiscard]] Proximity<D> proximity_of(const Volume<D>& volume, Vec<D> middle) const {
    return closest_points(volume.shape_at(middle), shape).value();
  }
};

template <int D>
struct PlacedBarrier : Barrier<D> {
  std::size_t prop = 0;

  /// A lower bound on the length of a path round the barrier between points on opposite sides.
  [[nodiscard]] double shortest_detour(Vec<D> from, Vec<D> to) const;
};

template <int D>
class Geometry {
 public:
  /// `layout` must outlive the geometry.
  explicit Geometry(const Layout<D>& layout);

  /// Moves the bodies on by a tick.
  void advance(double dt);

  [[nodiscard]] const Layout<D>& layout() const { return *layout_; }
  [[nodiscard]] std::span<const PlacedPiece<D>> static_pieces() const { return static_; }
  /// The pieces of all bodies that have a `Motion`, even while they pause.
  [[nodiscard]] std::span<const PlacedPiece<D>> moving_pieces() const { return moving_; }
  [[nodiscard]] std::span<const PlacedBarrier<D>> barriers() const { return barriers_; }
  [[nodiscard]] const Pose<D>& pose(std::size_t prop) const { return states_[prop].pose; }
  /// An upper bound on how far the last tick moved any point of a body within `reach` of `point`.
  [[nodiscard]] double travel(std::size_t prop, Vec<D> point, double reach) const;

 private:
  struct PropState {
    Pose<D> pose;
    double degrees = 0;
    /// How far the body moved and turned in the last tick.
    double shift = 0, radians = 0;
  };

  void pose_movers();
  void place(PlacedPiece<D>& piece) const;

  const Layout<D>* layout_;
  double time_ = 0;
  std::vector<PropState> states_;
  std::vector<PlacedPiece<D>> static_, moving_;
  /// For each of `moving_`, its bounds at the end of the last tick.
  std::vector<Box<D>> last_bounds_;
  std::vector<PlacedBarrier<D>> barriers_;
};

}  // namespace surefoot::app::soak
