// The two maps. Each is a few functions of position, which say where each kind of ground is.
#include <algorithm>
#include <cmath>

#include "common/files.hpp"
#include "zombeesh/art/tmx.hpp"

namespace zombeesh {
namespace {

using Line = std::vector<Vec2>;

constexpr Vec2 home = {Tmx::columns / 2.0, Tmx::rows / 2.0};

double gap_to(const std::vector<Line>& lines, Vec2 p) {
  double gap = 1e9;
  for (const Line& line : lines) {
    for (std::size_t i = 1; i < line.size(); ++i)
      gap = std::min(gap, capsule(line[i - 1], line[i], 0)(p));
  }
  return gap;
}

double fractal_noise(Vec2 p, double size, int seed) {
  return 0.7 * noise(p / size, seed) + 0.3 * noise(p / size * 2.7, seed + 1);
}

Vec2 warped(Vec2 p) { return p + Vec2{fractal_noise(p, 14, 1), fractal_noise(p, 14, 3)} * 4; }

double random_at(Vec2 p, int seed) {
  return random_fraction(static_cast<int>(p.x) * 1000 + static_cast<int>(p.y), seed);
}

void lay_grass(Tmx& map) {
  map.layer("grass", false, grass_tile);
  map.patch("dry grass", false, Patch::dry_grass,
            [](Vec2 p) { return fractal_noise(p, 11, 5) > 0.12; });
  map.scatter("details", false, 1 + grass_tiles, detail_tiles,
              [](Vec2 p) { return random_at(p, 1) < 0.13; });
}

void lay_water(Tmx& map, const std::function<double(Vec2)>& depth) {
  map.patch("water", true, Patch::water, [&](Vec2 p) { return depth(p) > 0; });
  map.patch("deep water", false, Patch::deep_water, [&](Vec2 p) { return depth(p) > 1.6; });
}

// A camp in a ring of cliffs, with four passes and a lake.
std::string valley() {
  const std::vector<Line> roads = {{{3, 24}, {26, 30}, {52, 50}, home},
                                   {{138, 3}, {128, 20}, {108, 36}, home},
                                   {{173, 100}, {148, 92}, {124, 76}, home},
                                   {{30, 125}, {50, 110}, {70, 92}, home}};
  const std::vector<Line> river = {{{70, -8}, {66, 14}, {40, 22}, {22, 56}, {-8, 76}},
                                   {{112, 104}, {122, 114}, {118, 138}}};
  const auto road_gap = [&](Vec2 p) { return gap_to(roads, warped(p)); };
  // The distance to the ground that must stay open; negative on it.
  const auto distance_from_open = [&](Vec2 p) {
    double room = std::min(road_gap(p) - 8.5, distance(p, home) - 23);
    for (const Line& road : roads) room = std::min(room, distance(p, road.front()) - 17);
    return room;
  };
  const auto depth = [&](Vec2 p) {
    const double lake = -oval({103, 96}, {19, 9})(warped(p));
    return std::min(std::max(3 - gap_to(river, warped(p)), lake), distance_from_open(p));
  };
  const auto height = [&](Vec2 p) {
    const double ridge =
        4.5 - std::abs(oval(home, {44, 34})(warped(p))) + 3 * fractal_noise(p, 8, 7);
    return std::min(
        {std::max(ridge, 16 * fractal_noise(p, 17, 9) - 7), distance_from_open(p), -depth(p) - 1});
  };
  const auto is_free = [&](Vec2 p) {
    return distance_from_open(p) > 0 && height(p) < 0 && depth(p) < -1;
  };

  Tmx map;
  lay_grass(map);
  map.patch("roads", false, Patch::dirt,
            [&](Vec2 p) { return road_gap(p) < 2.1 || distance(warped(p), warped(home)) < 8.5; });
  map.patch("yard", false, Patch::paving,
            [](Vec2 p) { return rounded_box(home, {4, 4}, 1.5)(p) < 0; });
  lay_water(map, depth);
  map.patch("cliffs", true, Patch::rock, [&](Vec2 p) { return height(p) > 0; });
  map.patch("crags", false, Patch::crag, [&](Vec2 p) { return height(p) > 2.6; });
  map.scatter("boulders", true, first_prop + tree_props, boulder_props,
              [&](Vec2 p) { return is_free(p) && random_at(p, 2) < 0.003; });
  map.scatter("trees", true, first_prop, tree_props, [&](Vec2 p) {
    return is_free(p) && (fractal_noise(p, 12, 11) > 0.3 || random_at(p, 3) < 0.008);
  });
  map.mark("base", home);
  for (const Line& road : roads) {
    map.mark("spawn", road.front());
    const Vec2 out = normalized(road[2] - home);
    for (const double aside : {-3.0, 0.0, 3.0}) {
      map.mark("barrel", home + out * 25 + Vec2{-out.y, out.x} * aside);
    }
  }
  return map.text();
}

// A town square, with many streets into it and a canal to the east.
class Town {
 public:
  static std::string text() {
    Tmx map;
    lay_grass(map);
    map.patch("floors", false, Patch::paving,
              [](Vec2 p) { return lot_at(p).use == Use::ruin && lot_at(p).gap < 1; });
    map.patch("streets", false, Patch::asphalt,
              [](Vec2 p) { return is_street(p) && canal(p) < 0; });
    map.patch("square", false, Patch::paving,
              [](Vec2 p) { return rounded_box(home, {11, 11}, 5)(p) < 0; });
    lay_water(map, canal);
    const auto built = [](Use use, double inset = 0) {
      return [=](Vec2 p) { return lot_at(p).use == use && lot_at(p).gap < -inset; };
    };
    map.patch("houses", true, Patch::red_roof, built(Use::house));
    map.patch("roofs", false, Patch::red_roof, built(Use::house, 1));
    map.patch("ridges", false, Patch::red_roof, built(Use::house, 2));
    map.patch("warehouses", true, Patch::grey_roof, built(Use::warehouse));
    map.layer("fittings", false, fitting_at);
    map.patch("ruins", true, Patch::brick, [&](Vec2 p) {
      return built(Use::ruin)(p) && lot_at(p).gap > -1 && fractal_noise(p, 4, 13) > -0.15;
    });
    map.scatter("trees", true, first_prop, tree_props, [&](Vec2 p) {
      const bool in_park = rounded_box(home, {26, 24}, 1)(p) < 0 && distance(p, home) > 21 &&
                           !is_street(p) && street_gap(p, 0) > 4 && street_gap(p, 1) > 4;
      return (built(Use::garden)(p) && fractal_noise(p, 3, 15) > 0.1) ||
             (in_park && fractal_noise(p, 3, 17) > 0.42);
    });
    map.mark("base", home);
    for (const Vec2 lair : {Vec2{2, 36}, {88, 2}, {174, 92}, {58, 126}}) map.mark("spawn", lair);
    for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
      for (const Vec2 at : {Vec2{28.5, 26.5}, {25.5, 28.5}, {28.5, 2.5}, {2.5, 25.5}}) {
        map.mark("barrel", home + Vec2{at.x * corner.x, at.y * corner.y});
      }
    }
    return map.text();
  }

