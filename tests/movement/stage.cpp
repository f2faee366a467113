#include "stage.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "soup_oracle.hpp"

namespace surefoot::test {

std::vector<Setting> capsule_settings() {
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

double Track::highest() const {
  double height = positions.front().y;
  for (const Vec3& position : positions) height = std::max(height, position.y);
  return height;
}

int Track::ticks_in_air() const {
  const auto in_air = [](const CharacterMove3& move) { return !move.grounded; };
  return static_cast<int>(std::count_if(moves.begin(), moves.end(), in_air));
}

double Track::longest_tick() const {
  double longest = 0;
  for (std::size_t i = 1; i < positions.size(); ++i) {
    longest = std::max(longest, distance(positions[i], positions[i - 1]));
  }
  return longest;
}

double Track::speed_error(int axis, double speed) const {
  double worst = 0;
  for (std::size_t i = 1; i < positions.size(); ++i) {
    worst = std::max(worst, std::abs((positions[i] - positions[i - 1])[axis] * rate / speed - 1));
  }
  return worst;
}

Vec3 Stage::to_world(Vec3 point) const {
  return setting_.pose.position + setting_.pose.rotation * (point * setting_.scale);
}

Vec3 Stage::to_stage(Vec3 point) const {
  const Rotation3& turn = setting_.pose.rotation;
  return Rotation3{-turn.x, -turn.y, -turn.z, turn.w} * (point - setting_.pose.position) /
         setting_.scale;
}

void Stage::add_prism(const std::vector<Vec3>& base, Vec3 extrusion) {
  const auto first = static_cast<std::uint32_t>(vertices_.size());
  const auto n = static_cast<std::uint32_t>(base.size());
  for (const Vec3 offset : {Vec3{}, extrusion}) {
    for (const Vec3& corner : base) vertices_.push_back(to_world(corner + offset));
  }
  for (std::uint32_t i = 0; i < n; ++i) {
    const std::uint32_t a = first + i;
    const std::uint32_t b = first + (i + 1) % n;
    triangles_.insert(triangles_.end(), {{a, b, b + n}, {a, b + n, a + n}});
    if (i == 0 || i == n - 1) continue;
    triangles_.insert(triangles_.end(), {{first, a, b}, {first + n, a + n, b + n}});
  }
  if (setting_.as_solids) world.add(make_hull(std::span(vertices_).subspan(first)).value()).value();
}

Stage& Stage::box(Vec3 min, Vec3 max) {
  add_prism({min, {max.x, min.y, min.z}, {max.x, min.y, max.z}, {min.x, min.y, max.z}},
            {0, max.y - min.y, 0});
  return *this;
}

Stage& Stage::profile(const std::vector<Vec2>& outline) {
  std::vector<Vec3> base(outline.size());
  std::transform(outline.begin(), outline.end(), base.begin(),
                 [](Vec2 p) { return Vec3{p.x, p.y, -25}; });
  add_prism(base, {0, 0, 50});
  return *this;
}

Stage& Stage::wall(const std::vector<Vec2>& outline) {
  std::vector<Vec3> base(outline.size());
  std::transform(outline.begin(), outline.end(), base.begin(),
                 [](Vec2 p) { return Vec3{p.x, 0, p.y}; });
  add_prism(base, {0, 4, 0});
  return *this;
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
  const auto& triangles = setting_.as_solids ? sheets_ : triangles_;
  if (!triangles.empty()) world.add(make_mesh({vertices_, triangles}).value()).value();
  def.position = to_world(position);
  def.up = setting_.pose.rotation * def.up;
  def.shape = setting_.shape;
  def_ = def.scaled(setting_.scale);
  hero = world.add_character(def_).value();
}

void Stage::stand(Vec3 position, const CharacterDef3& def) {
  spawn(position + Vec3{0, 0.01, 0}, def);
  play(0.5);
}

Track Stage::play(double seconds, Vec3 velocity, double jump) {
  const SoupOracle oracle(vertices_, triangles_);
  Vec3 position = world.state(hero)->position;
  Track track = {{to_stage(position)}, {}, setting_.rate};
  CharacterInput3 input = {.velocity = setting_.pose.rotation * (velocity * setting_.scale),
                           .jump = jump * setting_.scale};
  for (long tick = 0; tick < std::lround(seconds * setting_.rate); ++tick) {
    const CharacterMove3 move = world.move(hero, input, 1 / setting_.rate).value();
    input.jump = 0;
    if (!move.stuck && (tick == 0 || move.position != position)) {
      EXPECT_LE(oracle.depth(def_, move.position), 1e-4 * def_.radius) << "on tick " << tick;
    }
    position = move.position;
    track.positions.push_back(to_stage(position));
    track.moves.push_back(move);
  }
  return track;
}

}  // namespace surefoot::test
