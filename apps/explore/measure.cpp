#include "explore/measure.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "io/bounds.hpp"
#include "scenario/field_lists.hpp"

namespace surefoot::app::explore {
namespace {

// Rounds away the noise left by arithmetic, or by a float in a file.
std::string rounded_number(double value) {
  const double rounded = std::strtod(fmt::format("{:.7f}", value).c_str(), nullptr);
  return fmt::format("{}", rounded + 0.0);
}

// A line of C++ for each field of `object` that differs from its default.
template <class Fields>
std::string assignments(const std::string& object, const Fields& fields) {
  std::string text;
  const auto assign = [&]<class T>(const Field& field, const T& value, const T& usual) {
    const std::string name = fmt::format("{}.{}", object, field.key);
    if constexpr (std::is_same_v<T, Feel>) {
      text += assignments(name, value);
    } else if (value != usual) {
      if constexpr (std::is_same_v<T, CharacterShape3>) {
        text += fmt::format("{} = surefoot::CharacterShape3::{};\n", name,
                            field.words.at(static_cast<std::size_t>(value)));
      } else if constexpr (std::is_same_v<T, Vec3>) {
        text += fmt::format("{} = {{{}}};\n", name, numbers_text(value));
      } else if constexpr (std::is_same_v<T, double>) {
        text += fmt::format("{} = {};\n", name, rounded_number(value));
      } else {
        text += fmt::format("{} = {};\n", name, value);
      }
    }
  };
  const Fields usual;
  for_each_field(assign, fields, usual);
  return text;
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
  return io::bounding_box(points);
}

std::string numbers_text(Vec3 point) {
  return fmt::format("{}, {}, {}", rounded_number(point.x), rounded_number(point.y),
                     rounded_number(point.z));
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
  const std::string text = "surefoot::CharacterDef3 def;\n" + assignments("def", tuning.def);
  return text + fmt::format(
                    "const double walk_speed = {}, run_speed = {}, crouch_speed = {};\n"
                    "const double jump_height = {}, crouch_height = {};\n",
                    rounded_number(tuning.walk_speed), rounded_number(tuning.run_speed),
                    rounded_number(tuning.crouch_speed), rounded_number(tuning.jump_height),
                    rounded_number(tuning.crouch_height));
}

}  // namespace surefoot::app::explore
