// Boxes of side 0.5 to 1.5 that fly at 1 to 5 units a second and bounce off the walls of a cube or
// a square, at 60 frames a second. There is about one overlapping pair for every two boxes.
//
// All coordinates are multiples of 1/1024, so floats hold them exactly, and every engine must find
// the very same pairs.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "common/random.hpp"
#include "harness/bench.hpp"

namespace surefoot::bench {

inline constexpr double swarm_frame_time = 1.0 / 60;

template <int D>
struct MovingBox {
  Vec<D> center, half_size;
  Vec<D> step;  ///< How far it went in the last frame.
};

template <int D>
class Swarm {
 public:
  explicit Swarm(std::size_t count)
      : boxes_(count), wall_(std::pow(static_cast<double>(count), 1.0 / D)) {
    app::Random random(1);
    const auto snapped = [](double v) { return std::round(v * 1024) / 1024; };
    for (MovingBox<D>& moving : boxes_) {
      Vec<D> direction;
      for (int axis = 0; axis < D; ++axis) direction[axis] = random.between(-1, 1);
      direction = normalized(direction) * (random.between(1, 5) * swarm_frame_time);
      for (int axis = 0; axis < D; ++axis) {
        moving.center[axis] = snapped(random.between(-wall_, wall_));
        moving.half_size[axis] = snapped(random.between(0.25, 0.75));
        moving.step[axis] = snapped(direction[axis]);
      }
    }
  }

  void advance() {
    for (MovingBox<D>& moving : boxes_) {
      for (int axis = 0; axis < D; ++axis) {
        if (std::abs(moving.center[axis] + moving.step[axis]) > wall_) moving.step[axis] *= -1;
      }
      moving.center += moving.step;
    }
  }

  [[nodiscard]] const std::vector<MovingBox<D>>& boxes() const { return boxes_; }

 private:
  std::vector<MovingBox<D>> boxes_;
  double wall_;
};

/// Counts pairs, with a checksum that does not depend on their order.
struct PairTally {
  void add(std::uint64_t a, std::uint64_t b) {
    ++count;
    checksum += static_cast<std::uint32_t>((a * a + b * b) * 2654435761U + a * b);
  }

  std::uint64_t count = 0;
  std::uint32_t checksum = 0;
};

/// Times `play(tally)`, which moves every box to its position in the swarm and finds the pairs. The
/// first frames, in which the engines' BVHs settle, are not timed.
template <int D, class Play>
Sample time_frames(Swarm<D>& swarm, const Play& play) {
  constexpr int settling_frames = 30;
  constexpr int timed_frames = 30;
  PairTally tally;
  double seconds = 0;
  for (int frame = -settling_frames; frame < timed_frames; ++frame) {
    swarm.advance();
    const double start = thread_seconds();
    play(tally);
    if (frame >= 0) seconds += thread_seconds() - start;
  }
  return {seconds * 1e3 / timed_frames,
          {{"pairs", static_cast<double>(tally.count), 0},
           {"checksum", static_cast<double>(tally.checksum), 0}}};
}

/// Each is defined in its peer's folder.
Sample find_pairs_with_bullet(Swarm<3> swarm);
Sample find_pairs_with_box2d(Swarm<2> swarm);

}  // namespace surefoot::bench
