#include "traffic/layout.hpp"

#include <algorithm>
#include <cmath>

#include "common/random.hpp"

namespace surefoot::app::traffic {
namespace {

constexpr int map_side = 48, middle = map_side / 2;
// Squads start and end this far from the middle, clear of the walls that are built there.
constexpr double camp_distance = 17;
// A unit is at most this much of the width of the narrowest passage, in radius.
constexpr double fit = 0.48;

class Builder {
 public:
  Builder(std::uint64_t seed, Layout& layout) : random_(seed), layout_(layout) {}

  void build() {
    constexpr std::array rates = {10, 15, 20, 30, 30, 60, 60, 120};
    layout_.ticks_per_second = rates.at(random_.next() % rates.size());
    layout_.columns = layout_.rows = map_side;
    layout_.tiles.assign(std::size_t{map_side} * map_side, tile::solid);
    fill(1, 1, map_side - 2, map_side - 2, tile::empty);
    width_ = random_.whole(1, 4);
    switch (layout_.kind) {
      case Kind::open:
        return open();
      case Kind::corridor:
        return corridor();
      case Kind::crossroads:
        return crossroads();
      case Kind::rooms:
        return rooms();
      case Kind::rocks:
        return rocks();
      case Kind::hairpin:
        return hairpin();
      case Kind::cup:
        return cup();
    }
  }

 private:
  bool one_in(int count) { return random_.whole(1, count) == 1; }

  void fill(int left, int top, int columns, int rows, Tile tile) {
    for (int row = top; row < top + rows; ++row) {
      std::fill_n(layout_.tiles.begin() + std::ptrdiff_t{row} * map_side + left, columns, tile);
    }
  }

  static Vec2 camp(double degrees) {
    return Vec2{middle, middle} + rotation(degrees) * Vec2{camp_distance, 0};
  }

  [[nodiscard]] bool has_room(const Walker& walker) const {
    const auto is_clear = [&](const std::vector<Walker>& others) {
      return std::all_of(others.begin(), others.end(), [&](const Walker& other) {
        return distance(other.start, walker.start) >= other.radius + walker.radius;
      });
    };
    return layout_.clearance(walker.start) >= walker.radius && is_clear(layout_.holders) &&
           std::all_of(layout_.squads.begin(), layout_.squads.end(),
                       [&](const Squad& squad) { return is_clear(squad.walkers); });
  }

  // Up to `count` units, scattered within `spread` of `start`.
  void add_squad(Vec2 start, Vec2 goal, int count, double spread = 4.5) {
    const double largest = std::min(fit * width_, one_in(4) ? 0.9 : 0.5);
    const double radius = one_in(3) ? 0.4 : random_.between(0.2, largest);
    const double speed = one_in(3) ? 3 : random_.between(1, 8);
    const double variety = one_in(3) ? 0.4 : 0;
    layout_.squads.push_back({goal, radius, {}});
    std::vector<Walker>& walkers = layout_.squads.back().walkers;
    for (int tries = 0; tries < 20 * count && std::ssize(walkers) < count; ++tries) {
      const Vec2 offset = {random_.between(-spread, spread), random_.between(-spread, spread)};
      const Walker walker = {start + offset, radius * random_.between(1 - variety, 1),
                             speed * random_.between(1 - variety, 1)};
      if (length(offset) <= spread && has_room(walker)) walkers.push_back(walker);
    }
  }

  // Squads that are evenly spaced round the middle, and each go to the opposite side.
  void add_crossing_squads(int squads, double first_degrees, int most) {
    for (int i = 0; i < squads; ++i) {
      const double degrees = first_degrees + 360.0 * i / squads;
      add_squad(camp(degrees), camp(degrees + 180), random_.whole(1, most), most > 1 ? 4.5 : 0);
    }
  }

  void open() {
    if (one_in(2)) return add_crossing_squads(random_.whole(2, 32), 0, 1);
    add_crossing_squads(random_.whole(2, 6), random_.between(0, 360), 25);
  }

  // A wall with one passage, which may have two bends.
  void corridor() {
    const int length = random_.whole(1, 20), left = middle - length / 2;
    const int entry = random_.whole(14, 30);
    const int exit = length >= width_ + 2 && one_in(2) ? random_.whole(14, 30) : entry;
    const int bend = std::max((length - width_) / 2, 0);
    fill(left, 0, length, map_side, tile::solid);
    fill(left, entry, bend, width_, tile::empty);
    fill(left + bend, std::min(entry, exit), width_, std::abs(exit - entry) + width_, tile::empty);
    fill(left + bend, exit, length - bend, width_, tile::empty);
    add_crossing_squads(one_in(5) ? 1 : 2, 0, 40);
  }

