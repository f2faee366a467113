#include "soak/arena.hpp"

#include <utility>

#include "soak/sampling.hpp"
#include "walking/floors.hpp"

namespace surefoot::app::soak {
namespace {

constexpr int start_count = 256;
constexpr Vec3 upward = {0, 1, 0};

// Builds a random mesh. Draw one random number per statement, or within braces: C++ does not fix
// the order in which a call's arguments are evaluated.
class MeshBuilder {
 public:
  explicit MeshBuilder(Random& random) : random_(&random) {}

  double between(double low, double high) { return random_->between(low, high); }
  bool one_in(int count) { return soak::one_in(*random_, count); }
  Vec3 within(Vec3 half) { return random_point(*random_, half); }
  Rotation3 random_heading() { return rotation(upward, one_in(3) ? 0 : between(0, 360)); }
  Rotation3 random_rotation() {
    const Vec3 axis = within({1, 1, 1});
    return rotation(axis, between(0, 360));
  }

  void add_triangle(Vec3 a, Vec3 b, Vec3 c) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
    mesh.triangles.push_back({first, first + 1, first + 2});
  }

  void add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    add_triangle(a, b, c);
    add_triangle(a, c, d);
  }

  void add_box(Vec3 middle, Vec3 half, const Rotation3& turn = {}) {
    for (int face = 0; face < 6; ++face) {
      const auto corner = [&](double u, double v) {
        Vec3 local = half;
        local[face % 3] *= face < 3 ? 1 : -1;
        local[(face + 1) % 3] *= u;
        local[(face + 2) % 3] *= v;
        return middle + turn * local;
      };
      add_quad(corner(1, 1), corner(1, -1), corner(-1, -1), corner(-1, 1));
    }
  }

  // Joins rings of equally many vertices into a tube, and caps its ends with fans to two points.
  void add_shell(Vec3 bottom, const std::vector<std::vector<Vec3>>& rings, Vec3 top) {
    const std::size_t count = rings[0].size();
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t next = (i + 1) % count;
      add_triangle(bottom, rings.front()[i], rings.front()[next]);
      add_triangle(top, rings.back()[i], rings.back()[next]);
      for (std::size_t k = 1; k < rings.size(); ++k) {
        add_quad(rings[k - 1][i], rings[k - 1][next], rings[k][next], rings[k][i]);
      }
    }
  }

  void add_crate(Vec3 middle) {
    const Vec3 half = {between(0, 1), between(0, 0.4), between(0, 1)};
    add_box(middle, half, one_in(2) ? random_rotation() : random_heading());
  }

  void add_stairs(Vec3 foot) {
    const Rotation3 turn = random_heading();
    const double rise = between(0.05, 0.5);
    const double tread = between(0.05, 0.6);
    for (int i = 1; i <= 6; ++i) {
      add_box(foot + turn * Vec3{0, i * rise / 2, i * tread}, {1, i * rise / 2, tread / 2}, turn);
    }
  }

  void add_shard(Vec3 middle) {
    const Vec3 reach = Vec3{1, 1, 1} * (one_in(3) ? 2 : 0.5);
    const Vec3 a = middle + within(reach);
    const Vec3 b = middle + within(reach);
    const double width = one_in(2) ? 0 : 1e-4;
    const Vec3 c = one_in(8) ? (a + b) / 2 + within(reach * width) : middle + within(reach);
    add_triangle(a, b, c);
    if (one_in(10)) add_triangle(c, b, a);
  }

  Arena finish(ArenaKind kind, std::string name, Vec3 middle, Vec3 half) {
    std::vector<Vec3> starts(start_count);
    for (Vec3& start : starts) start = middle + within(half);
    return {kind, std::move(name), mesh, Oracle(mesh), std::move(starts)};
  }

  MeshSolid mesh;

 private:
  Random* random_;
};

