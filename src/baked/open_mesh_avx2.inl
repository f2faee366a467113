// The kernels of open_mesh.inl in AVX2, with no branch on how full a leaf is.

Fold fold_words(const std::byte* bytes, std::size_t stripes) {
  constexpr std::size_t lead = 4096;  // The hardware prefetches only within a page.
  const auto key = [](std::uint64_t n) {
    const std::uint64_t wrapped = n * fold_key;
    return static_cast<long long>(wrapped);
  };
  __m256i keys = _mm256_setr_epi64x(key(1), key(2), key(3), key(4));
  __m256i words = _mm256_setzero_si256(), products = words;
  for (std::size_t at = 0; at < stripes * stripe_size; at += stripe_size) {
    if (at + lead < stripes * stripe_size)
      _mm_prefetch(reinterpret_cast<const char*>(bytes + at + lead), _MM_HINT_T0);
    const __m256i four = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes + at));
    const __m256i keyed = _mm256_xor_si256(four, keys);
    words = _mm256_add_epi64(words, four);
    products = _mm256_add_epi64(products, _mm256_mul_epu32(keyed, _mm256_srli_epi64(keyed, 32)));
    keys = _mm256_add_epi64(keys, _mm256_set1_epi64x(key(4)));
  }
  const auto total = [](__m256i four) {
    std::uint64_t each[4];
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(each), four);
    return each[0] + each[1] + each[2] + each[3];
  };
  return {total(words), total(products)};
}

void copy_vertices(const double* vertices, const std::uint32_t* sources, std::size_t count,
                   double* copies, double* low, double* high) {
  __m256d least = _mm256_loadu_pd(low), most = _mm256_loadu_pd(high);
  for (std::size_t i = 0; i < count; ++i) {
    const __m256d at = _mm256_blend_pd(_mm256_loadu_pd(vertices + 3 * std::size_t{sources[i]}),
                                       _mm256_setzero_pd(), 8);
    _mm256_storeu_pd(copies + 3 * i, at);
    least = _mm256_min_pd(at, least);
    most = _mm256_max_pd(at, most);
  }
  _mm256_storeu_pd(low, least);
  _mm256_storeu_pd(high, most);
}

// Turns eight rows of four numbers into four rows of eight.
template <class Row>
SUREFOOT_INLINE void transpose_ints(const Row& row, __m256i (&columns)[4]) {
  const auto two = [&](int i) { return _mm256_set_m128i(row(i + 4), row(i)); };
  const __m256i rows[] = {two(0), two(1), two(2), two(3)};
  const __m256i a = _mm256_unpacklo_epi32(rows[0], rows[1]);
  const __m256i b = _mm256_unpacklo_epi32(rows[2], rows[3]);
  const __m256i c = _mm256_unpackhi_epi32(rows[0], rows[1]);
  const __m256i d = _mm256_unpackhi_epi32(rows[2], rows[3]);
  columns[0] = _mm256_unpacklo_epi64(a, b);
  columns[1] = _mm256_unpackhi_epi64(a, b);
  columns[2] = _mm256_unpacklo_epi64(c, d);
  columns[3] = _mm256_unpackhi_epi64(c, d);
}

// The lanes whose triangle, from the corner that `turns` names, has the vertices a, b and c.
SUREFOOT_INLINE unsigned lanes_alike(const std::uint32_t* triangles, const std::uint32_t* numbers,
                                     unsigned turns, __m256i a, __m256i b, __m256i c) {
  __m256i own[4];
  transpose_ints(
      [&](int lane) {
        return _mm_loadu_si128(
            reinterpret_cast<const __m128i*>(triangles + 3 * std::size_t{numbers[lane]}));
      },
      own);
  const __m256i twice = _mm256_sllv_epi32(_mm256_set1_epi32(static_cast<int>(turns)),
                                          _mm256_setr_epi32(30, 28, 26, 24, 22, 20, 18, 16));
  const Mask by_two = {_mm256_castsi256_ps(twice)};
  const Mask by_one = {_mm256_castsi256_ps(_mm256_slli_epi32(twice, 1))};
  const auto has = [&](int i, __m256i vertex) {
    const auto corner = [&](int turn) { return Lanes{_mm256_castsi256_ps(own[(i + turn) % 3])}; };
    const Lanes rotated = select(by_two, corner(2), select(by_one, corner(1), corner(0)));
    return Mask{_mm256_castsi256_ps(_mm256_cmpeq_epi32(_mm256_castps_si256(rotated.all), vertex))};
  };
  return bits(has(0, a) & has(1, b) & has(2, c));
}

