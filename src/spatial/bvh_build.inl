// One split of a BVH build, by the binned surface area heuristic (SAH). Items are binned by their
// centres along each axis, and the boundary between bins with the lowest cost wins. A side costs
// its surface area times its items.
//
// Here the eight lanes hold the numbers of one box, not eight boxes.

namespace build {

constexpr int max_bins = 16;
// Up to this many items, half as many bins find as good a cut.
constexpr std::uint32_t few_items = 40;

constexpr float beyond_all = 3e38F;

const float* floats_of(const BuildBox& box) { return reinterpret_cast<const float*>(&box); }
Lanes lanes_of(const BuildBox& box) { return load(floats_of(box)); }
void set(BuildBox& box, const Lanes& lanes) { store(reinterpret_cast<float*>(&box), lanes); }
// In the first three lanes. The rest are of no use.
Lanes twice_center(const BuildBox& box) { return lanes_of(box) - load(floats_of(box) + 4); }
float twice_center(const BuildBox& box, int axis) { return box.min[axis] - box.negated_max[axis]; }

void measure(const BuildBox* items, std::uint32_t count, BuildBox& box) {
  Lanes all = splat(beyond_all);
  for (std::uint32_t i = 0; i < count; ++i) all = min(all, lanes_of(items[i]));
  set(box, all);
}

// The count is rounded up to whole leaves, since a leaf tests eight items for the price of one.
// Half of the true count is added, which gives tighter boxes for slightly emptier leaves.
SUREFOOT_INLINE float cost_of(const BuildBox& box, std::uint32_t count, int dimensions) {
  const auto size = [&](int axis) { return -box.negated_max[axis] - box.min[axis]; };
  const std::uint32_t in_whole_leaves = (count + lane_count - 1) / lane_count * lane_count;
  const float round = size(0) + size(1);
  return (dimensions == 2 ? round : size(0) * size(1) + round * size(2)) *
         static_cast<float>(static_cast<std::int32_t>(2 * in_whole_leaves + count));
}

// Where an item's centre falls among the bins of each axis.
struct Binning {
  int bin_of(const BuildBox& item, int axis) const {
    return static_cast<int>((twice_center(item, axis) - low[axis]) * scale[axis]);
  }

  float low[lane_count], scale[lane_count];
  int count;
};

Binning binning_for(const BuildBox* items, std::uint32_t count) {
  Lanes low = splat(beyond_all);
  Lanes high = splat(-beyond_all);
  for (std::uint32_t i = 0; i < count; ++i) {
    low = min(low, twice_center(items[i]));
    high = max(high, twice_center(items[i]));
  }
  Binning binning;
  binning.count = count > few_items ? max_bins : max_bins / 2;
  const Lanes min_spread = splat(1e-30F);
  store(binning.low, low);
  store(binning.scale,
        keep(min_spread < high - low,
             splat(static_cast<float>(binning.count) - 0.5F) / max(high - low, min_spread)));
  return binning;
}

struct Bins {
  Bins(const BuildBox* items, std::uint32_t count, const Binning& binning) {
    for (int axis = 0; axis < 3; ++axis) {
      for (int bin = 0; bin < max_bins; ++bin) {
        set(boxes[axis][bin], splat(beyond_all));
        counts[axis][bin] = 0;
      }
    }
    const Lanes low = load(binning.low);
    const Lanes scale = load(binning.scale);
    for (std::uint32_t i = 0; i < count; ++i) {
      float places[lane_count];
      store(places, (twice_center(items[i]) - low) * scale);
      const Lanes box = lanes_of(items[i]);
      for (int axis = 0; axis < 3; ++axis) {
        const auto bin = static_cast<std::ptrdiff_t>(places[axis]);
        set(boxes[axis][bin], min(lanes_of(boxes[axis][bin]), box));
        ++counts[axis][bin];
      }
    }
  }

  BuildBox boxes[3][max_bins];
  std::uint32_t counts[3][max_bins];
};

struct Cut {
  float cost = beyond_all;
  int axis = 0;
  int first_right_bin = 0;  // Zero if there is no cut.
};

// Makes `best` the cheapest of itself and the cuts along one axis.
SUREFOOT_INLINE void try_axis(const Bins& bins, int bin_count, int axis, std::uint32_t count,
                              int dimensions, Cut& best) {
  BuildBox before[max_bins];
  BuildBox from[max_bins];
  Lanes left = splat(beyond_all);
  Lanes right = left;
  for (int i = 1; i < bin_count; ++i) {
    left = min(left, lanes_of(bins.boxes[axis][i - 1]));
    right = min(right, lanes_of(bins.boxes[axis][bin_count - i]));
    set(before[i], left);
    set(from[bin_count - i], right);
  }
  // The first and the last bin have an item each, so neither side is ever empty.
  std::uint32_t left_count = 0;
  for (int i = 1; i < bin_count; ++i) {
    left_count += bins.counts[axis][i - 1];
    const float cost = cost_of(before[i], left_count, dimensions) +
                       cost_of(from[i], count - left_count, dimensions);
    const int better = -static_cast<int>(cost < best.cost);  // A branch could not be predicted.
    best = {cost < best.cost ? cost : best.cost, best.axis ^ ((best.axis ^ axis) & better),
            best.first_right_bin ^ ((best.first_right_bin ^ i) & better)};
  }
}

void split(BuildBox* items, std::uint32_t count, int dimensions, BuildSplit& split) {
  const Binning binning = binning_for(items, count);
  const Bins bins(items, count, binning);
  Cut cut;
  for (int axis = 0; axis < dimensions; ++axis) {
    if (binning.scale[axis] > 0) try_axis(bins, binning.count, axis, count, dimensions, cut);
  }
  split.left_count = 0;
  if (cut.first_right_bin == 0) return;
  for (std::uint32_t i = 0, boundary = 0; i < count; ++i) {
    // Exchanging every item needs no branch.
    const bool is_left = binning.bin_of(items[i], cut.axis) < cut.first_right_bin;
    const Lanes item = lanes_of(items[i]);
    set(items[i], lanes_of(items[boundary]));
    set(items[boundary], item);
    boundary += is_left ? 1 : 0;
  }
  for (int bin = 0; bin < cut.first_right_bin; ++bin)
    split.left_count += bins.counts[cut.axis][bin];
  const BuildBox* boxes = bins.boxes[cut.axis];
  measure(boxes, cut.first_right_bin, split.left);
  measure(boxes + cut.first_right_bin, binning.count - cut.first_right_bin, split.right);
}

}  // namespace build
