// Building a mesh's tree, and a level that is large enough for that to matter.
#pragma once

#include "harness/bench.hpp"

namespace surefoot::bench {

/// A million triangles: uneven terrain, 0.8 km by 0.6, and 25,000 turned boxes standing on it.
app::Level make_large_level();
/// The same kind of ground, over as many times the area.
LevelMesh make_large_mesh(std::uint32_t millions);

struct Building {
  double seconds = 0;
  /// All that queries need, the vertices included.
  double bytes = 0;
};

/// Each is defined in its peer's folder, and builds with the peer's default settings.
Building build_with_jolt(const LevelMesh& mesh);
Building build_with_embree(const LevelMesh& mesh);

}  // namespace surefoot::bench
