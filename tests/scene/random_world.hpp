// A world of seeded random bodies, beside a plain list of what it should hold.
#pragma once

#include <gtest/gtest.h>

#include <vector>

#include <surefoot/collide.hpp>

#include "math/frame.hpp"
#include "scene/bodies.hpp"
#include "support/random.hpp"

namespace surefoot::test {

// Lets a test move bodies as characters do.
template <int D>
struct OpenWorld : Scene<D> {
  using Scene<D>::bodies;
};

template <int D>
Shape<D> cube(double side, Vec<D> center = {}) {
  return Box<D>::from_center(center, detail::splat<D>(side));
}

template <int D>
struct Listed : BodyDef<D> {
  BodyId id;
  Shape<D> shape;
  bool character = false;

  Shape<D> placed() const { return shape.placed(this->pose); }
};

template <int D>
class RandomWorld {
 public:
  // Bodies are about `size` across, and lie about `middle`.
  RandomWorld(std::uint64_t seed, double size, Vec<D> middle = {})
      : random(seed), scale(size), place(middle) {
    for (int i = 0; i < 120; ++i) add();
  }

  Vec<D> point() { return place + random.point<D>((D == 2 ? 14 : 6) * scale); }

  Pose<D> pose() { return {point(), random.chance(0.5) ? random.turn<D>() : Rotation<D>{}}; }

  Shape<D> convex() {
    const Vec<D> size = detail::abs(offset()) + detail::splat<D>(0.2 * scale);
    switch (random.below(6)) {
      case 0:
        return Ball<D>{offset(), size.x};
      case 1:
        return Capsule<D>{offset(), offset(), size.x / 2};
      case 2:
        return Oval<D>{offset(), size};
      case 3:
        return make_hull(points(7)).value();
      default:
        return Box<D>::from_center(offset(), size * 2);
    }
  }

  Shape<D> any_shape() {
    if (random.chance(0.8)) return convex();
    if (random.chance(0.5)) return make_compound(std::vector{convex(), convex(), convex()}).value();
    const std::vector<Vec<D>> corners = points(6);
    if constexpr (D == 2) {
      return make_chain({corners}).value();
    } else {
      const std::vector<TriangleIndices> triangles = {{0, 1, 2}, {1, 2, 3}, {3, 4, 5}};
      const std::vector<std::uint32_t> materials = {7, 8, 9};
      return make_mesh({corners, triangles, materials}).value();
    }
  }

  Filter filter() {
    if (random.chance(0.4)) return {};
    Filter some = {.mask = random.below(8), .triggers = random.chance(0.5)};
    if (random.chance(0.5)) some.ignore = listed[random.below(listed.size())].id;
    if (random.chance(0.5)) some.accept = [](BodyId, std::uint64_t data) { return data % 3 != 0; };
    return some;
  }

  static bool sees(const Filter& filter, const Listed<D>& body) {
    return (filter.mask & body.layers) != 0 && body.id != filter.ignore &&
           (filter.triggers || !body.trigger) &&
           (!filter.accept || filter.accept(body.id, body.user_data));
  }

  // Moves, turns, changes, removes and adds some of the bodies.
  void churn() {
    for (Listed<D>& body : listed) {
      if (random.chance(0.6)) change(body);
    }
    for (int i = 0; i < 10; ++i) {
      const auto gone = listed.begin() + random.below(listed.size());
      EXPECT_TRUE(world.remove(gone->id));
      listed.erase(gone);
    }
    for (int i = 0; i < 10; ++i) add();
  }

  Random random;
  double scale;
  Vec<D> place;
  OpenWorld<D> world;
  std::vector<Listed<D>> listed;

 private:
  Vec<D> offset() { return random.point<D>(scale); }

  std::vector<Vec<D>> points(std::size_t count) {
    std::vector<Vec<D>> made(count);
    for (Vec<D>& corner : made) corner = offset() * 1.5;
    return made;
  }

  void add() {
    Listed<D> body;
    body.pose = pose();
    body.layers = random.below(8);
    body.user_data = random.below(1000);
    body.character = random.chance(0.15);
    body.trigger = !body.character && random.chance(0.15);
    body.shape = body.character ? convex() : any_shape();
    body.id = body.character ? *world.bodies().add_character(body.shape, body)
                             : *world.add(body.shape, body);
    listed.push_back(body);
  }

  void change(Listed<D>& body) {
    if (body.character) {
      body.pose.position += offset();
      world.bodies().move_character(body.id, {&body.pose.position, 1});
    } else if (random.chance(0.7)) {
      body.pose = {body.pose.position + offset(), pose().rotation};
      EXPECT_TRUE(world.move_body(body.id, body.pose, 0.1));
    } else if (random.chance(0.5)) {
      EXPECT_TRUE(world.teleport_body(body.id, body.pose = pose()));
    } else {
      EXPECT_TRUE(world.set_shape(body.id, body.shape = any_shape()));
      EXPECT_TRUE(world.set_layers(body.id, body.layers = random.below(8)));
      EXPECT_TRUE(world.set_user_data(body.id, body.user_data = random.below(1000)));
    }
  }
};

// Every field has the same bits, but for the body's generation.
template <int D>
bool same(const Hit<D>& a, const Hit<D>& b) {
  return a.body.index == b.body.index && a.user_data == b.user_data && a.part == b.part &&
         a.primitive == b.primitive && a.material == b.material &&
         a.started_inside == b.started_inside && a.distance == b.distance &&
         a.fraction == b.fraction && a.point == b.point && a.normal == b.normal &&
         a.surface_normal == b.surface_normal;
}

template <int D>
bool same(const Found<Hit<D>>& a, const Found<Hit<D>>& b) {
  return a && b ? same(*a, *b) : !a && !b && a.error().code == b.error().code;
}

}  // namespace surefoot::test
