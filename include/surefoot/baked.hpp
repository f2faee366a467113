/// Baked levels: geometry with its BVHs, and the names and places that go with it, as bytes that
/// the core opens with no loader. `surefoot bake` writes them from level files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <surefoot/callback.hpp>
#include <surefoot/shape.hpp>

namespace surefoot {

/// What an item of a baked level is.
enum class BakedKind : std::uint8_t {
  solid,     ///< The level's own geometry: add it to a world.
  part,      ///< Geometry that is to be a body of its own, such as a door.
  marker,    ///< A named place, such as a spawn point. In 2D its shape is what it covers.
  material,  ///< The name of a material. The first is that of material 0, and so on.
  layer,     ///< A map's layer of tiles, in `data`.
  data,      ///< The game's own bytes.
  trigger,   ///< A volume that blocks nothing: add it with `BodyDef::trigger`.
};

/// One thing in a baked level. Any field may be left empty, but a solid, a part or a trigger has
/// geometry.
template <int D>
struct BakedItem {
  BakedKind kind = BakedKind::solid;
  std::string_view name = {};
  std::string_view class_name = {};
  Pose<D> pose = {};
  /// Relative to `pose`. In 3D, `bake` reads `mesh` and `solids` instead, and `open_baked` gives
  /// all three. With solids it is a compound: the mesh if it has triangles, and then the solids.
  Shape<D> shape = {};
  /// In 3D, the triangles of a solid, a part or a trigger.
  MeshDef mesh = {};
  std::span<const std::byte> data = {};
  /// In 3D, the convex shapes beside those triangles.
  std::span<const Shape<D>> solids = {};
};

using BakedItem2 = BakedItem<2>;
using BakedItem3 = BakedItem<3>;

// GCC 12 crashes if it first meets these constructors within a list in braces.
static_assert(noexcept(BakedItem2()) && noexcept(BakedItem3()));

/// Receives all the bytes of a baked level, which last for the call.
using BakedWriter = Callback<void(std::span<const std::byte> bytes)>;

/// Builds the BVHs of the items and hands the level to `write`. The same items give the same
/// bytes.
Status bake(std::span<const BakedItem2> items, const BakedWriter& write);
Status bake(std::span<const BakedItem3> items, const BakedWriter& write);

/// Checks all of a baked level, and only then visits its items in order. An item's names and lists
/// last for its visit. Its shape may be kept, and does not need the bytes.
Status open_baked(std::span<const std::byte> bytes, const Callback<void(const BakedItem2&)>& visit);
Status open_baked(std::span<const std::byte> bytes, const Callback<void(const BakedItem3&)>& visit);

/// 2 or 3 if the first eight bytes are those of a baked level; otherwise 0.
int baked_dimensions(std::span<const std::byte> bytes);

}  // namespace surefoot
