#include <algorithm>
#include <cmath>

#include "audit/findings.hpp"

namespace surefoot::app::audit {
namespace {

// Squares at walls and edges are sampled so many times along each side.
constexpr int fineness = 3;

// A sample's square on the finer grid, and the height of its floor in radii.
using Sample = std::array<std::int64_t, 3>;

// The first place in the open of a square, on about the same floor as `near`, or `no_index`.
Index open_place(const Site& site, const Places& places, Square square, const Place& near) {
  Index first = no_index;
  places.index().each_in(square, [&](Index i) {
    if (places[i].is_open() && std::abs(places[i].floor - near.floor) < site.def.height / 2) {
      first = std::min(first, i);
    }
  });
  return first;
}

// The floor that lies round a place, apart from the squares that count whole.
std::vector<Sample> samples_round(const Site& site, const Places& places, const Place& place) {
  const Grid fine = {site.grid.origin, site.grid.side / fineness};
  const Square home = site.grid.square_at(place.position);
  const double rise = std::min(site.def.step + site.def.radius, site.def.height / 2);
  const Vec3 knee = at_height(flat(place.position), place.floor + rise);
  std::vector<Sample> samples;
  for (int around = 0; around < 9; ++around) {
    const Square square = home + Square{around % 3 - 1, around / 3 - 1};
    if (open_place(site, places, square, place) != no_index) continue;
    for (int i = 0; i < fineness * fineness; ++i) {
      const Square part = {square.x * fineness + i % fineness, square.z * fineness + i / fineness};
      const Vec3 over = at_height(fine.middle(part), knee.y);
      if (ground_distance(over, knee) > 1.75 * site.def.radius) continue;
      const auto floor = site.ray(over, -upward, 2 * rise);
      if (!floor || !site.is_walkable(floor->surface_normal) || !site.is_clear(knee, over))
        continue;
      // An odd share of the radius, so that no floor in round numbers lies between two layers.
      const double layer = (floor->point.y - site.level.bounds.min.y) / site.def.radius + 0.137;
      samples.push_back({part.x, part.z, static_cast<std::int64_t>(layer)});
    }
  }
  return samples;
}

}  // namespace

double measure_area(const Site& site, const Places& places) {
  double squares = 0;
  std::vector<Index> rim;
  for (Index i = 0; i < places.size(); ++i) {
    const Place& place = places[i];
    if (!place.is_open() && !place.wedged) rim.push_back(i);
    if (open_place(site, places, site.grid.square_at(place.position), place) == i) ++squares;
  }
  std::vector<Sample> samples;
  for (const std::vector<Sample>& some :
       site.map(rim.size(), [&](Index i) { return samples_round(site, places, places[rim[i]]); })) {
    samples.insert(samples.end(), some.begin(), some.end());
  }
  std::sort(samples.begin(), samples.end());
  const auto different = std::unique(samples.begin(), samples.end()) - samples.begin();
  squares += static_cast<double>(different) / (fineness * fineness);
  return squares * site.grid.side * site.grid.side;
}

}  // namespace surefoot::app::audit
