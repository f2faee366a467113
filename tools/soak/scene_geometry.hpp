// Where a scene's bodies are now, for the judges. It asks `collide.hpp`, and never a world.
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
  /// Of a moving piece, they hold both ends of its last move.
  Box<D> bounds = {};

  /// How deep a character is in it, as if it were solid from all sides. It may give 0 for a depth
  /// that is within `max_depth`.
  [[nodiscard]] double depth_of(const Volume<D>& volume, Vec<D> middle) const;
  [[nodiscard]] Proximity<D> proximity_of(const Volume<D>& volume, Vec<D> middle) const {
    return closest_points(volume.shape_at(middle), shape).value();
  }
};

template <int D>
struct PlacedBarrier : Barrier<D> {
  std::size_t prop = 0;

  /// No way between two points on its two sides, that does not pass through it, is shorter.
  [[nodiscard]] double way_round(Vec<D> from, Vec<D> to) const;
};

template <int D>
class Geometry {
 public:
  /// `layout` must outlive it.
  explicit Geometry(const Layout<D>& layout);

  /// Moves the bodies on by a tick.
  void advance(double dt);

  [[nodiscard]] const Layout<D>& layout() const { return *layout_; }
  [[nodiscard]] std::span<const PlacedPiece<D>> still() const { return still_; }
  /// Of the bodies that have a motion, even while they wait.
  [[nodiscard]] std::span<const PlacedPiece<D>> moving() const { return moving_; }
  [[nodiscard]] std::span<const PlacedBarrier<D>> barriers() const { return barriers_; }
  [[nodiscard]] const Pose<D>& pose(std::size_t prop) const { return states_[prop].pose; }
  /// The furthest that the last tick took a point of a body that is within `reach` of `point`.
  [[nodiscard]] double travel(std::size_t prop, Vec<D> point, double reach) const;

 private:
  struct PropState {
    Pose<D> pose;
    double degrees = 0;
    /// In the last tick.
    double shift = 0, radians = 0;
  };

  void pose_movers();
  void place(PlacedPiece<D>& piece) const;

  const Layout<D>* layout_;
  double time_ = 0;
  std::vector<PropState> states_;
  std::vector<PlacedPiece<D>> still_, moving_;
  /// For each of `moving_`, its bounds at the end of the last tick.
  std::vector<Box<D>> last_bounds_;
  std::vector<PlacedBarrier<D>> barriers_;
};

}  // namespace surefoot::app::soak
