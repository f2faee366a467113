// The building: a corridor runs along X on each floor, with rooms to the north (-Z) and south. The
// straight stairs are in the north-west room, the spiral in the south-east, the ramps outside east.
#include <algorithm>
#include <cmath>
#include <initializer_list>

#include <fmt/core.h>

#include "levels.hpp"
#include "obj_writer.hpp"

namespace surefoot::levels {
namespace {

constexpr int floors = 3;
constexpr double storey = 3.2, slab_depth = 0.2, wall_width = 0.2, rail_height = 1,
                 rail_width = 0.1;
// The centre lines of the outer walls and of the corridor's walls.
constexpr double east = 12, south = 8, corridor = 1.5;
// The well of the straight stairs.
constexpr double stairs_west = -10.2, stairs_east = -5.4, stairs_south = -6.2;
constexpr Vec3 spiral_center = {8.9, 0, 4.9};
constexpr double spiral_radius = 2.2;

// Floor number `floors` is the roof.
double floor_height(int floor) { return slab_depth + storey * floor; }

// A gap in a wall: its middle along the wall, its width, and its lower and upper edges.
struct Opening {
  double at, width, sill, head;
};

Opening door(double at, double width = 1.4) { return {at, width, 0, 2.3}; }
Opening window(double at) { return {at, 1.6, 0.9, 2.2}; }

// A wall from `from` to `to` on the axis `along`, at `across` on the other. Openings are in order.
void wall(ObjWriter& obj, int floor, char along, double across, double from, double to,
          std::initializer_list<Opening> openings) {
  const double y = floor_height(floor), height = storey - slab_depth;
  const auto piece = [&](double start, double end, double low, double high) {
    const double near = across - wall_width / 2, far = across + wall_width / 2;
    if (along == 'x') obj.box({start, y + low, near}, {end, y + high, far});
    if (along == 'z') obj.box({near, y + low, start}, {far, y + high, end});
  };
  for (const Opening& gap : openings) {
    const double start = gap.at - gap.width / 2, end = gap.at + gap.width / 2;
    piece(from, start, 0, height);
    if (gap.sill > 0) piece(start, end, 0, gap.sill);
    piece(start, end, gap.head, height);
    from = end;
  }
  piece(from, to, 0, height);
}

// A railing whose foot runs through these points.
void railing(ObjWriter& obj, const std::vector<Vec3>& path, double height = rail_height) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec3 a = path[i - 1] + Vec3{0, height, 0}, b = path[i] + Vec3{0, height, 0};
    const Vec3 aside = normalized(cross(b - a, {0, 1, 0})) * (rail_width / 2);
    obj.slab({a - aside, b - aside, b + aside, a + aside}, height);
  }
}

void walls(ObjWriter& obj, int floor) {
  constexpr double edge = wall_width / 2;
  const auto way_out = [floor](double at) { return floor == 0 ? door(at, 2.4) : window(at); };
  obj.object(fmt::format("outer_walls_{}", floor), "brick");
  wall(obj, floor, 'x', -south, -east - edge, east + edge,
       {window(-2), window(2), window(6), window(10)});
  wall(obj, floor, 'x', south, -east - edge, east + edge,
       {window(-8.5), window(-3), way_out(0), window(3)});
  wall(obj, floor, 'z', -east, edge - south, south - edge, {window(-4), way_out(0), window(4.75)});
  wall(obj, floor, 'z', east, edge - south, south - edge, {door(0, 2)});

  obj.object(fmt::format("inner_walls_{}", floor), "plaster");
  wall(obj, floor, 'x', -corridor, edge - east, east - edge, {door(-8, 2.4), door(0), door(8)});
  wall(obj, floor, 'x', corridor, edge - east, east - edge, {door(-8.5), door(0, 4), door(6.5, 2)});
  wall(obj, floor, 'z', -4, edge - south, -corridor - edge, {door(-3.5)});
  wall(obj, floor, 'z', 4, edge - south, -corridor - edge,
       {floor == 1 ? door(-4.75, 4) : door(-6, 0.9)});
  wall(obj, floor, 'z', -5, corridor + edge, south - edge, {floor == 2 ? door(4.75, 4) : door(6)});
  wall(obj, floor, 'z', 5, corridor + edge, south - edge, {door(3.2)});
}

