// Random calls on a small, busy world. Each is a function of its seed and of what the world says,
// so two worlds that are alike get the same calls.
#pragma once

#include <type_traits>
#include <vector>

#include <surefoot/surefoot.hpp>

#include "support/random.hpp"

namespace surefoot::test {

template <int D>
using WorldOf = std::conditional_t<D == 2, World2, World3>;

// Shapes of every kind, built anew each time, as another process would. The first is the ground.
// The kept samples name these, so they must stay as they are.
template <int D>
std::vector<Shape<D>> make_props();
template <>
std::vector<Shape2> make_props();
template <>
std::vector<Shape3> make_props();

// All that some calls gave back, bit for bit.
using Seen = std::vector<std::uint64_t>;

template <int D>
class History {
 public:
  // The world begins with the ground alone.
  explicit History(std::vector<Shape<D>> shapes = make_props<D>());

  // Makes a call, or a few.
  Seen play(std::uint64_t seed);
  // Reads everything back and asks some queries, which changes nothing.
  Seen look(std::uint64_t seed) const;

  std::vector<Shape<D>> props;
  WorldOf<D> world;
};

}  // namespace surefoot::test
