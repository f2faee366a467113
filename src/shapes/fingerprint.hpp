// A shape's shared data is named by a checksum of what it was made from, which is the same in every
// process. Stored snapshots hold these, so what goes into them must never change.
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
