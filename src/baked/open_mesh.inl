// Opens a baked mesh. baked_kernels_avx2.inl does the same.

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

unsigned leaf_spots_in_doubt(const MeshLeaf& leaf, const LeafNames& names) {
  const std::uint32_t* near = names.vertices + leaf.first_vertex;
  const std::uint32_t* numbers = names.numbers + leaf.first_triangle;
  unsigned in_doubt = 0;
  for (unsigned half = 0; half < 2; ++half) {
    for (unsigned spot = half * lane_count, lane = 0;
         lane < lane_count && (leaf.used >> spot & 1) != 0; ++lane, ++spot) {
      constexpr std::uint8_t after[] = {1, 2, 0, 1};
      const std::uint32_t* own = names.triangles + 3 * std::size_t{*numbers++};
      const std::uint8_t* quad = leaf.vertex[lane];
      const unsigned turn = leaf.turns >> 2 * spot & 3;
      const std::uint32_t unlike = (own[turn] ^ near[quad[0]]) |
                                   (own[after[turn]] ^ near[quad[half + 1]]) |
                                   (own[after[turn + 1]] ^ near[quad[half + 2]]);
      in_doubt |= (unlike != 0 ? 1U : 0U) << spot;
    }
  }
  return in_doubt;
}

bool round_leaf(MeshLeaf& leaf, const double* vertices, const double* origin, FloatBox<3>& box) {
  constexpr double no_fraction = 0x1.8p52;
  const double* near = vertices + 3 * std::size_t{leaf.first_vertex};
  for (int axis = 0; axis < 3; ++axis) {
    float low = INT16_MAX, high = INT16_MIN;
    for (int i = 0; i < 4; ++i) {
      for (int lane = 0; lane < lane_count; ++lane) {
        const double at = near[3 * leaf.vertex[lane][i] + axis] - origin[axis];
        const double far = (at - leaf.middle[axis]) * leaf.per_step;
        const double held = far < INT16_MIN ? INT16_MIN : far > INT16_MAX ? INT16_MAX : far;
        const auto steps = static_cast<float>((held + no_fraction) - no_fraction);
        leaf.corner[i][axis][lane] = static_cast<std::int16_t>(steps);
        low = steps < low ? steps : low;
        high = steps > high ? steps : high;
      }
    }
    if (low < -most_leaf_steps || high > most_leaf_steps) return false;
    const float middle = leaf.middle[axis], step = 1 / leaf.per_step;
    const float slack = (middle < 0 ? -middle : middle) * leaf_box_share;
    box.min[axis] = middle + ((low - leaf_box_steps) * step - slack);
    box.max[axis] = middle + ((high + leaf_box_steps) * step + slack);
  }
  return true;
}