unsigned mismatched_triangles(const MeshLeaf& leaf, const LeafIndices& names) {
  const std::uint32_t* near = names.vertices + leaf.first_vertex;
  __m256i quads[4];
  transpose_ints(
      [&](int lane) {
        const auto at = [&](int i) { return static_cast<int>(near[leaf.vertex[lane][i]]); };
        return _mm_setr_epi32(at(0), at(1), at(2), at(3));
      },
      quads);
  const std::uint32_t* numbers = names.numbers + leaf.first_triangle;
  const unsigned firsts =
      lanes_alike(names.triangles, numbers, leaf.turns, quads[0], quads[1], quads[2]);
  const unsigned seconds = lanes_alike(names.triangles, numbers + leaf.quad_count,
                                       leaf.turns >> 2 * lane_count, quads[0], quads[2], quads[3]);
  return leaf.used & ~(firsts | seconds << lane_count);
}

// Turns eight rows of eight 16-bit numbers into columns, in each half of the registers.
SUREFOOT_INLINE void transpose_shorts(__m256i (&rows)[lane_count]) {
  for (int pass = 0; pass < 3; ++pass) {
    __m256i woven[lane_count];
    for (std::size_t i = 0; i < lane_count / 2; ++i) {
      woven[2 * i] = _mm256_unpacklo_epi16(rows[i], rows[i + lane_count / 2]);
      woven[2 * i + 1] = _mm256_unpackhi_epi16(rows[i], rows[i + lane_count / 2]);
    }
    for (int i = 0; i < lane_count; ++i) rows[i] = woven[i];
  }
}

// `ends` has the quantized minimum on each axis and, from the fifth element on, the maximum.
SUREFOOT_INLINE bool find_leaf_box(const MeshLeaf& leaf, __m128i ends, FloatBox<3>& box) {
  const Lanes quantized = {_mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(ends))};
  const Lanes outward = {_mm256_setr_ps(-1, -1, -1, 0, 1, 1, 1, 0)};
  const Lanes middle = {_mm256_loadu2_m128(leaf.middle, leaf.middle)};
  const Lanes slack = max(middle, splat(0) - middle) * (outward * splat(leaf_box_fraction));
  float sides[lane_count];
  store(sides,
        middle +
            ((quantized + outward * splat(leaf_box_quanta)) / splat(leaf.inverse_quantum) + slack));
  std::memcpy(box.min, sides, sizeof box.min);
  std::memcpy(box.max, sides + 4, sizeof box.max);
  return bits(splat(max_quantized) < quantized * outward) == 0;
}

bool quantize_leaf(MeshLeaf& leaf, const double* vertices, const double* origin, FloatBox<3>& box) {
  const double* near = vertices + 3 * std::size_t{leaf.first_vertex};
  const __m256d start = _mm256_loadu_pd(origin);
  const __m256d middle = _mm256_cvtps_pd(_mm_loadu_ps(leaf.middle));
  const __m256d inverse_quantum = _mm256_set1_pd(-leaf.inverse_quantum);
  // For each lane its four corners, each with three axes and a number of no use.
  __m256i rows[lane_count];
  for (int lane = 0; lane < lane_count; ++lane) {
    const auto quantized = [&](int i) {
      const __m256d at = _mm256_loadu_pd(near + 3 * std::size_t{leaf.vertex[lane][i]});
      return _mm256_cvtpd_epi32(
          _mm256_mul_pd(_mm256_add_pd(_mm256_sub_pd(start, at), middle), inverse_quantum));
    };
    rows[lane] = _mm256_set_m128i(_mm_packs_epi32(quantized(2), quantized(3)),
                                  _mm_packs_epi32(quantized(0), quantized(1)));
  }
  const auto fold = [&](auto pick) {
    __m256i all = rows[0];
    for (int lane = 1; lane < lane_count; ++lane) all = pick(all, rows[lane]);
    all = pick(all, _mm256_permute2x128_si256(all, all, 1));
    all = pick(all, _mm256_unpackhi_epi64(all, all));
    return _mm256_castsi256_si128(all);
  };
  const __m128i ends =
      _mm_unpacklo_epi64(fold([](__m256i a, __m256i b) { return _mm256_min_epi16(a, b); }),
                         fold([](__m256i a, __m256i b) { return _mm256_max_epi16(a, b); }));
  transpose_shorts(rows);
  for (int i = 0; i < 2; ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(leaf.corner[i + 2][axis]),
                           reinterpret_cast<__m128i*>(leaf.corner[i][axis]), rows[4 * i + axis]);
    }
  }
  return find_leaf_box(leaf, ends, box);
}
