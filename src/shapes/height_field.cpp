// Box queries find their cells by division. Raycasts and sweeps go through a BVH over blocks of
// cells, which skips the air above the ground.
#include <algorithm>

#include "base/float_env.hpp"
#include "shapes/triangle_surface.hpp"

namespace surefoot {
namespace detail {
namespace {

// Cells along a side of a block.
constexpr std::uint32_t block_side = 4;

// From `first` up to but not including `end`.
struct Run {
  std::uint32_t first, end;
};

// The cells along one axis that reach from `low` to `high`.
Run cells_between(double low, double high, double spacing, std::uint32_t count) {
  constexpr double slack = 1e-6;  // In cells: above the rounding of the division.
  return {static_cast<std::uint32_t>(clamp(low / spacing - slack, 0, count)),
          static_cast<std::uint32_t>(clamp(high / spacing + slack + 1, 0, count))};
}

// The part of the way along which a moving box meets another: none if `min` is above `max`.
struct Interval {
  double min, max;
};

Interval overlap_interval(const Box3& box, Vec3 direction, double distance, const Box3& other) {
  Interval way = {0, distance};
  for (int axis = 0; axis < 3; ++axis) {
    const double low = other.min[axis] - box.max[axis];
    const double high = other.max[axis] - box.min[axis];
    if (direction[axis] == 0) continue;
    way.min = max(way.min, min(low / direction[axis], high / direction[axis]));
    way.max = min(way.max, max(low / direction[axis], high / direction[axis]));
  }
  return way;
}

class HeightField {
 public:
  explicit HeightField(const HeightFieldDef& def)
      : heights_(def.heights.begin(), def.heights.end()),
        holes_(def.holes.begin(), def.holes.end()),
        materials_(def.materials.begin(), def.materials.end()),
        spacing_(def.spacing),
        across_(def.columns - 1),
        down_(static_cast<std::uint32_t>(def.heights.size() / def.columns) - 1),
        bvh_(blocks(across_) * blocks(down_),
             [this](std::uint32_t block) { return block_bounds(block); }) {}

  Box3 bounds() const { return bvh_.bounds(); }
  static bool one_sided() { return false; }
  static std::uint32_t primitive(std::uint32_t id) { return id; }
  const HeightField& search() const { return *this; }

  std::uint32_t material(std::uint32_t id) const {
    return materials_.empty() ? 0 : materials_[id / 2];
  }

  // Both face up.
  Triangle triangle(std::uint32_t id) const {
    const std::uint32_t row = id / 2 / across_;
    const std::uint32_t column = id / 2 % across_;
    const Vec3 near = sample(row, column);
    const Vec3 far = sample(row + 1, column + 1);
    if (id % 2 == 0) return {near, sample(row + 1, column), far};
    return {near, far, sample(row, column + 1)};
  }

  template <class Visit>
  bool traverse(const Box3& box, const Visit& visit) const {
    return !intersects(box, bounds()) || traverse_cells({0, down_}, {0, across_}, box, visit);
  }

  template <class Visit>
  void traverse(const Box3& box, Vec3 direction, double distance, const Visit& visit) const {
    bvh_.view().traverse(box, direction, distance, [&](std::uint32_t block) {
      const Box3 block_box = block_bounds(block);
      const double slack =
          touching_roundings * rounding_share * (magnitude(box) + magnitude(block_box));
      const Box3 start = inflated(box, slack);
      const Interval way = overlap_interval(start, direction, distance, block_box);
      if (way.min > way.max) return distance;
      const double end = direction == Vec3{} ? 0 : way.max;
      const Box3 region =
          merged(translated(start, direction * way.min), translated(start, direction * end));
      traverse_cells(rows_of(block), columns_of(block), region, [&](std::uint32_t id) {
        distance = visit(id);
        return distance >= 0;
      });
      return distance;
    });
  }

 private:
  static std::uint32_t blocks(std::uint32_t cells) { return (cells + block_side - 1) / block_side; }

