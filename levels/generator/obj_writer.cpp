#include "obj_writer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace surefoot::levels {

ObjWriter::ObjWriter(std::string_view description)
    : text_(
          fmt::format("# {}\n# Metres, Y up. Written by levels/generator; change that, not this.\n",
                      description)) {}

void ObjWriter::object(std::string_view name, std::string_view material) {
  text_ += fmt::format("o {}\nusemtl {}\n", name, material);
}

std::size_t ObjWriter::vertex(Vec3 point) {
  const std::array key = {std::lround(point.x * 1000), std::lround(point.y * 1000),
                          std::lround(point.z * 1000)};
  const auto [entry, is_new] = vertices_.try_emplace(key, vertices_.size() + 1);
  const auto metres = [&key](std::size_t axis) { return static_cast<double>(key[axis]) / 1000; };
  if (is_new) text_ += fmt::format("v {:g} {:g} {:g}\n", metres(0), metres(1), metres(2));
  return entry->second;
}

void ObjWriter::face(std::span<const Vec3> corners) {
  std::string line = "f";
  for (const Vec3& corner : corners) line += fmt::format(" {}", vertex(corner));
  text_ += line + "\n";
}

void ObjWriter::slab(std::vector<Vec3> top, double depth) {
  if (cross(top[1] - top[0], top[2] - top[0]).y < 0) std::reverse(top.begin(), top.end());
  const Vec3 down = {0, -depth, 0};
  face(top);
  for (std::size_t i = 0; i < top.size(); ++i) {
    const Vec3 a = top[i], b = top[(i + 1) % top.size()];
    face(std::array{a, a + down, b + down, b});
  }
  std::reverse(top.begin(), top.end());
  for (Vec3& corner : top) corner += down;
  face(top);
}

void ObjWriter::box(Vec3 min, Vec3 max) {
  slab({{min.x, max.y, min.z}, {min.x, max.y, max.z}, max, {max.x, max.y, min.z}}, max.y - min.y);
}

void ObjWriter::block(Vec3 base, Vec3 size, double heading) {
  const Vec3 top = base + Vec3{0, size.y, 0};
  const Vec3 ahead = forward(heading) * (size.z / 2);
  const Vec3 aside = forward(heading + 90) * (size.x / 2);
  slab({top - ahead - aside, top + ahead - aside, top + ahead + aside, top - ahead + aside},
       size.y);
}

void ObjWriter::column(Vec3 base, double radius, double height, int sides) {
  std::vector<Vec3> top(sides);
  for (int i = 0; i < sides; ++i)
    top[i] = base + Vec3{0, height, 0} + forward(360.0 * i / sides) * radius;
  slab(top, height);
}

}  // namespace surefoot::levels
