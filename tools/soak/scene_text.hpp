// Describes scenes and moves, for findings and traces.
#pragma once

#include <sstream>
#include <string>

#include "soak/scene_judge.hpp"
#include "soak/scene_script.hpp"

namespace surefoot::app::soak {

template <int D>
std::ostream& operator<<(std::ostream& out, Vec<D> v) {
  // Adding zero turns -0 into 0.
  for (int axis = 0; axis < D; ++axis) out << (axis == 0 ? '(' : ',') << v[axis] + 0.0;
  return out << ')';
}

template <class... Parts>
std::string text_of(const Parts&... parts) {
  std::ostringstream text;
  text.precision(7);
  (text << ... << parts);
  return text.str();
}

/// A line for each body, and one for each of its pieces.
template <int D>
std::string describe(const Layout<D>& layout);

/// These three return part of a line, without a newline.
template <int D>
std::string describe(const Pose<D>& pose);
template <int D>
std::string describe(const CharacterDef<D>& def);
template <int D>
std::string describe(const Action<D>& action, const CharacterMove<D>& outcome);

}  // namespace surefoot::app::soak
