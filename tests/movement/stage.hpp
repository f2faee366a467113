// A test level in its own frame, which can be turned, moved, scaled and played at any tick rate.
#pragma once

#include <ostream>
#include <vector>

#include <surefoot/surefoot.hpp>

#include "common.hpp"

namespace surefoot::test {

// How a stage is placed in the world and played.
struct Variant {
  const char* name = "default";
  double rate = 60;
  double scale = 1;  // Units to the metre.
  Pose3 pose = {};
  bool as_solids = false;  // Convex bodies in place of one mesh.
  CharacterShape3 shape = CharacterShape3::capsule;

  friend std::ostream& operator<<(std::ostream& out, const Variant& s) { return out << s.name; }
};

// Variants in which a capsule must behave the same.
std::vector<Variant> capsule_variants();

// A character's positions and ground flags, tick by tick, in metres in the stage's frame.
struct Trajectory {
  std::vector<Vec3> positions;
  std::vector<CharacterMove3> moves;
  double rate = 60;

  Vec3 end() const { return positions.back(); }
  double highest() const;
  int ticks_in_air() const;
  double longest_tick() const;
  // The largest relative error of any tick's velocity along `axis`, compared with `speed`.
  double speed_error(int axis, double speed) const;
};

// The velocity of walking at `degrees` from +X toward +Z.
Vec3 toward(double degrees, double speed);
double tan_degrees(double degrees);

// `play` fails the test if a tick ends with the character inside the level.
class Stage {
 public:
  explicit Stage(const Variant& variant = {}) : variant_(variant) {}

  Stage& box(Vec3 min, Vec3 max);
  Stage& floor() { return box({-30, -1, -30}, {30, 0, 30}); }
  // A convex outline in X and Y, from -25 to 25 in Z.
  Stage& profile(const std::vector<Vec2>& outline);
  // A convex outline in X and Z, from 0 to 4 in Y.
  Stage& wall(const std::vector<Vec2>& outline);
  Stage& sheet(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
  Stage& stairs(double rise, double run, int count);

  // Builds the level and adds the character, with its settings in metres.
  void spawn(Vec3 position, CharacterDef3 def = {});
  // Spawns a centimetre above `position` and waits for half a second.
  void stand(Vec3 position, const CharacterDef3& def = {});
  // A jump is asked for on the first tick only.
  Trajectory play(double seconds, Vec3 velocity = {}, double jump = 0);

  World3 world;
  CharacterId hero;

 private:
  template <class To3D>
  Stage& prism(const std::vector<Vec2>& base, const To3D& to_3d, Vec3 extrusion);
  Vec3 to_world(Vec3 point) const;
  Vec3 to_stage(Vec3 point) const;

  Variant variant_;
  CharacterDef3 def_;
  std::vector<Vec3> vertices_;  // In the world.
  std::vector<TriangleIndices> triangles_;
  std::vector<TriangleIndices> sheets_;
};

}  // namespace surefoot::test
