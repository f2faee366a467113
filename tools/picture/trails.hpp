// Where characters have been, kept for a picture.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <surefoot/math.hpp>

namespace surefoot::app {

struct TrailPoint {
  Vec3 position;
  /// False if the character was teleported here.
  bool joined;
};

using Trail = std::vector<TrailPoint>;

/// Records the last `max_ticks` of the first `max_trails` characters. More would clutter the
/// picture.
class TrailRecorder {
 public:
  static constexpr std::size_t max_trails = 2000;
  static constexpr std::uint64_t max_ticks = 1200;

  /// `ticks` is the length of the whole run.
  TrailRecorder(std::span<const Vec3> starts, std::uint64_t ticks);

  /// Call after every tick. `teleported` lists the characters that did not walk to their position.
  void record(std::span<const Vec3> positions, std::span<const std::size_t> teleported);

  [[nodiscard]] std::span<const Trail> trails() const { return trails_; }

 private:
  std::vector<Trail> trails_;
  std::uint64_t ticks_left_;
};

}  // namespace surefoot::app
