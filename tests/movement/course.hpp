// A level described from the side, in 2D or 3D, so that one test serves every character shape.
// Positions are given as x and height. In 3D everything extends from -5 to 5 in Z.
#pragma once

#include <type_traits>
#include <vector>

#include <surefoot/surefoot.hpp>

#include "common.hpp"

namespace surefoot::test {

template <int D>
class Course {
 public:
  using Def = CharacterDef<D>;
  using Input = CharacterInput<D>;
  using Move = CharacterMove<D>;
  using State = CharacterState<D>;
  static constexpr int dimensions = D;
  static constexpr double radius = 0.3;

  explicit Course(int shape) : shape_(shape) {}

  // An empty course for the same character shape.
  Course fresh() const { return Course(shape_); }

  static Vec<D> at(double x, double height) {
    Vec<D> v;
    v.x = x;
    v.y = D == 3 ? height : -height;
    return v;
  }
  static Vec2 side_view(Vec<D> v) { return {v.x, D == 3 ? v.y : -v.y}; }

  static Shape<D> prism(const std::vector<Vec2>& outline) {
    std::vector<Vec<D>> points;
    for (const Vec2 corner : outline) {
      if constexpr (D == 3) {
        points.insert(points.end(), {{corner.x, corner.y, -5}, {corner.x, corner.y, 5}});
      } else {
        points.push_back(at(corner.x, corner.y));
      }
    }
    if constexpr (D == 3) {
      return make_hull(points).value();
    } else {
      return make_polygon(points).value();
    }
  }

  static Shape<D> box(Vec2 low, Vec2 high) {
    if constexpr (D == 3) {
      return Box3{{low.x, low.y, -5}, {high.x, high.y, 5}};
    } else {
      return Box2{{low.x, -high.y}, {high.x, -low.y}};
    }
  }

  // A surface without thickness. If one-sided, its front is on the left going from `a` to `b`:
  // upward, if that is along +X.
  static Shape<D> sheet(Vec2 a, Vec2 b, bool one_sided) {
    if constexpr (D == 3) {
      const Vec3 corners[] = {{a.x, a.y, -5}, {a.x, a.y, 5}, {b.x, b.y, 5}, {b.x, b.y, -5}};
      const TriangleIndices triangles[] = {{0, 1, 2}, {0, 2, 3}};
      return make_mesh({corners, triangles, {}, one_sided}).value();
    } else {
      const Vec2 ends[] = {at(b.x, b.y), at(a.x, a.y)};
      return make_chain({.points = ends, .one_sided = one_sided}).value();
    }
  }

  BodyId add(const Shape<D>& shape) { return world.add(shape).value(); }
  BodyId add(Vec2 low, Vec2 high) { return add(box(low, high)); }
  BodyId add_floor() { return add({-99, -1}, {99, 0}); }
  void move_body(BodyId body, Vec2 to, double dt = tick) {
    ASSERT_TRUE(world.move_body(body, {at(to.x, to.y)}, dt));
  }

  // The default 3D character's settings, in either dimension. A circle is only as high as it is
  // wide.
  Def person() const {
    Def def;
    def.shape = static_cast<decltype(def.shape)>(shape_);
    def.gravity = 20;
    def.step = 0.35;
    if constexpr (D == 2)
      def.size = {2 * radius, def.shape == CharacterShape2::circle ? 2 * radius : 1.8};
    return def;
  }
  static Def crate(double size) {
    Def def = {.step = 0};
    def.shape = decltype(def.shape)::box;
    def.gravity = 20;
    resize(def, size / 2, size);
    return def;
  }
  static void resize(Def& def, double half_width, double height) {
    if constexpr (D == 3) {
      def.radius = half_width;
      def.height = height;
    } else {
      def.size = {2 * half_width, height};
    }
  }
  static double height_of(const Def& def) {
    if constexpr (D == 3) {
      return def.height;
    } else {
      return def.size.y;
    }
  }
  double height() const { return height_of(person()); }
  bool is_box() const { return person().shape == decltype(Def::shape)::box; }

  CharacterId spawn(Vec2 feet, Def def) {
    def.position = at(feet.x, feet.y + (D == 2 ? height_of(def) / 2 : 0));
    return world.add_character(def).value();
  }
  CharacterId spawn(Vec2 feet) { return spawn(feet, person()); }

  State state(CharacterId id) const { return world.state(id).value(); }
  Vec2 feet(CharacterId id) const {
    const Def def = world.settings(id).value();
    return side_view(def.position) - Vec2{0, D == 2 ? height_of(def) / 2 : 0};
  }

  static Input walking(double speed) { return {.velocity = at(speed, 0)}; }
  Move move(CharacterId id, const Input& input = {}, double dt = tick) {
    return world.move(id, input, dt).value();
  }
  Move play(CharacterId id, int ticks, const Input& input = {}) {
    for (int i = 1; i < ticks; ++i) move(id, input);
    return move(id, input);
  }

  std::conditional_t<D == 2, World2, World3> world;

 private:
  int shape_;
};

// Calls `play` with an empty course for each of the three shapes in 2D and in 3D.
template <class Play>
void for_each_shape(const Play& play) {
  for (int shape = 0; shape < 3; ++shape) {
    SCOPED_TRACE(testing::Message() << "shape " << shape);
    {
      SCOPED_TRACE("2D");
      Course<2> course(shape);
      play(course);
    }
    SCOPED_TRACE("3D");
    Course<3> course(shape);
    play(course);
  }
}

}  // namespace surefoot::test