Arena make_cave(MeshBuilder& builder) {
  const int sectors = static_cast<int>(builder.between(5, 24));
  const int levels = sectors / 2 + 1;
  const double roughness = builder.between(0, 0.5);
  const Vec3 size = {builder.between(6, 14), builder.between(4, 6), builder.between(6, 14)};
  std::vector<std::vector<Vec3>> rings(levels);
  for (int k = 0; k < levels; ++k) {
    const Vec3 tilt = forward(180.0 * (k + 1) / (levels + 1));
    for (int i = 0; i < sectors; ++i) {
      const Vec3 out = forward(360.0 * i / sectors) * tilt.x - upward * tilt.z;
      const Vec3 point = {out.x * size.x, out.y * size.y, out.z * size.z};
      rings[k].push_back(point * (1 + builder.between(-roughness, roughness)));
    }
  }
  builder.add_shell(upward * -size.y, rings, upward * size.y);
  return builder.finish(ArenaKind::closed, "a cave", -upward, {0.5, 0.2, 0.5});
}

// The hall's floor plan is a star, and its walls may lean.
Arena make_hall(MeshBuilder& builder) {
  const int corners = static_cast<int>(builder.between(5, 16));
  const double lean = builder.one_in(2) ? 1 : builder.between(0.6, 1.4);
  const double height = builder.between(2.5, 6);
  std::vector<std::vector<Vec3>> rings(2);
  for (int i = 0; i < corners; ++i) {
    rings[0].push_back(forward(360.0 * i / corners) * builder.between(3, 16));
    rings[1].push_back(rings[0].back() * lean + upward * height);
  }
  builder.add_shell({}, rings, upward * height);
  for (int i = 0; i < 3; ++i) builder.add_stairs(forward(120.0 * i) * builder.between(5, 9));
  for (int i = 0; i < 8; ++i) builder.add_crate(forward(45.0 * i) * builder.between(3, 9));
  return builder.finish(ArenaKind::closed, "a hall", upward * 0.2, {0.7, 0.2, 0.7});
}

Arena make_tilted_box(MeshBuilder& builder) {
  const Vec3 half = {builder.between(2.5, 20), builder.between(2.5, 5), builder.between(2.5, 20)};
  const Vec3 axis = forward(builder.between(0, 360));
  const double tilt = builder.between(0, 1);
  builder.add_box({}, half, rotation(axis, 90 * tilt * tilt));
  return builder.finish(ArenaKind::closed, "a tilted box", -upward, {0.3, 0.3, 0.3});
}

}  // namespace

Arena make_soup(Random& random) {
  MeshBuilder builder(random);
  const double side = builder.between(4, 12);
  builder.add_box(upward * 4, {side, 4, side});
  for (int i = random.whole(10, 160); i > 0; --i) {
    const double height = builder.between(0, 1.7);
    const Vec3 middle = builder.within({side, 0, side}) + upward * (height * height);
    if (i % 8 == 0) {
      builder.add_crate(middle);
    } else {
      builder.add_shard(middle);
    }
  }
  return builder.finish(ArenaKind::soup, "a soup", upward * 3, {side - 1, 2.9, side - 1});
}

Arena make_closed(Random& random) {
  MeshBuilder builder(random);
  if (builder.one_in(5)) return make_tilted_box(builder);
  return builder.one_in(2) ? make_cave(builder) : make_hall(builder);
}

Arena make_real(const Level& level) {
  Random unused(0);
  MeshBuilder builder(unused);
  builder.mesh = {level.mesh.vertices, level.mesh.triangles};
  const Box3& box = level.bounds;
  builder.add_box((box.min + box.max) / 2, (box.max - box.min) / 2 + Vec3{3, 3, 3});
  // Starts are found for the default character: the largest would leave out the tight places.
  std::vector<Vec3> starts = find_spawn_points(level, {}, 16 * std::size_t{start_count}, 1);
  for (Vec3& start : starts) start.y += 0.05;
  return {ArenaKind::real, level.name, builder.mesh, Oracle(builder.mesh), starts, box.min.y - 1};
}

}  // namespace surefoot::app::soak
