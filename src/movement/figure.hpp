// A shape that is moved through the surroundings: a character, or a ball that feels the way.
#pragma once

#include <surefoot/shape.hpp>

#include "geometry/convex.hpp"

namespace surefoot::detail::movement {

// All of it is relative to the figure's position.
template <int D>
struct Figure {
  Capsule<D> capsule;  // The figure itself or, if there is a `solid`, a capsule that holds it.
  Box<D> bounds;
  const Convex<D>* solid = nullptr;
  double skin = 0;            // It stops this far short of what blocks it. Above `-graze`.
  double graze = 0;           // It is blocked only by what it would enter deeper than this.
  bool heeds_sides = true;    // Whether it passes through one-sided faces from behind.
  Vec<D> drops_through = {};  // It ignores the one-sided faces that face this way.
};

// A figure on its way.
template <int D>
struct Path {
  const Figure<D>& figure;
  Vec<D> from;
  Vec<D> direction = {};  // Unit or zero.
  double distance = 0;
  double stopping_gap = 0;  // It stops no further than this from anything.
  bool gives_up = false;    // One obstacle that it starts inside settles the answer.

  Box<D> bounds() const { return swept(translated(figure.bounds, from), direction * distance); }
};

template <int D>
Convex<D> convex_at(const Figure<D>& figure, Vec<D> at) {
  if (figure.solid != nullptr) return translated(*figure.solid, at);
  return convex_capsule(figure.capsule.a + at, figure.capsule.b + at, figure.capsule.radius);
}

// A capsule that is wider by `extra` all round.
template <int D>
Figure<D> stouter(Figure<D> figure, double extra) {
  figure.capsule.radius += extra;
  figure.bounds = inflated(figure.bounds, extra);
  return figure;
}

// A ball round its position, which stops at either side of any face.
template <int D>
Figure<D> feeler(double radius) {
  return {.capsule = {{}, {}, radius},
          .bounds = inflated(Box<D>{}, radius),
          .skin = radius / 256,
          .graze = radius / 4096,
          .heeds_sides = false};
}

}  // namespace surefoot::detail::movement
