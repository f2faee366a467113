// A picture made of floor plans, one for each storey.
#pragma once

#include <span>
#include <vector>

#include <surefoot/world3.hpp>

#include "picture/plan.hpp"
#include "picture/storeys.hpp"

namespace surefoot::app {

inline constexpr Color picture_text = Color::hex(0x9fb0c3);

class PlanSheet {
 public:
  /// Draws the part of a level within `bounds`, cut open so that nearly all `places` are visible.
  /// These are a few thousand points where characters stood.
  PlanSheet(const Level& level, std::span<const Vec3> places, const Box3& bounds,
            const CutLimits& limits = {});

  /// The same for every plan.
  [[nodiscard]] const PlanView& view() const { return view_; }
  /// What is drawn: the level without its ceilings.
  [[nodiscard]] const LevelMesh& mesh() const { return mesh_; }
  /// The plans, and the heights that they are cut at, from the lowest up.
  [[nodiscard]] std::span<Image> plans() { return plans_; }
  [[nodiscard]] std::span<const double> cuts() const { return cuts_; }

  [[nodiscard]] Headroom headroom(Vec3 place) const;
  /// The lowest plan that shows a place, or null.
  Image* plan_for(Vec3 place);

  /// All plans with captions and a ruler, and `footer` empty rows of pixels below.
  [[nodiscard]] Image compose(int footer = 0) const;

 private:
  LevelMesh mesh_;
  World3 world_;
  std::vector<double> cuts_;
  std::vector<Image> plans_;
  PlanView view_ = {};
  int columns_ = 1;
};

}  // namespace surefoot::app
