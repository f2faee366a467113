// Measuring in a level, and formatting the results for the clipboard.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/first_person.hpp"

namespace surefoot::app::explore {

/// The vertex nearest to a ray's hit, among the faces near it on screen. A round shape has the
/// vertices that it is drawn with.
Vec3 snap_to_vertex(const World3& world, const Hit3& hit);

/// Up to two marked points. Marking a third starts again.
struct Ruler {
  std::vector<Vec3> points;

  void mark(Vec3 point);
  /// The box between the two, once there are two.
  [[nodiscard]] std::optional<Box3> box() const;
};

/// "1.5, 0, -2": up to seven decimals, without trailing zeros.
std::string numbers_text(Vec3 point);

std::string box_as_cpp(const Box3& box);
/// An element of a scenario's `shapes`.
std::string box_as_scenario(const Box3& box);

/// C++ code for a `CharacterDef3` with the fields that differ from the defaults, and the game's
/// speeds.
std::string tuning_as_cpp(const Tuning& tuning);

}  // namespace surefoot::app::explore
