#include "spatial/morton_groups.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "spatial/bvh_view.hpp"

namespace surefoot::detail {
namespace {

// A code has two digits, for two passes of a radix sort.
constexpr int max_digit_bits = 11;

// Each number with its bits `D` places apart.
template <int D>
struct SpreadBits {
  constexpr SpreadBits() {
    for (std::uint32_t i = 1; i < std::size(of); ++i) of[i] = of[i / 2] << D | i % 2;
  }

  std::uint32_t of[1 << 2 * max_digit_bits / D] = {};
};

template <int D>
constexpr SpreadBits<D> spread_bits;

void sort_by_code(std::span<MortonKey> keys, MortonKey* spare, int digit_bits) {
  const std::uint32_t digits = 1U << digit_bits;
  std::uint32_t places[1 << max_digit_bits];
  std::span<MortonKey> other(spare, keys.size());
  for (const int shift : {0, digit_bits}) {
    std::fill_n(places, digits, 0);
    for (const MortonKey key : keys) ++places[key.code >> shift & (digits - 1)];
    for (std::uint32_t i = 0, total = 0; i < digits; ++i) total += std::exchange(places[i], total);
    for (const MortonKey key : keys) other[places[key.code >> shift & (digits - 1)]++] = key;
    std::swap(keys, other);
  }
}

template <int D>
class MortonGrouping {
 public:
  MortonGrouping(const BvhEntry<D>* entries, MortonKey* spare,
                 FunctionRef<void(std::span<const MortonKey>)> take)
      : entries_(entries), spare_(spare), take_(take) {}

  // `keys` are sorted by their codes.
  void split(std::span<MortonKey> keys) const {
    if (keys.size() <= lane_count) return take_(keys);
    // Entries that share a cell get a finer grid of their own. So a far outlier, which puts all the
    // others in one cell, costs only one more sort.
    if (keys.front().code == keys.back().code && !sort_on_own_grid(keys)) return split_evenly(keys);
    const std::uint32_t bit = std::bit_floor(keys.front().code ^ keys.back().code);
    // A binary search without branches, for the last key that lacks the bit.
    std::size_t last = 0;
    for (std::size_t left = keys.size(); left > 1; left -= left / 2) {
      last += (keys[last + left / 2].code & bit) == 0 ? left / 2 : 0;
    }
    const std::size_t cut = std::clamp<std::size_t>(last + 1, min_fill, keys.size() - min_fill);
    split(keys.first(cut));
    split(keys.subspan(cut));
  }

 private:
  void split_evenly(std::span<MortonKey> keys) const {
    if (keys.size() <= lane_count) return take_(keys);
    split_evenly(keys.first(keys.size() / 2));
    split_evenly(keys.subspan(keys.size() / 2));
  }

  float twice_center(MortonKey key, int axis) const {
    return entries_[key.entry].box.min[axis] + entries_[key.entry].box.max[axis];
  }

  // False if they all have one centre.
  bool sort_on_own_grid(std::span<MortonKey> keys) const {
    FloatBox<D> centers = empty_float_box<D>();
    for (const MortonKey key : keys) {
      for (int axis = 0; axis < D; ++axis) {
        centers.min[axis] = lower(centers.min[axis], twice_center(key, axis));
        centers.max[axis] = higher(centers.max[axis], twice_center(key, axis));
      }
    }
    float extent = 0;
    for (int axis = 0; axis < D; ++axis) {
      extent = higher(extent, centers.max[axis] - centers.min[axis]);
    }
    if (extent < 1e-30F) return false;  // Dividing by less could overflow.

    // Many more cells than entries, since entries seldom fill their cube.
    const int digit_bits =
        std::min(static_cast<int>(std::bit_width(keys.size())) / 2 + 3, max_digit_bits);
    const float scale = (static_cast<float>(1 << 2 * digit_bits / D) - 0.5F) / extent;
    for (MortonKey& key : keys) {
      std::uint32_t code = 0;
      for (int axis = 0; axis < D; ++axis) {
        const auto cell = static_cast<int>((twice_center(key, axis) - centers.min[axis]) * scale);
        code = code << 1 | spread_bits<D>.of[cell];
      }
      key.code = code;
    }
    sort_by_code(keys, spare_, digit_bits);
    return true;
  }

  const BvhEntry<D>* entries_;
  MortonKey* spare_;
  FunctionRef<void(std::span<const MortonKey>)> take_;
};

}  // namespace

template <int D>
void group_by_morton_code(const BvhEntry<D>* entries, std::span<MortonKey> keys, MortonKey* spare,
                          FunctionRef<void(std::span<const MortonKey>)> take) {
  keys.front().code = keys.back().code = 0;  // As if they all shared a cell.
  MortonGrouping<D>(entries, spare, take).split(keys);
}

template void group_by_morton_code(const BvhEntry<2>*, std::span<MortonKey>, MortonKey*,
                                   FunctionRef<void(std::span<const MortonKey>)>);
template void group_by_morton_code(const BvhEntry<3>*, std::span<MortonKey>, MortonKey*,
                                   FunctionRef<void(std::span<const MortonKey>)>);

}  // namespace surefoot::detail
