// A fingerprint identifies a shape's shared data: it is a checksum of what the shape was made from,
// and so is the same in every process. Stored snapshots hold fingerprints, so what goes into them
// must never change.
#pragma once

#include <string_view>

#include <surefoot/tile_grid.hpp>

namespace surefoot::detail {

std::uint64_t fingerprint(const MeshDef& mesh);
std::uint64_t fingerprint(const HeightFieldDef& field);
std::uint64_t fingerprint(const ChainDef& chain);
// With all its tiles given.
std::uint64_t fingerprint(const TileGridDef& grid);
// Of a hull or a polygon.
template <int D>
std::uint64_t fingerprint(std::string_view kind, std::span<const Vec<D>> points);
// Of a compound.
template <int D>
std::uint64_t fingerprint(std::span<const Shape<D>> parts);

}  // namespace surefoot::detail
