#include "soak/scene_layout.hpp"

#include <utility>

#include "soak/sampling.hpp"
#include "soak/scene_props.hpp"

namespace surefoot::app::soak {
namespace {

constexpr Vec3 about_y = {0, 1, 0};
constexpr Vec3 about_z = {0, 0, 1};

template <int D>
class LayoutBuilder {
 public:
  explicit LayoutBuilder(Random& random)
      : random_(random),
        side_(D == 2 ? random.whole(7, 12) : random.whole(4, 7)),
        height_(random.whole(5, 7)) {
    const Vec<D> low = point_at<D>(-side_, 0, -side_);
    const Vec<D> high = point_at<D>(side_, height_, side_);
    layout_.room = united<D>({low, low}, {high, high});
    const double thickness = one_of(random, {0.0, 0.0, 0.02, 1.0});
    const bool one_sided = chance(2);
    for (Prop<D>& wall : room_props(layout_.room, thickness, one_sided)) {
      wall.synced = chance(8);
      layout_.props.push_back(std::move(wall));
    }
  }

  Layout<D> build(SceneKind kind) {
    const bool needs_gravity = kind == SceneKind::rubble || kind == SceneKind::frame;
    layout_.top_down = D == 2 && !needs_gravity && chance(4);
    switch (kind) {
      case SceneKind::rubble:
        add_rubble(D == 2 ? random_.whole(8, 40) : random_.whole(20, 80));
        break;
      case SceneKind::one_way:
        add_one_way(random_.whole(3, 8));
        add_obstacles(random_.whole(0, 2));
        break;
      case SceneKind::movers:
        add_movers(random_.whole(1, 4));
        add_obstacles(random_.whole(0, 4));
        break;
      case SceneKind::characters:
        if (chance(2)) add_shaft();
        add_movers(random_.whole(0, 1));
        add_obstacles(random_.whole(0, 3));
        break;
      case SceneKind::settings:
      case SceneKind::frame:
        add_obstacles(random_.whole(0, 6));
        add_one_way(random_.whole(0, 3));
        break;
      case SceneKind::mixed:
        add_rubble(random_.whole(0, 12));
        add_obstacles(random_.whole(1, 4));
        add_one_way(random_.whole(0, 3));
        add_movers(random_.whole(1, 3));
        break;
    }
    return std::move(layout_);
  }

 private:
  double between(double low, double high) { return random_.between(low, high); }
  bool chance(int count) { return one_in(random_, count); }

  Vec<D> anywhere(double height) {
    const double x = between(1 - side_, side_ - 1);
    return point_at<D>(x, height, between(1 - side_, side_ - 1));
  }

  Vec<D> random_half(Vec3 least, Vec3 most) {
    const Vec3 half = {between(least.x, most.x), between(least.y, most.y),
                       between(least.z, most.z)};
    return extents<D>(half.x, half.y, half.z);
  }

  // Tilts by `degrees` and, in 3D, then turns to a random heading.
  Rotation<D> tilted(double degrees) {
    const Rotation<D> tilt = turn_about<D>(about_z, chance(2) ? degrees : -degrees);
    if (D == 2) return tilt;
    return turn_about<D>(about_y, chance(2) ? 90 * random_.whole(0, 3) : between(0, 360)) * tilt;
  }

  void add(Prop<D> prop, Vec<D> position, const Rotation<D>& turn = {}) {
    prop.pose = {position, turn};
    prop.synced = !prop.motion && chance(12);
    layout_.props.push_back(std::move(prop));
  }

  void add_with_top_at(double top, Prop<D> prop, const Rotation<D>& turn) {
    const double height = top - top_of(prop.shape.placed({{}, turn}).bounds());
    add(std::move(prop), anywhere(height), turn);
  }

  Prop<D> rock(double size) {
    std::vector<Vec<D>> points(D == 2 ? 6 : 10);
    for (Vec<D>& point : points) point = random_point(random_, extents<D>(size, 0.7 * size, size));
    return hull_prop("rock", std::move(points));
  }

  Prop<D> random_box(std::string_view name, Vec3 least, Vec3 most) {
    const Vec<D> half = random_half(least, most);
    return box_prop(name, half, chance(3));
  }

  Prop<D> ridge() {
    const Vec3 half = {between(0.02, 0.5), 0.3, between(0.5, 3)};
    const double peak = between(-half.x, half.x);
    std::vector<Vec<D>> points;
    for (const double z : {-half.z, half.z}) {
      points.insert(points.end(), {point_at<D>(-half.x, -half.y, z),
                                   point_at<D>(half.x, -half.y, z), point_at<D>(peak, half.y, z)});
    }
    return hull_prop("ridge", std::move(points));
  }

