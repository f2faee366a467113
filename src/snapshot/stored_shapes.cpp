#include "snapshot/stored_shapes.hpp"
#include "base/sort.hpp"
#include "geometry/curved_solids.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

// Stored snapshots and fingerprints hold these numbers.
static_assert(static_cast<int>(ShapeKind::hull) == 4 &&
              static_cast<int>(ShapeKind::composite) == 5);

double size_squared(const Rotation2& r) { return square(r.cos) + square(r.sin); }
double size_squared(const Rotation3& r) {
  return square(r.x) + square(r.y) + square(r.z) + square(r.w);
}

template <int D>
const Shared* shared_of(const Shape<D>& shape) {
  return ShapeAccess::data(shape).shared.get();
}

template <int D>
const TileGrid* grid_of(const Shape<D>& shape) {
  const Composite<D>* composite = composite_of(shape);
  return composite != nullptr ? composite->as_tile_grid() : nullptr;
}

void read_edits(ByteReader& in, const TileGrid& grid, Array<TileEdit>& edits) {
  edits.resize(in.count(6));
  std::uint32_t least = 0;
  for (TileEdit& edit : edits) {
    in(edit.cell, edit.tile);
    in.require(edit.cell >= least && edit.cell < grid.tiles().size(),
               "an edited cell is out of order or outside its grid");
    in.require(grid.knows(edit.tile), unknown_tile.message);
    least = edit.cell + 1;
  }
}

}  // namespace

template <int D>
void write_basic_shape(ByteWriter& out, const ShapeData<D>& data) {
  out(data.a, data.b);
  if (data.kind == ShapeKind::capsule) out(data.radius);
}

// The constructors check the numbers.
template <int D>
Shape<D> read_basic_shape(ByteReader& in, ShapeKind kind) {
  Vec<D> a, b;
  in(a, b);
  if (kind == ShapeKind::capsule) return Capsule<D>{a, b, in.next<double>()};
  if (kind == ShapeKind::box) return Box<D>{a, b};
  if (is_curved_shape(kind, b)) return ShapeAccess::shape(curved_data(kind, a, b));
  return failed_shape<D>(invalid("a shape is of no known kind"));
}

template <int D>
void write_shape(ByteWriter& out, const Shape<D>& shape) {
  const ShapeData<D>& data = ShapeAccess::data(shape);
  out(data.kind, data.pose);
  if (const Shared* shared = data.shared.get()) {
    out(shared->fingerprint);
    if (data.kind == ShapeKind::composite) out(data.b);
  } else {
    write_basic_shape(out, data);
  }
  if (const TileGrid* grid = grid_of(shape)) {
    const Array<TileEdit> edits = edits_of(*grid);
    out.count(edits.size());
    for (const TileEdit& edit : edits) out(edit.cell, edit.tile);
  }
}

template <int D>
Pose<D> read_pose(ByteReader& in) {
  const auto pose = in.next<Pose<D>>();
  in.require(in_range(pose.position), "a position is not finite or out of range");
  in.require(abs(size_squared(pose.rotation) - 1) < 1e-12, "a rotation is not of unit length");
  return pose;
}

template <int D>
ShapeReader<D>::ShapeReader(const Bodies<D>& world, std::span<const Shape<D>> more)
    : world_(world) {
  const auto add = [&](const Shape<D>& shape) {
    if (shared_of(shape) != nullptr) known_.push_back({shared_of(shape)->fingerprint, &shape});
    if (const TileGrid* grid = grid_of(shape)) cells_left_ += grid->tiles().size();
  };
  for (const Body<D>& body : world.slots()) add(body.shape);
  for (const Shape<D>& shape : more) add(shape);
  sort_items(known_.begin(), known_.end(),
             [](const Known& a, const Known& b) { return a.fingerprint < b.fingerprint; });
}

template <int D>
Shape<D> ShapeReader<D>::read(ByteReader& in, std::uint32_t index, Array<TileEdit>& edits) {
  const auto kind = in.next<ShapeKind>();
  const Pose<D> pose = read_pose<D>(in);
  const bool is_named = kind == ShapeKind::hull || kind == ShapeKind::composite;
  const Shape<D> shape = is_named ? read_shared(in, kind, index) : read_basic_shape<D>(in, kind);
  if (!in.require(shape.error())) return {};
  if (const TileGrid* grid = grid_of(shape)) {
    read_edits(in, *grid, edits);
    if (!edits.empty() || !grid->edits().originals().empty()) may_copy(in, shape);
  }
  ShapeData<D> data = ShapeAccess::data(shape);
  data.pose = pose;
  return ShapeAccess::shape(data);
}

// The shape that the same slot has now comes first, since then the body need not change.
template <int D>
const Shape<D>* ShapeReader<D>::find(std::uint64_t fingerprint, std::uint32_t index) const {
  if (index < world_.slots().size()) {
    const Shape<D>& own = world_[index].shape;
    if (shared_of(own) != nullptr && shared_of(own)->fingerprint == fingerprint) return &own;
  }
  const auto found = std::partition_point(
      known_.begin(), known_.end(), [&](const Known& k) { return k.fingerprint < fingerprint; });
  return found != known_.end() && found->fingerprint == fingerprint ? found->shape : nullptr;
}

template <int D>
Shape<D> ShapeReader<D>::read_shared(ByteReader& in, ShapeKind kind, std::uint32_t index) {
  const Shape<D>* found = find(in.next<std::uint64_t>(), index);
  if (found == nullptr) {
    in.fail({ErrorCode::missing_shape,
             "the snapshot names a shape that neither the world nor the list of shapes has: it "
             "may be of another level",
             index});
    return {};
  }
  ShapeData<D> data = ShapeAccess::data(*found);
  if (!in.require(data.kind == kind, "a shape is not of the kind that it is named as")) return {};
  if (kind == ShapeKind::hull) return *found;
  const auto scale = in.next<Vec<D>>();
  if (same_bits(scale, data.b)) return *found;
  if (!in.require(composite_of(*found)->parts().empty(), "a compound has a scale") ||
      !may_copy(in, *found)) {
    return {};
  }
  data.b = splat<D>(1);
  data.pose = {};
  return ShapeAccess::shape(data).scaled(scale);
}

template <int D>
bool ShapeReader<D>::may_copy(ByteReader& in, const Shape<D>& shape) {
  const TileGrid* grid = grid_of(shape);
  const std::uint64_t cells = grid != nullptr ? grid->tiles().size() : 0;
  if (cells > cells_left_) {
    return in.fail({ErrorCode::too_large,
                    "the snapshot needs copies of more than 268,435,456 cells of tile grids"});
  }
  cells_left_ -= cells;
  return true;
}

template void write_shape(ByteWriter&, const Shape2&);
template void write_shape(ByteWriter&, const Shape3&);
template void write_basic_shape(ByteWriter&, const ShapeData<2>&);
template Shape2 read_basic_shape(ByteReader&, ShapeKind);
template void write_basic_shape(ByteWriter&, const ShapeData<3>&);
template Shape3 read_basic_shape(ByteReader&, ShapeKind);
template Pose2 read_pose(ByteReader&);
template Pose3 read_pose(ByteReader&);
template class ShapeReader<2>;
template class ShapeReader<3>;

}  // namespace surefoot::detail
