// The levels that the soak walks. All are in metres, near their own origin, and closed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/level.hpp"
#include "common/random.hpp"
#include "soak/oracle.hpp"

namespace surefoot::app::soak {

enum class ArenaKind : std::uint8_t { soup, closed, real };

struct Arena {
  ArenaKind kind;
  std::string name;
  MeshSolid mesh;
  Oracle oracle;
  /// Places for soles, not all of which need have room.
  std::vector<Vec3> starts;
  /// Below this height, a character has fallen off the level.
  double lowest = -unlimited;
};

/// A room with loose triangles, slivers, doubled faces, planks and crates thrown into it.
Arena make_soup(Random& random);

/// A jagged cave, a hall with sharp corners, stairs and crates, or a tilted box.
Arena make_closed(Random& random);

/// A level with a cage round it. Throws `InputError` if it has no floor.
Arena make_real(const Level& level);

}  // namespace surefoot::app::soak
