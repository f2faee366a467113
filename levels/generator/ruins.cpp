// The ruins: uneven ground everywhere, and solids that cut into it and into each other.
#include <algorithm>
#include <cmath>

#include "common/random.hpp"
#include "levels.hpp"
#include "obj_writer.hpp"

namespace surefoot::levels {
namespace {

using app::Random;

// The terrain reaches this far from the origin along X and Z.
constexpr double reach = 32;
constexpr int cells = 56;
constexpr double temple_ground = 2;
// How far solids are sunk, so that no gap opens under them on a slope.
constexpr Vec3 footing = {0, 1, 0};

double smoothstep(double t) {
  t = std::clamp(t, 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

// Smooth noise from 0 to 1, with bumps one unit wide.
double noise(double x, double z) {
  const double left = std::floor(x), near = std::floor(z);
  const auto corner = [&](int dx, int dz) {
    const auto seed = static_cast<std::int64_t>((left + dx) * 7919 + near + dz);
    return Random(static_cast<std::uint64_t>(seed)).between(0, 1);
  };
  const auto row = [&](int dz) {
    return corner(0, dz) + (corner(1, dz) - corner(0, dz)) * smoothstep(x - left);
  };
  return row(0) + (row(1) - row(0)) * smoothstep(z - near);
}

// Hills, levelled in the middle for the temple, inside a rim that is too steep to climb.
Vec3 ground(double x, double z) {
  const double hills =
      5 * noise(x / 14, z / 14) + 1.6 * noise(x / 5, z / 5) + 0.45 * noise(x / 1.7, z / 1.7);
  const double out = std::max(std::abs(x), std::abs(z));
  const double rim = 2.5 * std::max(out - (reach - 2.3), 0.0);
  return {x, temple_ground + (hills - temple_ground) * smoothstep((out - 8) / 8) + rim, z};
}

void terrain(ObjWriter& obj) {
  obj.object("terrain", "grass");
  const auto at = [](int column, int row) {
    return ground(2 * reach * column / cells - reach, 2 * reach * row / cells - reach);
  };
  for (int row = 0; row < cells; ++row) {
    for (int column = 0; column < cells; ++column) {
      obj.face(std::array{at(column, row), at(column, row + 1), at(column + 1, row + 1)});
      obj.face(std::array{at(column, row), at(column + 1, row + 1), at(column + 1, row)});
    }
  }
}

void temple(ObjWriter& obj, Random& random) {
  constexpr int steps = 5;
  constexpr double rise = 0.25, heading = 20;
  obj.object("temple_steps", "marble");
  for (int i = 0; i < steps; ++i)
    obj.block({0, temple_ground + rise * i, 0}, {15.0 - i, rise, 12.0 - i}, heading);
  obj.object("temple_columns", "marble");
  const Vec3 floor = {0, temple_ground + rise * steps, 0};
  for (int i = -2; i <= 2; ++i) {
    for (const double side : {-3.1, 3.1}) {
      const Vec3 base = floor + forward(heading + 90) * (2.3 * i) + forward(heading) * side;
      obj.column(base, 0.45, random.between(0.3, 5), 12);
    }
  }
  obj.block(floor, {2, 0.9, 1.2}, heading);
}

// The four walls of a house, as stones of uneven height with some missing.
void house(ObjWriter& obj, Vec3 center, Random& random) {
  const double heading = random.between(0, 90);
  for (int side = 0; side < 4; ++side) {
    const double facing = heading + 90 * side;
    for (int stone = -2; stone <= 2; ++stone) {
      const double height = random.between(-0.8, 2.8);
      if (height < 0.1) continue;
      const Vec3 place = center + forward(facing) * 3.4 + forward(facing + 90) * (1.4 * stone);
      obj.block(ground(place.x, place.z) - footing, Vec3{1.45, height, 0.6} + footing,
                facing + random.between(-4, 4));
    }
  }
}

void rubble(ObjWriter& obj, Random& random) {
  obj.object("rubble", "stone");
  for (int i = 0; i < 60; ++i) {
    const Vec3 way = forward(random.between(0, 360));
    const Vec3 place = way * random.between(10, reach - 3);
    const Vec3 size = {random.between(0.4, 1.6), random.between(0.1, 0.9),
                       random.between(0.4, 1.2)};
    obj.block(ground(place.x, place.z) - footing, size + footing, random.between(0, 180));
  }
}

}  // namespace

std::string ruins() {
  ObjWriter obj("Rough terrain with a temple, broken walls and rubble.");
  Random random(1);
  terrain(obj);
  temple(obj, random);
  obj.object("houses", "stone");
  for (int i = 0; i < 6; ++i) house(obj, forward(60.0 * i + 15) * 21, random);
  rubble(obj, random);
  return obj.text();
}

}  // namespace surefoot::levels