 private:
  // The size of a city block, which is four lots.
  static constexpr Vec2 block = {30, 28};

  enum class Use : std::uint8_t { house, warehouse, ruin, garden, none };
  struct Lot {
    Use use;
    double gap;  // The signed distance to what stands on the lot.
  };

  static double street_gap(Vec2 p, int axis) {
    return std::abs(std::remainder(p[axis] - home[axis], block[axis]));
  }
  static bool is_street(Vec2 p) { return street_gap(p, 0) < 3 || street_gap(p, 1) < 3; }

  // The canal's depth. Each street has a bridge.
  static double canal(Vec2 p) { return std::min(6 - std::abs(p.x - 133), street_gap(p, 1) - 3); }

  static std::uint32_t fitting_at(surefoot::Cell cell) {
    const Vec2 corner = {1.0 * cell.column, 1.0 * cell.row}, p = corner + Vec2{0.5, 0.5};
    for (int axis = 0; axis < 2; ++axis) {
      const bool is_dash = static_cast<int>(corner[axis]) % 3 != 0 && street_gap(p, axis) > 4;
      if (is_dash && street_gap(corner, 1 - axis) == 0 && distance(p, home) > 12)
        return 1 + first_fitting + axis;
    }
    const Lot lot = lot_at(p);
    if (lot.use != Use::warehouse || lot.gap > -1.5 || random_at(p, 7) > 0.14) return 0;
    return 1 + first_fitting + (random_at(p, 8) < 0.5 ? 2 : 3);
  }

  static Lot lot_at(Vec2 p) {
    Vec2 middle;
    for (int axis = 0; axis < 2; ++axis) {
      const double first =
          home[axis] + std::floor((p[axis] - home[axis]) / block[axis]) * block[axis];
      const double mid_block = first + block[axis] / 2;
      middle[axis] = mid_block + (p[axis] < mid_block ? -1 : 1) * (block[axis] / 4 - 2);
    }
    if (rounded_box(home, {22, 22}, 4)(middle) < 0 || std::abs(middle.x - 133) < 8)
      return {Use::none, 9};
    const Vec2 half = {3.2 + 1.6 * random_at(middle, 4), 2.7 + 1.7 * random_at(middle, 5)};
    constexpr Use uses[] = {Use::house, Use::house, Use::house,  Use::warehouse, Use::warehouse,
                            Use::ruin,  Use::ruin,  Use::garden, Use::none};
    return {uses[static_cast<int>(random_at(middle, 6) * std::size(uses))],
            rounded_box(middle, half, 0)(p)};
  }
};

}  // namespace

void write_maps(const std::filesystem::path& folder) {
  surefoot::app::write_file(folder / "valley.tmx", valley());
  surefoot::app::write_file(folder / "town.tmx", Town::text());
}

}  // namespace zombeesh
