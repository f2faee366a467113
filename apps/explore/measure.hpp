// Reading places off a level, and the text that they are copied as.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/first_person.hpp"

namespace surefoot::app::explore {

/// The vertex nearest to a ray's hit, of the faces there and of those that look close to it. A ball
/// has the vertices that it is drawn with.
Vec3 snap_to_vertex(const World3& world, const Hit3& hit);

/// Up to two marked points. A third starts afresh.
struct Ruler {
  std::vector<Vec3> points;

  void mark(Vec3 point);
  /// The box between the two, once there are two.
  [[nodiscard]] std::optional<Box3> box() const;
};

/// "1.5, 0, -2", to the ten-millionth, with no more digits than that needs.
std::string numbers_text(Vec3 point);

std::string box_as_cpp(const Box3& box);
/// An element of a scenario's `shapes`.
std::string box_as_scenario(const Box3& box);

/// A `CharacterDef3` with what differs from its defaults, and the game's own speeds.
std::string tuning_as_cpp(const Tuning& tuning);

}  // namespace surefoot::app::explore