  void add_rubble(int count) {
    layout_.step = chance(2) ? 0.35 : between(0.1, 0.5);
    const int only = random_.whole(0, 5);  // Above 3, all four sorts are mixed.
    for (int i = 0; i < count; ++i) {
      const double top = layout_.step * between(0.2, 0.95);
      const int sort = only > 3 ? random_.whole(0, 3) : only;
      const Rotation<D> turn = tilted(sort < 2 ? between(0, 90) : 0);
      if (sort == 0) add_with_top_at(top, rock(0.3), turn);
      if (sort == 1)
        add_with_top_at(top, random_box("brick", {0.05, 0.03, 0.05}, {0.3, 0.1, 0.2}), turn);
      if (sort == 2) add_with_top_at(top, ridge(), turn);
      if (sort == 3) {
        const Vec<D> end = extents<D>(0, 0, between(0.3, 1.5));
        add_with_top_at(top, pipe_prop("pipe", end, between(0.02, 0.2)), turn);
      }
    }
  }

  Prop<D> random_face(std::string_view name, bool one_sided) {
    const double half_x = between(0.5, 3);
    return face_prop<D>(name, half_x, between(1, 3), one_sided);
  }

  void add_obstacles(int count) {
    for (int i = 0; i < count; ++i) {
      const Vec<D> low = anywhere(between(0, 0.6));
      const Vec<D> high = anywhere(between(1, 2.4));
      const Rotation<D> horizontal = tilted(0);
      const Rotation<D> upright = tilted(90);
      const Rotation<D> sloped = tilted(between(0, 75));
      switch (random_.whole(0, 7)) {
        case 0:
          add(random_box("crate", {0.2, 0.1, 0.2}, {1.2, 0.8, 1.2}), low, horizontal);
          break;
        case 1:
          add(random_box("ramp", {1.5, 0.05, 1}, {3, 0.3, 2}), low, sloped);
          break;
        case 2:
          add(random_box("ceiling", {1, 0.01, 1}, {2, 0.1, 2}), high, horizontal);
          break;
        case 3:
          add(random_box("wall", {1, 0.005, 1}, {2.5, 0.1, 3}), low, upright);
          break;
        case 4:
          add(random_face("sheet", false), high, sloped);
          break;
        case 5:
          add(grate_prop<D>(random_.whole(8, 16), 2), high, upright);
          break;
        case 6:
          add(pipe_prop("bar", extents<D>(0, 0, 3), 0.02), high, horizontal);
          break;
        default:
          add(rock(1.2), low);
          break;
      }
    }
  }

  void add_tiles() {
    const auto columns = static_cast<std::uint32_t>(2 * side_);
    const auto rows = static_cast<std::uint32_t>(height_);
    std::vector<Tile> tiles(std::size_t{columns} * rows);
    for (int run = random_.whole(4, 12); run > 0; --run) {
      const Tile kind = one_of(random_, {tile::one_way, tile::one_way, tile::one_way, tile::solid,
                                         tile::solid, tile::slope_up, tile::slope_down});
      const std::size_t first = columns + random_.next() % (tiles.size() - columns);
      const std::size_t end = first + (kind > tile::one_way ? 1 : random_.whole(1, 6));
      for (std::size_t i = first; i < std::min(end, tiles.size()); ++i) tiles[i] = kind;
    }
    if constexpr (D == 2) add(tiles_prop(columns, tiles), layout_.room.min);
  }

  void add_one_way(int count) {
    if (D == 2 && count > 0 && chance(2)) {
      add_tiles();
      return;
    }
    for (int i = 0; i < count; ++i) {
      const double tilt = one_of(random_, {0.0, 0.0, between(0, 80), 90.0, between(90, 180)});
      const Vec<D> position = anywhere(between(0.2, 3));
      const Rotation<D> turn = tilted(tilt);
      add(random_face("one-sided face", true), position, turn);
    }
  }

  // The body's mean speed while it moves is from 0.25 to 12 m/s.
  Motion<D> oscillation(Vec<D> swing) {
    Motion<D> motion = {.swing = swing, .phase = between(0, 1), .eased = chance(2)};
    motion.pause = chance(2) ? 0 : between(0, 0.4);
    motion.period = 2 * length(swing) / log_uniform(random_, 0.25, 12) / (1 - motion.pause);
    return motion;
  }

