// Building a mesh's BVH, and a level that is large enough for that to matter.
#pragma once

#include "harness/bench.hpp"

namespace surefoot::bench {

/// A million triangles: uneven terrain, 0.8 km by 0.6, and 25,000 turned boxes standing on it.
app::Level make_large_level();
/// The same kind of level with `millions` million triangles, over a larger area.
LevelMesh make_large_mesh(std::uint32_t millions);

struct BuildCost {
  double seconds = 0;
  /// All that queries need, the vertices included.
  double bytes = 0;
};

/// Each is defined in its peer's folder, and builds with the peer's default settings.
BuildCost build_with_jolt(const LevelMesh& mesh);
BuildCost build_with_embree(const LevelMesh& mesh);

}  // namespace surefoot::bench
