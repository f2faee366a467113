// Small levels with planted faults. Each is built in metres about the origin, and then turned,
// moved and scaled by the test's seed. `--gtest_random_seed=N` gives other levels.
#pragma once

#include <string>
#include <vector>

#include "audit/audit.hpp"
#include "common/random.hpp"
#include "support/scratch_files.hpp"

namespace surefoot::test {

using app::FindingKind;

/// A rectangle on the ground, in X and Z.
using Rect = Box2;

Rect square(Vec2 middle, double side);

class Yard : public ScratchFiles, public testing::WithParamInterface<int> {
 protected:
  /// Half the side of the yard, and a height that no jump gets over.
  static constexpr double half = 4, tall = 3;

  Yard();

  void triangle(Vec3 a, Vec3 b, Vec3 c);
  void quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
  void box(Vec3 min, Vec3 max);
  /// With odd seeds, floors and walls are solid boxes. With even seeds they have no thickness.
  void floor(double y, const std::vector<Rect>& holes = {},
             Rect whole = {{-half, -half}, {half, half}});
  /// The wall's thickness is on the right of the line from `from` to `to`, with X right and Z up.
  void wall(Vec2 from, Vec2 to, double bottom, double top);
  void walls_round(Rect rect, double bottom, double top);
  /// The yard's walls, except the one at +X.
  void three_walls();
  void four_walls(double top = tall) { walls_round({{-half, -half}, {half, half}}, 0, top); }
  /// The sides and the bottom under a hole in the floor at 0.
  void pit(Rect rect, double depth);
  /// A wall along Z at `x`, across the whole yard, with openings in it.
  void wall_across(double x, const std::vector<Vec2>& from_to, double lintel = tall);

  /// A point within `reach` of another along X and Z.
  Vec2 somewhere_near(Vec2 middle, double reach);

  /// The settings, transformed as the level was.
  [[nodiscard]] app::AuditSettings scaled_settings() const;
  /// Writes and loads the level, and audits it.
  void audit(const Executor& executor = {});
  /// Expects just these leaks and traps, each within `reach` of its place, and replays each.
  void expect_faults(const std::vector<Vec3>& leaks, const std::vector<Vec3>& traps,
                     double reach = 1);
  void expect_sound() { expect_faults({}, {}); }
  /// The findings of a kind, with their positions transformed back to the yard's own space.
  [[nodiscard]] std::vector<app::Finding> found(FindingKind kind) const;
  [[nodiscard]] double area() const { return report.reachable_area / (scale_ * scale_); }

  app::Random random;
  /// In metres, as the yard was built.
  app::AuditSettings settings = {.start = Vec3{-3, 0, -3}};
  app::AuditReport report;
  app::Level level;

 private:
  [[nodiscard]] Vec3 placed(Vec3 point) const;
  [[nodiscard]] Vec3 unplaced(Vec3 point) const;
  void replay(const app::Finding& finding) const;

  bool is_solid_;
  double degrees_, scale_;
  Vec3 offset_;
  std::string obj_;
};

}  // namespace surefoot::test