void furniture(ObjWriter& obj, int floor) {
  const double y = floor_height(floor);
  obj.object(fmt::format("pillars_{}", floor), "stone");
  for (const double x : {-2.6, 2.6}) obj.column({x, y, 4.75}, 0.35, storey - slab_depth, 12);
  obj.object(fmt::format("furniture_{}", floor), "wood");
  obj.block({0, y, -5}, {2.6, 0.75, 1.1}, 25.0 * floor);
  obj.column({-9, y, 5}, 0.9, 0.75, 12);
  // A dais that is low enough to step onto.
  obj.box({8.5, y, -7.9}, {11.9, y + 0.25, -5});
}

// The slab, in strips that leave the two wells open. The spiral's landing is its north-west
// quarter.
void floor_slab(ObjWriter& obj, int floor) {
  const double y = floor_height(floor), x_end = east + wall_width / 2,
               z_end = south + wall_width / 2;
  const auto strip = [&](double x0, double x1, double z0, double z1) {
    obj.box({x0, y - slab_depth, z0}, {x1, y, z1});
  };
  obj.object(floor == floors ? "roof" : fmt::format("floor_{}", floor),
             floor == floors ? "concrete" : "tile");
  if (floor == 0) return strip(-x_end, x_end, -z_end, z_end);
  const double well_north = wall_width / 2 - south;
  const auto [x, unused, z] = spiral_center;
  strip(-x_end, x_end, -z_end, well_north);
  strip(-x_end, stairs_west, well_north, stairs_south);
  strip(floor == floors ? stairs_west : stairs_east, x_end, well_north, stairs_south);
  strip(-x_end, x_end, stairs_south, z - spiral_radius);
  strip(-x_end, x, z - spiral_radius, z);
  strip(-x_end, x - spiral_radius, z, z + spiral_radius);
  strip(x + spiral_radius, x_end, z - spiral_radius, z + spiral_radius);
  strip(-x_end, x_end, z + spiral_radius, z_end);
}

// From this floor to the next, rising eastward.
void straight_stairs(ObjWriter& obj, int floor) {
  constexpr int steps = 16;
  constexpr double rise = storey / steps, tread = (stairs_east - stairs_west) / steps;
  const double y = floor_height(floor), above = floor_height(floor + 1),
               north = wall_width / 2 - south;
  obj.object(fmt::format("stairs_{}", floor), "wood");
  for (int i = 0; i < steps; ++i) {
    const double x = stairs_west + tread * i, top = y + rise * (i + 1);
    obj.box({x, top - 2 * rise, north}, {x + tread, top, stairs_south});
  }
  obj.object(fmt::format("stairs_railing_{}", floor), "metal");
  railing(obj, {{stairs_west, y, stairs_south},
                {stairs_east, above, stairs_south},
                {stairs_west, above, stairs_south}});
  if (floor + 2 == floors)
    railing(obj, {{stairs_west, above, stairs_south}, {stairs_west, above, north}});
}

// From this floor to the next: three quarters of a turn, from the west through south and east.
void spiral_stairs(ObjWriter& obj, int floor) {
  constexpr int steps = 18;
  constexpr double rise = storey / steps, post_radius = 0.3;
  const double y = floor_height(floor), above = floor_height(floor + 1);
  const auto at = [](int edge, double radius, double height) {
    return spiral_center + forward(270 + 15 * edge) * radius + Vec3{0, height, 0};
  };
  // Where the same direction meets the square hole in the slab.
  const auto at_square = [&](int edge) {
    const Vec3 way = forward(270 + 15 * edge);
    return at(edge, spiral_radius / std::max(std::abs(way.x), std::abs(way.z)), above);
  };
  obj.object(fmt::format("spiral_{}", floor), "metal");
  obj.column(spiral_center + Vec3{0, y, 0}, post_radius,
             storey + (floor + 1 == floors ? rail_height : 0), 12);
  std::vector<Vec3> hand_rail = {at(0, spiral_radius, y)},
                    well_rail = {at(0, spiral_radius, above)};
  for (int i = 0; i < steps; ++i) {
    const double top = y + rise * (i + 1);
    obj.slab({at(i, 0, top), at(i, spiral_radius, top), at(i + 1, spiral_radius, top)}, rise);
    hand_rail.push_back(at(i + 1, spiral_radius, top));
    well_rail.push_back(at(i + 1, spiral_radius, above));
    // The slab between the round well and the square hole, which touch every sixth edge.
    std::vector<Vec3> rim = {at_square(i), at_square(i + 1)};
    if ((i + 1) % 6 != 0) rim.push_back(well_rail[i + 1]);
    if (i % 6 != 0) rim.push_back(well_rail[i]);
    obj.slab(rim, slab_depth);
  }
  if (floor + 1 == floors) well_rail.insert(well_rail.begin(), at(0, post_radius, above));
  obj.object(fmt::format("spiral_railing_{}", floor), "metal");
  railing(obj, hand_rail);
  railing(obj, well_rail);
}

