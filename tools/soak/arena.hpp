// Arenas: closed triangle meshes for one 3D character to walk in. They are in metres, near the
// origin.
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
  /// Candidate positions for a character's feet. Some may have no room for a character.
  std::vector<Vec3> starts;
  /// Below this height, a character has fallen off the level.
  double lowest = -unlimited;
};

/// A room with loose triangles, slivers, doubled faces, planks and crates thrown into it.
Arena make_soup(Random& random);

/// A jagged cave, a hall with sharp corners, stairs and crates, or a tilted box.
Arena make_closed(Random& random);

/// A level with a box around it. Throws `InputError` if it has no floor.
Arena make_real(const Level& level);

}  // namespace surefoot::app::soak
