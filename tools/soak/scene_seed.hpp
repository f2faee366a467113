// One seed of generated scenes. The `scene_` files need only the core library.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>

#include "soak/scene_walk.hpp"

namespace surefoot::app::soak {

inline constexpr std::uint64_t scenes_per_seed = 4;

/// Determines a walk completely. Even walks are in 2D, and odd walks in 3D.
struct SceneId {
  SceneKind kind = SceneKind::rubble;
  std::uint64_t seed = 0, walk = 0;

  [[nodiscard]] int dimensions() const { return walk % 2 == 0 ? 2 : 3; }
};

/// If `trace` is set, the scene and a line for every move are written to it.
WalkOutcome play_scene(const SceneId& id, std::ostream* trace = nullptr);

/// Such as "movers seed 7 walk 1 (3D): inside: tick 40, character 0: ...".
std::string describe(const SceneId& id, const Finding& finding);

}  // namespace surefoot::app::soak