  void add_moving(Prop<D> prop, Vec<D> position, const Motion<D>& motion) {
    prop.motion = motion;
    add(std::move(prop), position);
  }

  // A mesh has no inside, so platforms are kept too thin to contain a whole character.
  Prop<D> platform(std::string_view name) {
    if (chance(5)) return random_face(name, chance(2));
    return random_box(name, {0.6, 0.02, 0.6}, {2, 0.12, 2});
  }

  void add_lift() {
    const Vec<D> foot = anywhere(between(-0.3, 0.3));
    const Motion<D> motion = oscillation(default_up<D> * between(1, height_));
    add_moving(platform("lift"), foot, motion);
    if (chance(2)) return;
    // A roof to crush the rider against, and bars that the rider must not be thrown through.
    const Vec<D> roof = foot + default_up<D> * between(2.2, 3.5);
    const Rotation<D> turn = tilted(chance(2) ? 0 : between(0, 30));
    add(random_box("roof", {0.5, 0.02, 0.5}, {1.5, 0.2, 1.5}), roof, turn);
    for (const double x : {-1.2, 1.2}) {
      add(grate_prop<D>(14, 2), foot + point_at<D>(x, 1.8, 0), turn_about<D>(about_z, 90));
    }
  }

  void add_turning(Prop<D> prop, double height, Vec3 axis) {
    Motion<D> motion = oscillation(random_direction<D>(random_));
    if (chance(2)) motion.swing = {};
    motion.axis = axis;
    if (chance(3)) {
      motion.tilt = between(-120, 120);
      motion.period = std::max(motion.period, 1.0);
    } else {
      motion.spin = one_of(random_, {-1.0, 1.0});
      motion.spin *= log_uniform(random_, 5, 240);
    }
    add_moving(std::move(prop), anywhere(height), motion);
  }

  void add_movers(int count) {
    for (int i = 0; i < count; ++i) {
      const Vec<D> from = anywhere(between(0.1, 1.5));
      const Vec<D> horizontal =
          normalized(perpendicular_part(random_direction<D>(random_), default_up<D>));
      const Motion<D> across = oscillation(horizontal * between(2, 1.5 * side_));
      const Motion<D> slanted = oscillation(random_direction<D>(random_) * 3);
      const double height = between(0.1, 1.2);
      const Vec3 random_axis = random_direction<3>(random_);
      switch (random_.whole(0, 7)) {
        case 0:
          add_moving(platform("platform"), from, chance(2) ? across : slanted);
          break;
        case 1:
          add_moving(box_prop("pusher", random_half({0.01, 0.5, 1}, {0.6, 2, 3})), from, across);
          break;
        case 2:
          add_moving(chance(2) ? rock(1) : pipe_prop("roller", extents<D>(0, 0, 2), 0.5), from,
                     slanted);
          break;
        case 3:
          add_turning(platform("turntable"), height, chance(2) ? about_y : about_z);
          break;
        case 4:
          add_turning(cross_prop(extents<D>(2, D == 2 ? 0.05 : 1, 0.05)), height, about_y);
          break;
        case 5:
          add_turning(box_prop("tumbler", random_half({0.2, 0.2, 0.2}, {1.5, 1, 1.5})), height,
                      random_axis);
          break;
        default:
          add_lift();
          break;
      }
    }
  }

  // A lift in a shaft that is too narrow for most stacked characters to slide off each other.
  void add_shaft() {
    const double half = between(0.36, 0.55);
    const Vec<D> foot = anywhere(0.1);
    const Motion<D> motion = oscillation(default_up<D> * between(0.5, 2.5));
    add_moving(box_prop("shaft's lift", extents<D>(half, 0.1, half)), foot, motion);
    for (int axis = 0; axis < D; axis += 2) {
      for (const double side : {-1.0, 1.0}) {
        Vec<D> size = extents<D>(half, height_ / 2, half);
        Vec<D> middle = foot + default_up<D> * (height_ / 2);
        size[axis] = 0.05;
        middle[axis] += side * (half + 0.05);
        add(box_prop("shaft", size), middle);
      }
    }
  }

  Random& random_;
  double side_, height_;
  Layout<D> layout_;
};

}  // namespace

template <int D>
Layout<D> make_layout(SceneKind kind, Random& random) {
  return LayoutBuilder<D>(random).build(kind);
}

template Layout<2> make_layout(SceneKind, Random&);
template Layout<3> make_layout(SceneKind, Random&);

}  // namespace surefoot::app::soak