// A landing at the corridor's east door. Below the top floor, also two ramps up to the next.
void ramps(ObjWriter& obj, int floor) {
  constexpr double inner = east + wall_width / 2, middle = 15, outer = 17.9, turn = -7.5,
                   north = -10;
  const double y = floor_height(floor), half = y + storey / 2, above = y + storey;
  const bool top = floor + 1 == floors;
  obj.object(fmt::format("ramps_{}", floor), "concrete");
  obj.box({inner, y - slab_depth, -corridor}, {outer, y, corridor});
  if (!top) {
    obj.slab(
        {{middle, y, -corridor}, {outer, y, -corridor}, {outer, half, turn}, {middle, half, turn}},
        slab_depth);
    obj.box({inner, half - slab_depth, north}, {outer, half, turn});
    obj.slab({{inner, half, turn},
              {middle, half, turn},
              {middle, above, -corridor},
              {inner, above, -corridor}},
             slab_depth);
  }
  obj.object(fmt::format("ramps_railing_{}", floor), "metal");
  if (floor > 0) railing(obj, {{inner, y, corridor}, {outer, y, corridor}, {outer, y, -corridor}});
  if (top) return railing(obj, {{outer, y, -corridor}, {middle, y, -corridor}});
  railing(obj, {{outer, y, -corridor},
                {outer, half, turn},
                {outer, half, north},
                {inner, half, north},
                {inner, half, -south}});
  railing(obj, {{middle, y, -corridor}, {middle, half, turn}, {middle, above, -corridor}});
}

std::vector<Vec3> rectangle(double x0, double x1, double z0, double z1, double y) {
  return {{x0, y, z0}, {x1, y, z0}, {x1, y, z1}, {x0, y, z1}, {x0, y, z0}};
}

void roof_terrace(ObjWriter& obj) {
  const double y = floor_height(floors);
  obj.object("parapet", "brick");
  railing(obj, rectangle(-east, east, -south, south, y));
  obj.object("roof_deck", "wood");
  for (int i = 0; i < 3; ++i) obj.column({-4, y + 0.2 * i, 0}, 4.2 - 0.9 * i, 0.2, 8);
  obj.object("chimneys", "brick");
  for (const double x : {4.0, 8.0}) obj.block({x, y, -4.5}, {1.4, 1.6, 0.9}, 0);
}

void grounds(ObjWriter& obj) {
  obj.object("ground", "grass");
  obj.box({-17, -0.3, -12}, {22, 0, 14});
  obj.object("fence", "wood");
  railing(obj, rectangle(-16.95, 21.95, -11.95, 13.95, 0), 1.2);
  obj.object("fountain", "stone");
  obj.column({17, 0, 8.5}, 2.6, 0.25, 20);
  obj.column({17, 0.25, 8.5}, 1.5, 0.6, 20);
  obj.object("trees", "bark");
  for (const double x : {-13.0, -8.5, -4.0, 4.0, 8.5}) obj.column({x, 0, 11.4}, 0.3, 3, 8);
  obj.object("crates", "wood");
  obj.block({-14.8, 0, -9.6}, {1.2, 1, 1.2}, 20);
  obj.block({-13.2, 0, -10.4}, {0.9, 0.3, 0.9}, 55);
  obj.block({-15.2, 0, 5.5}, {0.6, 0.45, 2.4}, 0);
}

}  // namespace

std::string building() {
  ObjWriter obj("A building of three floors with a roof terrace, on fenced ground.");
  grounds(obj);
  for (int floor = 0; floor < floors; ++floor) {
    floor_slab(obj, floor);
    walls(obj, floor);
    furniture(obj, floor);
    if (floor + 1 < floors) straight_stairs(obj, floor);
    spiral_stairs(obj, floor);
    ramps(obj, floor);
  }
  floor_slab(obj, floors);
  roof_terrace(obj);
  return obj.text();
}

}  // namespace surefoot::levels
