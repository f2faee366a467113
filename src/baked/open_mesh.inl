// The portable form of `BakedKernels`. open_mesh_avx2.inl must give the same results.

Fold fold_words(const std::byte* bytes, std::size_t stripes) {
  Fold fold = {0, 0};
  std::uint64_t word = 0, key = 0;
  for (std::size_t at = 0; at < stripes * stripe_size; at += sizeof word) {
    std::memcpy(&word, bytes + at, sizeof word);
    key += fold_key;
    fold.words += word;
    fold.products += ((word ^ key) & UINT32_MAX) * ((word ^ key) >> 32);
  }
  return fold;
}

void copy_vertices(const double* vertices, const std::uint32_t* sources, std::size_t count,
                   double* copies, double* low, double* high) {
  for (int axis = 0; axis < 3; ++axis) {
    double least = low[axis], most = high[axis];
    for (std::size_t i = 0; i < count; ++i) {
      const double at = copies[3 * i + axis] = vertices[3 * std::size_t{sources[i]} + axis];
      least = at < least ? at : least;
      most = at > most ? at : most;
    }
    low[axis] = least;
    high[axis] = most;
  }
}

unsigned mismatched_triangles(const MeshLeaf& leaf, const LeafIndices& names) {
  const std::uint32_t* near = names.vertices + leaf.first_vertex;
  const std::uint32_t* numbers = names.numbers + leaf.first_triangle;
  unsigned mismatched = 0;
  for (unsigned half = 0; half < 2; ++half) {
    for (unsigned in_leaf = half * lane_count, lane = 0;
         lane < lane_count && (leaf.used >> in_leaf & 1) != 0; ++lane, ++in_leaf) {
      constexpr std::uint8_t after[] = {1, 2, 0, 1};
      const std::uint32_t* own = names.triangles + 3 * std::size_t{*numbers++};
      const std::uint8_t* quad = leaf.vertex[lane];
      const unsigned turn = leaf.turns >> 2 * in_leaf & 3;
      const std::uint32_t unlike = (own[turn] ^ near[quad[0]]) |
                                   (own[after[turn]] ^ near[quad[half + 1]]) |
                                   (own[after[turn + 1]] ^ near[quad[half + 2]]);
      mismatched |= (unlike != 0 ? 1U : 0U) << in_leaf;
    }
  }
  return mismatched;
}

bool quantize_leaf(MeshLeaf& leaf, const double* vertices, const double* origin, FloatBox<3>& box) {
  constexpr double no_fraction = 0x1.8p52;
  const double* near = vertices + 3 * std::size_t{leaf.first_vertex};
  for (int axis = 0; axis < 3; ++axis) {
    float low = INT16_MAX, high = INT16_MIN;
    for (int i = 0; i < 4; ++i) {
      for (int lane = 0; lane < lane_count; ++lane) {
        const double at = near[3 * leaf.vertex[lane][i] + axis] - origin[axis];
        const double far = (at - leaf.middle[axis]) * leaf.inverse_quantum;
        const double held = far < INT16_MIN ? INT16_MIN : far > INT16_MAX ? INT16_MAX : far;
        const auto quantized = static_cast<float>((held + no_fraction) - no_fraction);
        leaf.corner[i][axis][lane] = static_cast<std::int16_t>(quantized);
        low = quantized < low ? quantized : low;
        high = quantized > high ? quantized : high;
      }
    }
    if (low < -max_quantized || high > max_quantized) return false;
    const float middle = leaf.middle[axis], quantum = 1 / leaf.inverse_quantum;
    const float slack = (middle < 0 ? -middle : middle) * leaf_box_fraction;
    box.min[axis] = middle + ((low - leaf_box_quanta) * quantum - slack);
    box.max[axis] = middle + ((high + leaf_box_quanta) * quantum + slack);
  }
  return true;
}
