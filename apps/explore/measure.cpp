#include "explore/measure.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

namespace surefoot::app::explore {
namespace {

// Drops the noise that arithmetic or a float in a file leaves.
std::string tidy_number(double value) {
  const double rounded = std::strtod(fmt::format("{:.7f}", value).c_str(), nullptr);
  return fmt::format("{}", rounded + 0.0);
}

}  // namespace

Vec3 snap_to_vertex(const World3& world, const Hit3& hit) {
  const double side = hit.distance * 0.04;
  Vec3 best = hit.point;
  double nearest = unlimited;
  const auto offer = [&](Vec3 a, Vec3 b, Vec3 c, const DrawStyle& /*style*/) {
    for (const Vec3 vertex : {a, b, c}) {
      if (distance(vertex, hit.point) >= nearest) continue;
      nearest = distance(vertex, hit.point);
      best = vertex;
    }
  };
  world.draw({.triangle = offer,
              .triggers = false,
              .characters = false,
              .region = Box3::from_center(hit.point, {side, side, side})});
  return best;
}

void Ruler::mark(Vec3 point) {
  if (points.size() == 2) points.clear();
  points.push_back(point);
}

std::optional<Box3> Ruler::box() const {
  if (points.size() < 2) return std::nullopt;
  Box3 box;
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = std::min(points[0][axis], points[1][axis]);
    box.max[axis] = std::max(points[0][axis], points[1][axis]);
  }
  return box;
}

std::string numbers_text(Vec3 point) {
  return fmt::format("{}, {}, {}", tidy_number(point.x), tidy_number(point.y),
                     tidy_number(point.z));
}

std::string box_as_cpp(const Box3& box) {
  return fmt::format("surefoot::Box3{{{{{}}}, {{{}}}}}", numbers_text(box.min),
                     numbers_text(box.max));
}

std::string box_as_scenario(const Box3& box) {
  return fmt::format(R"({{"box": {{"min": [{}], "max": [{}]}}}})", numbers_text(box.min),
                     numbers_text(box.max));
}

std::string tuning_as_cpp(const Tuning& tuning) {
  const CharacterDef3 &def = tuning.def, usual;
  std::string text = "surefoot::CharacterDef3 def;\n";
  const auto set = [&](const char* name, double value, double otherwise) {
    if (value != otherwise) text += fmt::format("def.{} = {};\n", name, tidy_number(value));
  };
  if (def.shape != usual.shape) {
    text += fmt::format("def.shape = surefoot::CharacterShape3::{};\n",
                        def.shape == CharacterShape3::box ? "box" : "ellipsoid");
  }
  set("radius", def.radius, usual.radius);
  set("height", def.height, usual.height);
  set("step", def.step, usual.step);
  set("slope", def.slope, usual.slope);
  set("gravity", def.gravity, usual.gravity);
  set("max_fall_speed", def.max_fall_speed, usual.max_fall_speed);
  set("ground_friction", def.ground_friction, usual.ground_friction);
  if (!def.keep_platform_velocity) text += "def.keep_platform_velocity = false;\n";
  set("feel.acceleration", def.feel.acceleration, usual.feel.acceleration);
  set("feel.air_control", def.feel.air_control, usual.feel.air_control);
  set("feel.jump_cut", def.feel.jump_cut, usual.feel.jump_cut);
  set("feel.sine_jump_time", def.feel.sine_jump_time, usual.feel.sine_jump_time);
  set("feel.coyote_time", def.feel.coyote_time, usual.feel.coyote_time);
  set("feel.jump_buffer_time", def.feel.jump_buffer_time, usual.feel.jump_buffer_time);
  set("feel.eye_smoothing_time", def.feel.eye_smoothing_time, usual.feel.eye_smoothing_time);
  return text + fmt::format(
                    "const double walk_speed = {}, run_speed = {}, crouch_speed = {};\n"
                    "const double jump_height = {}, crouch_height = {};\n",
                    tidy_number(tuning.walk_speed), tidy_number(tuning.run_speed),
                    tidy_number(tuning.crouch_speed), tidy_number(tuning.jump_height),
                    tidy_number(tuning.crouch_height));
}

}  // namespace surefoot::app::explore
