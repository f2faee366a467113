// A test level in its own frame, which can be turned, moved, scaled and played at any tick rate.
#pragma once

#include <ostream>
#include <vector>

#include <surefoot/surefoot.hpp>

namespace surefoot::test {

struct Setting {
  const char* name = "plain";
  double rate = 60;
  double scale = 1;  // Units to the metre.
  Pose3 pose = {};
  bool as_solids = false;  // Convex bodies in place of one mesh.
  CharacterShape3 shape = CharacterShape3::capsule;

  friend std::ostream& operator<<(std::ostream& out, const Setting& s) { return out << s.name; }
};

// Settings in which a capsule must behave alike.
std::vector<Setting> capsule_settings();

// A character's positions and ground flags, tick by tick, in metres in the stage's frame.
struct Track {
  std::vector<Vec3> positions;
  std::vector<CharacterMove3> moves;
  double rate = 60;

  Vec3 end() const { return positions.back(); }
  double highest() const;
  int ticks_in_air() const;
  double longest_tick() const;
  // How far any tick's velocity along `axis` is from `speed`, as a share of it.
  double speed_error(int axis, double speed) const;
};

// The velocity of walking at `degrees` from +X toward +Z.
Vec3 toward(double degrees, double speed);
double tan_degrees(double degrees);

// Fails the test if a tick ends inside the level.
class Stage {
 public:
  explicit Stage(const Setting& setting = {}) : setting_(setting) {}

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
  Track play(double seconds, Vec3 velocity = {}, double jump = 0);

  World3 world;
  CharacterId hero;

 private:
  void add_prism(const std::vector<Vec3>& base, Vec3 extrusion);
  Vec3 to_world(Vec3 point) const;
  Vec3 to_stage(Vec3 point) const;

  Setting setting_;
  CharacterDef3 def_;
  std::vector<Vec3> vertices_;  // In the world.
  std::vector<TriangleIndices> triangles_;
  std::vector<TriangleIndices> sheets_;
};

}  // namespace surefoot::test