  // Four fields, joined only by two passages that cross.
  void crossroads() {
    const int arm = random_.whole(3, 10);
    fill(middle - arm, middle - arm, 2 * arm, 2 * arm, tile::solid);
    for (int i = 0; i < map_side - 1; ++i) {
      fill(i, i, 2, 1, tile::solid);
      fill(i, map_side - 1 - i, 2, 1, tile::solid);
    }
    fill(middle - arm, middle - width_ / 2, 2 * arm, width_, tile::empty);
    fill(middle - width_ / 2, middle - arm, width_, 2 * arm, tile::empty);
    const int squads = random_.whole(2, 4);
    for (int i = 0; i < squads; ++i) {
      add_squad(camp(90 * i), camp(90 * (i + random_.whole(1, 3))), random_.whole(1, 20), 3.5);
    }
  }

  // Nine rooms, with a gate in each wall.
  void rooms() {
    constexpr int room = map_side / 3;
    for (int wall = room; wall < map_side; wall += room) {
      fill(wall, 0, 1, map_side, tile::solid);
      fill(0, wall, map_side, 1, tile::solid);
    }
    for (int wall = room; wall < map_side; wall += room) {
      for (int along = 1; along < map_side; along += room) {
        const int gate = width_ + random_.whole(0, 1);
        fill(wall, along + random_.whole(0, room - 2 - gate), 1, gate, tile::empty);
        fill(along + random_.whole(0, room - 2 - gate), wall, gate, 1, tile::empty);
      }
    }
    const auto center = [](int index) {
      const std::div_t place = std::div(index, 3);
      return Vec2{place.rem + 0.5, place.quot + 0.5} * room;
    };
    for (int squads = random_.whole(1, 3), i = 0; i < squads; ++i) {
      const int from = random_.whole(0, 8), to = (from + random_.whole(1, 8)) % 9;
      add_squad(center(from), center(to), random_.whole(1, 20));
      add_squad(center(to), center(from), random_.whole(1, 20));
    }
  }

  // Blocks of random sizes, at least the passages' width apart.
  void rocks() {
    const int pitch = width_ + random_.whole(1, 4);
    for (int top = 12; top + pitch - width_ <= map_side - 12; top += pitch) {
      for (int left = 12; left + pitch - width_ <= map_side - 12; left += pitch) {
        fill(left, top, random_.whole(1, pitch - width_), random_.whole(1, pitch - width_),
             tile::solid);
      }
    }
    add_crossing_squads(one_in(2) ? 2 : 4, 0, 30);
  }

  // Round the end of a wall, with or without a stream against it.
  void hairpin() {
    const int gap = one_in(2) ? width_ : random_.whole(5, 20);
    fill(0, middle, map_side - 1 - gap, 1, tile::solid);
    const Vec2 north = {16, middle - 6}, south = {16, middle + 7};
    add_squad(north, south, random_.whole(1, 50));
    if (one_in(2)) add_squad(south, north, random_.whole(1, 50));
  }

  // A squad in an arc of units that hold, with its goal behind the arc.
  void cup() {
    const double radius = random_.between(1.5, 7), degrees = random_.between(0, 360);
    const double half_arc = random_.between(40, 125), size = random_.between(0.3, 0.6);
    // The mouth is wide enough for any unit.
    width_ = 1;
    const int count =
        static_cast<int>(half_arc / 57.3 * radius / (size * random_.between(1, 1.15)));
    for (int i = 0; i <= count; ++i) {
      const double at = degrees + half_arc * (2.0 * i / count - 1);
      layout_.holders.push_back({Vec2{middle, middle} + rotation(at) * Vec2{radius, 0}, size, 0});
    }
    add_squad({middle, middle}, camp(degrees), random_.whole(1, 50),
              one_in(2) ? radius : 2 * radius);
  }

  Random random_;
  Layout& layout_;
  int width_ = 1;  // Of the narrowest passage.
};

}  // namespace

double Layout::clearance(Vec2 point) const {
  constexpr int reach = 2;
  const int column = static_cast<int>(point.x), row = static_cast<int>(point.y);
  double least = reach;
  for (int y = std::max(row - reach, 0); y <= std::min(row + reach, rows - 1); ++y) {
    for (int x = std::max(column - reach, 0); x <= std::min(column + reach, columns - 1); ++x) {
      if (tiles[y * columns + x] == tile::empty) continue;
      const Vec2 nearest = {std::clamp<double>(point.x, x, x + 1),
                            std::clamp<double>(point.y, y, y + 1)};
      least = std::min(least, distance(point, nearest));
    }
  }
  return least;
}

Kind kind_of(std::uint64_t seed) { return static_cast<Kind>(seed % kind_names.size()); }

Layout make_layout(std::uint64_t seed) {
  Layout layout;
  layout.kind = kind_of(seed);
  Builder(seed, layout).build();
  return layout;
}

}  // namespace surefoot::app::traffic
