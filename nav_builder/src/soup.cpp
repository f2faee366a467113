#include "soup.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace surefoot::nav_builder {
namespace {

constexpr std::size_t buckets_per_side = 32;

// A triangle, and what clipping leaves of it.
struct Clipped {
  explicit Clipped(const std::array<Vec3, 3>& triangle) {
    std::copy(triangle.begin(), triangle.end(), corners.begin());
  }

  // Keeps the part where a coordinate is within the limits.
  void keep(int axis, double least, double most) {
    keep_below(axis, -1, least);
    keep_below(axis, 1, most);
  }

  void keep_below(int axis, double sign, double limit) {
    const auto beyond = [&](Vec3 point) { return sign * (point[axis] - limit); };
    if (std::none_of(corners.data(), corners.data() + count,
                     [&](Vec3 p) { return beyond(p) > 0; })) {
      return;
    }
    const Clipped old = *this;
    count = 0;
    for (std::size_t i = 0; i < old.count && count + 2 <= corners.size(); ++i) {
      const Vec3 a = old.corners[i], b = old.corners[i + 1 < old.count ? i + 1 : 0];
      if (beyond(a) <= 0) corners[count++] = a;
      if ((beyond(a) <= 0) != (beyond(b) <= 0)) {
        corners[count++] = a + (b - a) * (beyond(a) / (beyond(a) - beyond(b)));
      }
    }
  }

  // Seen from above.
  [[nodiscard]] bool is_within(double radius, Vec2 point) const {
    std::size_t to_left = 0, to_right = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 a = flat(corners[i]) - point;
      const Vec2 along = flat(corners[i + 1 < count ? i + 1 : 0] - corners[i]);
      const double size = dot(along, along);
      const Vec2 nearest = size > 0 ? a + along * std::clamp(-dot(a, along) / size, 0.0, 1.0) : a;
      if (dot(nearest, nearest) < radius * radius) return true;
      // An upright face has no inside, but for rounding.
      const double turn = cross(a, along), rounding = 1e-6 * radius * radius;
      to_left += turn > rounding ? 1 : 0;
      to_right += turn < -rounding ? 1 : 0;
    }
    return to_left + to_right >= 3 && (to_left == 0 || to_right == 0);
  }

  std::array<Vec3, 10> corners;
  std::size_t count = 3;
};

Box3 bounds_of(const std::array<Vec3, 3>& triangle) {
  Box3 box;
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = std::min({triangle[0][axis], triangle[1][axis], triangle[2][axis]});
    box.max[axis] = std::max({triangle[0][axis], triangle[1][axis], triangle[2][axis]});
  }
  return box;
}

}  // namespace

std::size_t Soup::bucket_at(double coordinate, int axis) const {
  const double share = (coordinate - region_.min[axis]) / (region_.max[axis] - region_.min[axis]);
  return static_cast<std::size_t>(
      std::clamp(share * buckets_per_side, 0.0, buckets_per_side - 1.0));
}

template <class Visit>
void Soup::visit_buckets(const Box3& bounds, Visit visit) const {
  const Box3 near = column_around(bounds, reach_);
  const std::size_t x0 = bucket_at(near.min.x, 0), x1 = bucket_at(near.max.x, 0);
  for (std::size_t z = bucket_at(near.min.z, 2); z <= bucket_at(near.max.z, 2); ++z) {
    for (std::size_t x = x0; x <= x1; ++x) visit(z * buckets_per_side + x);
  }
}

// Triangles are clipped to the region in doubles, since a huge one would lose its place in floats.
Soup::Soup(const Site& site, const Box3& region)
    : region_(region), reach_(site.settings.character.radius + site.cell) {
  const double min_cosine = forward(site.settings.character.slope).z - 1e-9;
  const auto add = [&](Vec3 a, Vec3 b, Vec3 c, const DrawStyle&) {
    const bool is_flat = std::abs(normalized(cross(b - a, c - a)).y) >= min_cosine;
    Clipped part({a, b, c});
    for (const int axis : {0, 2}) part.keep(axis, region.min[axis], region.max[axis]);
    for (std::size_t i = 2; i < part.count; ++i) {
      triangles.push_back({part.corners[0], part.corners[i - 1], part.corners[i]});
      bounds_.push_back(bounds_of(triangles.back()));
      is_walkable.push_back(is_flat);
      if (is_flat) low = std::min(low, bounds_.back().min.y);
      if (is_flat) high = std::max(high, bounds_.back().max.y);
    }
  };
  site.world.draw({.triangle = add, .characters = false, .region = region});

  starts_.resize(buckets_per_side * buckets_per_side + 2);
  for (const Box3& box : bounds_) visit_buckets(box, [&](std::size_t i) { ++starts_[i + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  listed_.resize(starts_.back());
  for (std::uint32_t triangle = 0; triangle < bounds_.size(); ++triangle) {
    visit_buckets(bounds_[triangle], [&](std::size_t i) { listed_[starts_[i + 1]++] = triangle; });
  }
}

bool Soup::reaches_into(Vec2 middle, double radius, double bottom, double top, bool is_box) const {
  const std::size_t bucket = bucket_at(middle.y, 2) * buckets_per_side + bucket_at(middle.x, 0);
  for (std::uint32_t i = starts_[bucket]; i < starts_[bucket + 1]; ++i) {
    const Box3& box = bounds_[listed_[i]];
    if (box.max.y <= bottom || box.min.y >= top || box.max.x <= middle.x - radius ||
        box.min.x >= middle.x + radius || box.max.z <= middle.y - radius ||
        box.min.z >= middle.y + radius) {
      continue;
    }
    Clipped part(triangles[listed_[i]]);
    part.keep(1, bottom, top);
    if (is_box) {
      part.keep(0, middle.x - radius, middle.x + radius);
      part.keep(2, middle.y - radius, middle.y + radius);
    }
    if (is_box ? part.count > 0 : part.is_within(radius, middle)) return true;
  }
  return false;
}

}  // namespace surefoot::nav_builder
