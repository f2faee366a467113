#include "audit/yard.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "scenario/player.hpp"

namespace surefoot::test {
namespace {

constexpr double thickness = 0.25;
constexpr std::array scales = {1.0, 100.0, 0.03125};

Vec3 at(Vec2 point, double y) { return {point.x, y, point.y}; }

}  // namespace

Rect square(Vec2 middle, double side) { return Rect::from_center(middle, {side, side}); }

Yard::Yard()
    : random(GetParam() + 1000 * GTEST_FLAG_GET(random_seed)),
      is_solid_(GetParam() % 2 == 1),
      degrees_(GetParam() == 0 ? 0 : random.between(0, 360)),
      scale_(scales.at(GetParam() % scales.size())),
      offset_{random.between(-500, 500), random.between(-50, 50), random.between(-500, 500)} {}

Vec3 Yard::placed(Vec3 point) const {
  return (rotation({0, 1, 0}, degrees_) * point + offset_) * scale_;
}

Vec3 Yard::unplaced(Vec3 point) const {
  return rotation({0, 1, 0}, -degrees_) * (point / scale_ - offset_);
}

void Yard::triangle(Vec3 a, Vec3 b, Vec3 c) {
  for (const Vec3 corner : {placed(a), placed(b), placed(c)}) {
    obj_ += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
  }
  obj_ += "f -3 -2 -1\n";
}

void Yard::quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  triangle(a, b, c);
  triangle(a, c, d);
}

void Yard::box(Vec3 min, Vec3 max) {
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 u, v;
    u[(axis + 1) % 3] = (max - min)[(axis + 1) % 3];
    v[(axis + 2) % 3] = (max - min)[(axis + 2) % 3];
    quad(min, min + v, min + u + v, min + u);
    quad(max, max - u, max - u - v, max - v);
  }
}

void Yard::floor(double y, const std::vector<Rect>& holes, Rect whole) {
  std::vector<double> xs = {whole.min.x, whole.max.x}, zs = {whole.min.y, whole.max.y};
  for (const Rect& hole : holes) {
    xs.insert(xs.end(), {hole.min.x, hole.max.x});
    zs.insert(zs.end(), {hole.min.y, hole.max.y});
  }
  for (std::vector<double>* cuts : {&xs, &zs}) {
    std::sort(cuts->begin(), cuts->end());
    cuts->erase(std::unique(cuts->begin(), cuts->end()), cuts->end());
  }
  for (std::size_t i = 1; i < xs.size(); ++i) {
    for (std::size_t k = 1; k < zs.size(); ++k) {
      const Vec3 min = {xs[i - 1], y, zs[k - 1]}, max = {xs[i], y, zs[k]};
      const auto is_over = [&](const Rect& hole) {
        return hole.min.x <= min.x && max.x <= hole.max.x && hole.min.y <= min.z &&
               max.z <= hole.max.y;
      };
      if (std::any_of(holes.begin(), holes.end(), is_over)) continue;
      if (is_solid_) {
        box(min - Vec3{0, thickness, 0}, max);
      } else {
        quad(min, {min.x, y, max.z}, max, {max.x, y, min.z});
      }
    }
  }
}

void Yard::wall(Vec2 from, Vec2 to, double bottom, double top) {
  if (!is_solid_) return quad(at(from, bottom), at(to, bottom), at(to, top), at(from, top));
  const Vec2 far = to + rotation(-90) * normalized(to - from) * thickness;
  box({std::min(from.x, far.x), bottom, std::min(from.y, far.y)},
      {std::max(from.x, far.x), top, std::max(from.y, far.y)});
}

void Yard::walls_round(Rect rect, double bottom, double top) {
  const std::array<Vec2, 4> corners = {
      {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}}};
  for (std::size_t i = 0; i < 4; ++i) wall(corners[i], corners[(i + 1) % 4], bottom, top);
}

void Yard::three_walls() {
  wall({half, half}, {-half, half}, 0, tall);
  wall({-half, half}, {-half, -half}, 0, tall);
  wall({-half, -half}, {half, -half}, 0, tall);
}

void Yard::pit(Rect rect, double depth) {
  floor(-depth, {}, rect);
  walls_round(rect, -depth, 0);
}

void Yard::wall_across(double x, const std::vector<Vec2>& from_to, double lintel) {
  double z = -half;
  for (const Vec2 opening : from_to) {
    wall({x, z}, {x, opening.x}, 0, tall);
    if (lintel < tall) wall({x, opening.x}, {x, opening.y}, lintel, tall);
    z = opening.y;
  }
  wall({x, z}, {x, half}, 0, tall);
}

Vec2 Yard::somewhere_near(Vec2 middle, double reach) {
  return middle + Vec2{random.between(-reach, reach), random.between(-reach, reach)};
}

app::AuditSettings Yard::scaled_settings() const {
  app::AuditSettings scaled = settings;
  scaled.character = settings.character.scaled(scale_);
  scaled.jump *= scale_;
  scaled.speed *= scale_;
  if (settings.start) scaled.start = placed(*settings.start);
  return scaled;
}

void Yard::audit(const Executor& executor) {
  level = app::open_level(write("yard.obj", obj_));
  report = app::audit_level(level, scaled_settings(), executor).value();
}

std::vector<app::Finding> Yard::found(FindingKind kind) const {
  std::vector<app::Finding> findings;
  for (const app::Finding& finding : report.findings) {
    if (finding.kind == kind) findings.emplace_back(finding).position = unplaced(finding.position);
  }
  return findings;
}

void Yard::expect_faults(const std::vector<Vec3>& leaks, const std::vector<Vec3>& traps,
                         double reach) {
  audit();
  std::string all;
  for (const app::Finding& finding : report.findings) {
    const Vec3 p = unplaced(finding.position);
    all += fmt::format("\n{} at {:.2f},{:.2f},{:.2f}: {}", app::kind_name(finding.kind), p.x, p.y,
                       p.z, finding.message);
  }
  for (const FindingKind kind : {FindingKind::leak, FindingKind::trap}) {
    const std::vector<Vec3>& planted = kind == FindingKind::leak ? leaks : traps;
    const std::vector<app::Finding> findings = found(kind);
    ASSERT_EQ(findings.size(), planted.size()) << app::kind_name(kind) << "s; all are:" << all;
    for (const Vec3 place : planted) {
      const auto is_there = [&](const app::Finding& finding) {
        return distance(finding.position, place) <= reach;
      };
      EXPECT_TRUE(std::any_of(findings.begin(), findings.end(), is_there)) << all;
    }
  }
  app::write_audit_scenarios(folder / "found", {}, report);
  for (const app::Finding& finding : report.findings) {
    if (app::is_fault(finding.kind)) replay(finding);
  }
}

// Plays a finding's scenario from its file, as `surefoot run` does.
void Yard::replay(const app::Finding& finding) const {
  app::Player<3> player(std::get<app::Scenario<3>>(app::read_scenario(finding.scenario)));
  EXPECT_EQ(player.state(0).position, report.character.position);
  Vec3 stood;
  bool was_there = false;
  while (player.tick() < player.last_tick()) {
    player.step();
    if (player.state(0).grounded) stood = player.state(0).position;
    was_there |= player.state(0).position == finding.position;
  }
  const Vec3 end = player.state(0).position;
  if (finding.kind == FindingKind::leak) {
    EXPECT_EQ(stood, finding.position);
    EXPECT_LT(end.y, level.bounds.min.y - 10 * scale_);
  } else {
    EXPECT_TRUE(was_there);
    EXPECT_LT(distance(end, finding.position), 0.6 * scale_);
  }
}

}  // namespace surefoot::test