  static Run block_run(std::uint32_t block, std::uint32_t cells) {
    return {block * block_side, std::min((block + 1) * block_side, cells)};
  }

  Run rows_of(std::uint32_t block) const { return block_run(block / blocks(across_), down_); }
  Run columns_of(std::uint32_t block) const { return block_run(block % blocks(across_), across_); }

  Vec3 sample(std::uint32_t row, std::uint32_t column) const {
    return {column * spacing_.x, heights_[row * (across_ + 1) + column], row * spacing_.y};
  }

  Box3 bounds_of(Run rows, Run columns) const {
    Box3 box = empty_box<3>();
    for (std::uint32_t row = rows.first; row <= rows.end; ++row) {
      for (std::uint32_t column = columns.first; column <= columns.end; ++column) {
        box = merged(box, sample(row, column));
      }
    }
    return box;
  }

  Box3 block_bounds(std::uint32_t block) const {
    return bounds_of(rows_of(block), columns_of(block));
  }

  template <class Visit>
  bool traverse_cells(Run rows, Run columns, const Box3& box, const Visit& visit) const {
    const auto common = [](Run a, Run b) {
      return Run{std::max(a.first, b.first), std::min(a.end, b.end)};
    };
    rows = common(rows, cells_between(box.min.z, box.max.z, spacing_.y, down_));
    columns = common(columns, cells_between(box.min.x, box.max.x, spacing_.x, across_));
    for (std::uint32_t row = rows.first; row < rows.end; ++row) {
      for (std::uint32_t column = columns.first; column < columns.end; ++column) {
        const std::uint32_t cell = row * across_ + column;
        if (!holes_.empty() && holes_[cell] != 0) continue;
        const Box3 cell_box = bounds_of({row, row + 1}, {column, column + 1});
        if (cell_box.min.y > box.max.y || cell_box.max.y < box.min.y) continue;
        if (!visit(2 * cell) || !visit(2 * cell + 1)) return false;
      }
    }
    return true;
  }

  Array<double> heights_;
  Array<std::uint8_t> holes_;
  Array<std::uint32_t> materials_;
  Vec2 spacing_;
  std::uint32_t across_, down_;  // Cells along X and along Z.
  StaticBvh<3> bvh_;
};

Error check(const HeightFieldDef& field) {
  const std::size_t columns = field.columns;
  if (columns < 2 || field.heights.size() % columns != 0 || field.heights.size() / columns < 2) {
    return invalid("a height field needs at least two whole rows of at least two columns");
  }
  const std::size_t rows = field.heights.size() / columns;
  const std::size_t cells = (rows - 1) * (columns - 1);
  if (cells > max_mesh_triangles / 2) {
    return {ErrorCode::too_large, "a height field may have at most 50 million cells"};
  }
  const Vec2 counts = {static_cast<double>(columns - 1), static_cast<double>(rows - 1)};
  if (!in_range(multiply(field.spacing, counts)) || smallest(field.spacing) < min_divisor) {
    return invalid("a height field's spacing must be at least 1e-12, and its size within 1e12");
  }
  for (const std::size_t count : {field.holes.size(), field.materials.size()}) {
    if (count != 0 && count != cells) {
      return invalid("a height field's holes and materials need one entry for each cell, or none");
    }
  }
  for (std::size_t i = 0; i < field.heights.size(); ++i) {
    if (!in_range(field.heights[i])) return at_index(bad_coordinate(), i);
  }
  return {};
}

}  // namespace
}  // namespace detail

Result<Shape3> make_height_field(const HeightFieldDef& field) {
  const detail::DefaultFloatEnv float_env;
  if (const Error error = detail::check(field)) return error;
  auto* surface = detail::create<detail::TriangleSurface<detail::HeightField>>(field);
  return detail::as_result(
      detail::composite_shape<3>(surface, detail::fingerprint(field)).placed({field.origin}));
}

}  // namespace surefoot
