#include "stage.hpp"

#include <algorithm>
#include <numbers>

#include "soup_oracle.hpp"

namespace surefoot::test {

std::vector<Variant> capsule_variants() {
  const Vec3 y = {0, 1, 0};
  return {
      {},
      {.name = "slow_ticks", .rate = 20, .pose = {{}, rotation(y, 37)}},
      {.name = "fast_ticks", .rate = 240, .pose = {{}, rotation(y, 200)}},
      {.name = "far_away", .pose = {{1e6, 500, -1e6}, rotation(y, 11)}},
      {.name = "centimetres", .rate = 144, .scale = 100, .pose = {{}, rotation(y, 75)}},
      {.name = "tiny", .scale = 0.01, .pose = {{300, 0, 0}, rotation(y, -20)}},
      {.name = "tilted_up", .rate = 30, .pose = {{5, 6, 7}, rotation({1, 2, 3}, 130)}},
      {.name = "solids", .pose = {{}, rotation(y, 61)}, .as_solids = true},
  };
}

Vec3 toward(double degrees, double speed) { return forward(90 - degrees) * speed; }

double tan_degrees(double degrees) { return std::tan(degrees * std::numbers::pi / 180); }

double Trajectory::highest() const {
  double height = positions.front().y;
  for (const Vec3& position : positions) height = std::max(height, position.y);
  return height;
}

int Trajectory::ticks_in_air() const {
  const auto in_air = [](const CharacterMove3& move) { return !move.grounded; };
  return static_cast<int>(std::count_if(moves.begin(), moves.end(), in_air));
}

double Trajectory::longest_tick() const {
  double longest = 0;
  for (std::size_t i = 1; i < positions.size(); ++i) {
    longest = std::max(longest, distance(positions[i], positions[i - 1]));
  }
  return longest;
}

double Trajectory::speed_error(int axis, double speed) const {
  double worst = 0;
  for (std::size_t i = 1; i < positions.size(); ++i) {
    worst = std::max(worst, std::abs((positions[i] - positions[i - 1])[axis] * rate / speed - 1));
  }
  return worst;
}

Vec3 Stage::to_world(Vec3 point) const {
  return variant_.pose.position + variant_.pose.rotation * (point * variant_.scale);
}

Vec3 Stage::to_stage(Vec3 point) const {
  const Rotation3& turn = variant_.pose.rotation;
  return Rotation3{-turn.x, -turn.y, -turn.z, turn.w} * (point - variant_.pose.position) /
         variant_.scale;
}

template <class To3D>
Stage& Stage::prism(const std::vector<Vec2>& base, const To3D& to_3d, Vec3 extrusion) {
  const auto first = static_cast<std::uint32_t>(vertices_.size());
  const auto n = static_cast<std::uint32_t>(base.size());
  for (const Vec3 offset : {Vec3{}, extrusion}) {
    for (const Vec2 corner : base) vertices_.push_back(to_world(to_3d(corner) + offset));
  }
  for (std::uint32_t i = 0; i < n; ++i) {
    const std::uint32_t a = first + i;
    const std::uint32_t b = first + (i + 1) % n;
    triangles_.insert(triangles_.end(), {{a, b, b + n}, {a, b + n, a + n}});
    if (i == 0 || i == n - 1) continue;
    triangles_.insert(triangles_.end(), {{first, a, b}, {first + n, a + n, b + n}});
  }
  if (variant_.as_solids) world.add(make_hull(std::span(vertices_).subspan(first)).value()).value();
  return *this;
}

Stage& Stage::box(Vec3 min, Vec3 max) {
  return prism({{min.x, min.z}, {max.x, min.z}, {max.x, max.z}, {min.x, max.z}},
               [&](Vec2 p) { return Vec3{p.x, min.y, p.y}; }, {0, max.y - min.y, 0});
}

Stage& Stage::profile(const std::vector<Vec2>& outline) {
  return prism(outline, [](Vec2 p) { return Vec3{p.x, p.y, -25}; }, {0, 0, 50});
}

Stage& Stage::wall(const std::vector<Vec2>& outline) {
  return prism(outline, [](Vec2 p) { return Vec3{p.x, 0, p.y}; }, {0, 4, 0});
}

Stage& Stage::sheet(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const auto first = static_cast<std::uint32_t>(vertices_.size());
  for (const Vec3 corner : {a, b, c, d}) vertices_.push_back(to_world(corner));
  for (auto* list : {&triangles_, &sheets_}) {
    list->insert(list->end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
  }
  return *this;
}

Stage& Stage::stairs(double rise, double run, int count) {
  for (int i = 0; i < count; ++i) box({i * run, 0, -25}, {28, (i + 1) * rise, 25});
  return *this;
}

void Stage::spawn(Vec3 position, CharacterDef3 def) {
  const auto& triangles = variant_.as_solids ? sheets_ : triangles_;
  if (!triangles.empty()) world.add(make_mesh({vertices_, triangles}).value()).value();
  def.position = to_world(position);
  def.up = variant_.pose.rotation * def.up;
  def.shape = variant_.shape;
  def_ = def.scaled(variant_.scale);
  hero = world.add_character(def_).value();
}

void Stage::stand(Vec3 position, const CharacterDef3& def) {
  spawn(position + Vec3{0, 0.01, 0}, def);
  play(0.5);
}

Trajectory Stage::play(double seconds, Vec3 velocity, double jump) {
  const SoupOracle oracle(vertices_, triangles_);
  Vec3 position = world.state(hero)->position;
  Trajectory path = {{to_stage(position)}, {}, variant_.rate};
  CharacterInput3 input = {.velocity = variant_.pose.rotation * (velocity * variant_.scale),
                           .jump = jump * variant_.scale};
  for (long tick_index = 0; tick_index < std::lround(seconds * variant_.rate); ++tick_index) {
    const CharacterMove3 move = world.move(hero, input, 1 / variant_.rate).value();
    input.jump = 0;
    if (!move.stuck && (tick_index == 0 || move.position != position)) {
      EXPECT_LE(oracle.depth(def_, move.position), 1e-4 * def_.radius) << "on tick " << tick_index;
    }
    position = move.position;
    path.positions.push_back(to_stage(position));
    path.moves.push_back(move);
  }
  return path;
}

}  // namespace surefoot::test
