// Sorts boxes into small groups of neighbours, for building a BVH from the bottom up in linear
// time. After Lauterbach et al., "Fast BVH Construction on GPUs" (2009): the centres are sorted by
// their Morton codes, and the list is split at the highest bit that differs.
#pragma once

#include <cstdint>
#include <span>

#include "base/function_ref.hpp"
#include "spatial/float_box.hpp"

namespace surefoot::detail {

struct MortonKey {
  std::uint32_t code;
  std::uint32_t entry;
};

// Calls `take` for groups of `min_fill` to `lane_count` of the entries that `keys` name, or once if
// they all fit in one. It reorders `keys`, and `spare` is scratch space of the same size.
template <int D>
void group_by_morton_code(const BvhEntry<D>* entries, std::span<MortonKey> keys, MortonKey* spare,
                          FunctionRef<void(std::span<const MortonKey>)> take);

}  // namespace surefoot::detail
