// The public calls that write and open baked levels.
#include <surefoot/baked.hpp>

#include "baked/baked_mesh.hpp"
#include "baked/baked_shape.hpp"
#include "baked/folded_checksum.hpp"
#include "base/envelope.hpp"
#include "base/float_env.hpp"
#include "math/frame.hpp"
#include "snapshot/stored_shapes.hpp"

namespace surefoot {
namespace detail {
namespace {

template <int D>
constexpr Envelope baked_level = {D == 2 ? "SFOOTLV2" : "SFOOTLV3", 2,
                                  "the data is not a baked level", folded_checksum};

bool has_geometry(BakedKind kind) { return kind <= BakedKind::part || kind == BakedKind::trigger; }

// Version 2 added triggers and convex solids. A level with neither is written as version 1, which
// games built with earlier releases can open.
template <int D>
std::uint32_t version_for(std::span<const BakedItem<D>> items) {
  for (const BakedItem<D>& item : items) {
    if (item.kind == BakedKind::trigger || !item.solids.empty()) return 2;
  }
  return 1;
}

void write_blob(ByteWriter& out, const void* data, std::size_t size) {
  out(std::uint64_t{size});
  out.put(data, size);
}

std::string_view read_text(ByteReader& in) {
  const std::span<const std::byte> bytes = in.take(in.next<std::uint64_t>());
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <int D>
Error check_item(const BakedItem<D>& item) {
  if (item.kind > BakedKind::trigger) return invalid("an item's kind is not a BakedKind");
  if (const Result<Pose<D>> pose = checked(item.pose); !pose) return pose.error();
  for (const Shape<D>& solid : item.solids) {
    if (D == 2 || !has_geometry(item.kind) || !solid.is_convex()) {
      return invalid("`solids` takes convex shapes, in a 3D item with geometry");
    }
  }
  if (D == 2) return has_geometry(item.kind) ? item.shape.error() : Error{};
  if (!item.shape.error() && item.mesh.triangles.empty() && item.solids.empty()) {
    return invalid("a 3D item is baked from its `mesh`, not from its `shape`");
  }
  if (has_geometry(item.kind)) return check_mesh(item.mesh);
  return item.mesh.triangles.empty() ? Error{} : invalid("only a solid or a part has a mesh");
}

// `bvhs` has one for each item.
template <int D>
std::size_t write_level(std::span<std::byte> bytes, std::span<const BakedItem<D>> items,
                        std::span<const Array<std::byte>> bvhs) {
  ByteWriter out(bytes);
  Envelope envelope = baked_level<D>;
  envelope.version = version_for(items);
  envelope.begin(out);
  out.count(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const BakedItem<D>& item = items[i];
    out(item.kind, *checked(item.pose));
    write_blob(out, item.name.data(), item.name.size());
    write_blob(out, item.class_name.data(), item.class_name.size());
    write_blob(out, item.data.data(), item.data.size());
    if constexpr (D == 2) {
      out(!item.shape.error());
      if (!item.shape.error()) write_baked_shape(out, item.shape);
    } else if (has_geometry(item.kind)) {
      write_baked_mesh(out, item.mesh, bvhs[i]);
      if (envelope.version > 1) out.count(item.solids.size());
      for (const Shape3& solid : item.solids) write_baked_solid(out, solid);
    }
  }
  return envelope.seal(out);
}

template <int D>
Status bake_items(std::span<const BakedItem<D>> items, const BakedWriter& write) {
  if (!write) return invalid("`write` is empty");
  Array<std::byte> bytes;
  {
    const DefaultFloatEnv float_env;
    Array<Array<std::byte>> bvhs(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (const Error error = check_item(items[i])) return at_index(error, i);
      if (D == 3 && has_geometry(items[i].kind)) bvhs[i] = bake_bvh(items[i].mesh);
    }
    bytes.resize(write_level<D>({}, items, bvhs));
    write_level<D>(bytes, items, bvhs);
  }
  write(bytes);
  return {};
}

// Joins the item's mesh and solids into a compound, which then holds the list of solids.
void read_solids(ByteReader& in, BakedItem3& item) {
  const std::uint32_t count = in.count(1 + sizeof(Pose3));
  if (count == 0) return;
  Array<Shape3> parts;
  if (!item.mesh.triangles.empty()) parts.push_back(item.shape);
  for (std::uint32_t i = 0; i < count && in; ++i) parts.push_back(read_baked_solid(in));
  const Result<Shape3> compound = make_compound(parts);
  if (!in || !in.require(compound.error())) return;
  item.shape = *compound;
  item.solids = composite_of(item.shape)->parts().last(count);
}

template <int D>
BakedItem<D> read_item(ByteReader& in) {
  BakedItem<D> item;
  in(item.kind);
  in.require(item.kind <= (in.version() > 1 ? BakedKind::trigger : BakedKind::data),
             "an item is of no known kind");
  item.pose = read_pose<D>(in);
  item.name = read_text(in);
  item.class_name = read_text(in);
  item.data = in.take(in.next<std::uint64_t>());
  if constexpr (D == 2) {
    if (in.next<bool>()) item.shape = read_baked_shape(in);
    in.require(!has_geometry(item.kind) || !item.shape.error(), "a solid or a part has no shape");
  } else if (has_geometry(item.kind)) {
    item.shape = read_baked_mesh(in, item.mesh);
    if (in.version() > 1) read_solids(in, item);
  }
  return item;
}

template <int D>
Error read_items(std::span<const std::byte> bytes, Array<BakedItem<D>>& items) {
  const DefaultFloatEnv float_env;
  Result<ByteReader> contents = baked_level<D>.open(bytes);
  if (!contents) return contents.error();
  ByteReader& in = *contents;
  const std::uint32_t count = in.count(25 + sizeof(Pose<D>));
  while (in && items.size() < count) {
    items.push_back(read_item<D>(in));
    if (!in) return at_index(in.error(), items.size() - 1);
  }
  in.require_end();
  return in.error();
}

template <int D>
Status open_items(std::span<const std::byte> bytes,
                  const Callback<void(const BakedItem<D>&)>& visit) {
  if (!visit) return invalid("`visit` is empty");
  if (baked_dimensions(bytes) == 5 - D) {
    return Error{ErrorCode::bad_data,
                 D == 2 ? "the baked level is 3D, not 2D" : "the baked level is 2D, not 3D"};
  }
  // A mesh's lists are read where they lie.
  Array<std::uint64_t> aligned;
  if (D == 3 && reinterpret_cast<std::uintptr_t>(bytes.data()) % baked_alignment != 0) {
    aligned.resize(bytes.size() / sizeof(std::uint64_t) + 1);
    std::memcpy(aligned.data(), bytes.data(), bytes.size());
    bytes = std::as_bytes(std::span(aligned)).first(bytes.size());
  }
  Array<BakedItem<D>> items;
  if (const Error error = read_items(bytes, items)) return error;
  for (const BakedItem<D>& item : items) visit(item);
  return {};
}

}  // namespace
}  // namespace detail

Status bake(std::span<const BakedItem2> items, const BakedWriter& write) {
  return detail::bake_items(items, write);
}

Status bake(std::span<const BakedItem3> items, const BakedWriter& write) {
  return detail::bake_items(items, write);
}

Status open_baked(std::span<const std::byte> bytes,
                  const Callback<void(const BakedItem2&)>& visit) {
  return detail::open_items<2>(bytes, visit);
}

Status open_baked(std::span<const std::byte> bytes,
                  const Callback<void(const BakedItem3&)>& visit) {
  return detail::open_items<3>(bytes, visit);
}

int baked_dimensions(std::span<const std::byte> bytes) {
  return detail::baked_level<2>.has_magic(bytes)   ? 2
         : detail::baked_level<3>.has_magic(bytes) ? 3
                                                   : 0;
}

}  // namespace surefoot
