#include "walking/agent_spawns.hpp"

#include <algorithm>

#include "common/random.hpp"

namespace surefoot::app {

Vec3 busiest_goal(const NavMesh& mesh) {
  constexpr std::uint64_t goals = 16, starts = 256;
  Vec3 best;
  int most = -1;
  for (std::uint64_t seed = 0; seed < goals; ++seed) {
    const Vec3 goal = *mesh.random_point(seed);
    const NavField field = *mesh.make_field(goal);
    int count = 0;
    for (std::uint64_t i = 0; i < starts; ++i)
      count += field.heading(*mesh.random_point(goals + i))->complete ? 1 : 0;
    if (count > most) best = goal;
    most = std::max(most, count);
  }
  return best;
}

std::vector<Vec3> find_agent_spawns(const World3& world, Vec3 goal, std::size_t count,
                                    std::uint64_t seed) {
  // The floor counts as full after this many misses in a row.
  constexpr int max_misses = 200;
  const CharacterDef3 def = world.nav_mesh().settings().character;
  const NavField field = *world.nav_mesh().make_field(goal);
  const Vec3 foot = {0, def.radius, 0}, head = {0, def.height - def.radius, 0};
  const Vec3 lift = {0, def.radius, 0};
  Random random(seed);
  World3 taken;
  std::vector<Vec3> spawns;
  for (int misses = 0; spawns.size() < count && misses < max_misses; ++misses) {
    const Found<Vec3> point = field.random_point(random.next());
    if (!point) break;
    // The mesh's heights are not exact, so let the body down onto the ground.
    const Vec3 above = *point + lift;
    const Found<Hit3> ground = world.sweep(Capsule3{above + foot, above + head, def.radius},
                                           lift * -2, {.mask = def.mask & ~agent_layer});
    if (!ground || ground->started_inside || ground->normal.y < forward(def.slope).z) continue;
    const Vec3 feet = above - lift * (2 * ground->fraction - 0.005);
    const Shape3 room = Capsule3{feet + foot, feet + head, 1.01 * def.radius};
    if (taken.overlap_any(room)) continue;
    taken.add(room);
    spawns.push_back(feet);
    misses = 0;
  }
  return spawns;
}

}  // namespace surefoot::app
