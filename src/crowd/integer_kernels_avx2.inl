// The kernels of integer_kernels.inl in AVX2, eight units at a time.

__m256i splat_int(std::uint32_t value) { return _mm256_set1_epi32(static_cast<int>(value)); }

void store_ints(std::uint32_t* to, __m256i values) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), values);
}

__m256i first_lanes(int count) {
  return _mm256_cmpgt_epi32(_mm256_set1_epi32(count), load_ints(in_order));
}

unsigned int_bits(__m256i mask) { return bits({_mm256_castsi256_ps(mask)}); }

Mask with_units(const std::uint32_t* slots, int count) {
  const __m256i gone = _mm256_cmpeq_epi32(load_ints(slots), splat_int(no_unit));
  return {_mm256_castsi256_ps(_mm256_andnot_si256(gone, first_lanes(count)))};
}

struct IntVector {
  __m256i x, y;
};

// The 32 bits from `Translation` up of `subcell_along`, for eight points. No instruction turns
// doubles into 64 bits, so it drops the multiples of 2^40 and reads the rest out of a double's last
// digits.
template <int Translation>
SUREFOOT_INLINE IntVector subcells_along(const double* points, const UnitTier& tier) {
  const auto two = [&](std::size_t i) {
    const __m256d subcells = _mm256_round_pd(
        _mm256_mul_pd(_mm256_loadu_pd(points + 2 * i), _mm256_set1_pd(tier.subcells_per_unit)),
        _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
    const __m256d coarse = _mm256_set1_pd(0x1.8p92);
    const __m256d rest =
        _mm256_sub_pd(subcells, _mm256_sub_pd(_mm256_add_pd(subcells, coarse), coarse));
    const __m256i digits = _mm256_castpd_si256(_mm256_add_pd(rest, _mm256_set1_pd(0x1.8p52)));
    return _mm256_castsi256_ps(_mm256_srli_epi64(digits, Translation));
  };
  const __m256 each[] = {two(0), two(2), two(4), two(6)};
  const __m256 low = _mm256_shuffle_ps(each[0], each[1], 0x88);
  const __m256 high = _mm256_shuffle_ps(each[2], each[3], 0x88);
  const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
  return {
      _mm256_permutevar8x32_epi32(_mm256_castps_si256(_mm256_shuffle_ps(low, high, 0x88)), order),
      _mm256_permutevar8x32_epi32(_mm256_castps_si256(_mm256_shuffle_ps(low, high, 0xdd)), order)};
}

void find_entries(const double* points, const UnitTier& of_tier, std::uint32_t begin,
                  std::uint32_t end, std::uint32_t* entries, double (&bounds)[4]) {
  const UnitTier tier = of_tier;  // No store can change this one.
  __m256d low = _mm256_setr_pd(bounds[0], bounds[1], bounds[0], bounds[1]);
  __m256d high = _mm256_setr_pd(bounds[2], bounds[3], bounds[2], bounds[3]);
  for (; begin + lane_count <= end; begin += lane_count) {
    const double* eight = points + 2 * std::size_t{begin};
    for (std::size_t i = 0; i < lane_count; i += 2) {
      low = _mm256_min_pd(low, _mm256_loadu_pd(eight + 2 * i));
      high = _mm256_max_pd(high, _mm256_loadu_pd(eight + 2 * i));
    }
    const auto [column, row] = subcells_along<subcell_bits>(eight, tier);
    const __m256i bucket = _mm256_and_si256(
        _mm256_add_epi32(_mm256_mullo_epi32(row, splat_int(tier.row_stride)), column),
        splat_int(tier.mask));
    store_ints(entries + begin, _mm256_add_epi32(bucket, splat_int(tier.table + 1)));
  }
  _mm_storeu_pd(bounds, _mm_min_pd(_mm256_castpd256_pd128(low), _mm256_extractf128_pd(low, 1)));
  _mm_storeu_pd(bounds + 2,
                _mm_max_pd(_mm256_castpd256_pd128(high), _mm256_extractf128_pd(high, 1)));
  for (; begin < end; ++begin) entries[begin] = entry_of(points, tier, begin, bounds);
}

void prefix_sum(std::uint32_t* numbers, std::uint32_t count, std::uint32_t first) {
  __m256i before = splat_int(first);
  for (; count >= lane_count; count -= lane_count, numbers += lane_count) {
    const __m256i each = load_ints(numbers);
    __m256i sums = _mm256_add_epi32(each, _mm256_slli_si256(each, 4));
    sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 8));
    const __m256i halves = _mm256_shuffle_epi32(sums, 0xff);
    sums = _mm256_add_epi32(sums, _mm256_permute2x128_si256(halves, halves, 0x08));
    store_ints(numbers, _mm256_add_epi32(before, _mm256_sub_epi32(sums, each)));
    before = _mm256_add_epi32(before, _mm256_permutevar8x32_epi32(sums, splat_int(lane_count - 1)));
  }
  first = _mm256_cvtsi256_si32(before);
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t number = numbers[i];
    numbers[i] = first;
    first += number;
  }
}

void find_subcells(const double* points, const UnitTier& tier, std::uint32_t begin,
                   std::uint32_t end, std::uint32_t* subcells) {
  for (; begin + lane_count <= end; begin += lane_count) {
    const auto [x, y] = subcells_along<0>(points + 2 * std::size_t{begin}, tier);
    store_ints(subcells + begin, _mm256_blend_epi16(x, _mm256_slli_epi32(y, 16), 0xaa));
  }
  for (; begin < end; ++begin) subcells[begin] = subcell_of(points, tier, begin);
}

// Each candidate is tested against all eight units at once.
SUREFOOT_INLINE unsigned search_rows(const std::uint32_t* subcells, std::uint32_t first, int count,
                                     const Rows& rows, std::int32_t limit, NeighbourSets& sets) {
  const __m256i zero = _mm256_setzero_si256();
  const __m256i own = load_ints(subcells + first);
  __m256i near[] = {zero, zero, zero};
  constexpr std::uint32_t at_once = 4;
  static_assert(longest_row % at_once == 0);
  for (std::size_t left = (rows.longest + at_once - 1) & -at_once; left != 0; left -= at_once) {
    for (std::size_t i = 1; i <= at_once; ++i) {
      for (int row = 0; row < 3; ++row) {
        const __m256i to =
            _mm256_sub_epi16(splat_int((subcells + rows.firsts[row])[left - i]), own);
        const __m256i within = _mm256_cmpgt_epi32(splat_int(limit), _mm256_madd_epi16(to, to));
        near[row] = _mm256_sub_epi32(_mm256_add_epi32(near[row], near[row]), within);
      }
    }
  }
  const __m256i own_bit = _mm256_add_epi32(splat_int(first - rows.firsts[1]), load_ints(in_order));
  near[1] = _mm256_andnot_si256(_mm256_sllv_epi32(splat_int(1), own_bit), near[1]);
  __m256i members = zero, spread = zero;
  for (int row = 3; row-- > 0;) {
    const __m256i found = _mm256_and_si256(near[row], splat_int((1U << rows.counts[row]) - 1));
    const __m256i lowest = _mm256_and_si256(found, _mm256_sub_epi32(zero, found));
    const __m256i exponent = _mm256_srli_epi32(_mm256_castps_si256(_mm256_cvtepi32_ps(lowest)), 23);
    const __m256i skipped = _mm256_sub_epi32(exponent, splat_int(127));
    const __m256i window = _mm256_srlv_epi32(found, skipped);
    store_ints(sets.firsts[row], _mm256_add_epi32(splat_int(rows.firsts[row]), skipped));
    members = _mm256_or_si256(_mm256_slli_epi32(members, lane_count), window);
    spread = _mm256_or_si256(spread, window);
  }
  const __m256i too_long = _mm256_cmpgt_epi32(spread, splat_int((1U << lane_count) - 1));
  store_ints(sets.members,
             _mm256_and_si256(_mm256_andnot_si256(too_long, first_lanes(count)), members));
  return int_bits(too_long) & ((1U << count) - 1);
}

int list_neighbours(const NeighbourSets& sets, std::uint32_t (*indices)[lane_count], int* counts) {
  const __m256i zero = _mm256_setzero_si256();
  // A float's exponent tells which bit it was made from.
  constexpr int bias = 127;
  const auto base = [&](int run) {
    return _mm256_sub_epi32(load_ints(sets.firsts[run]),
                            _mm256_set1_epi32(bias + run * lane_count));
  };
  const __m256i bases[] = {base(0), base(1), base(2)};
  __m256i left = load_ints(sets.members);
  __m256i dealt = zero;
  int round = 0;
  for (; _mm256_testz_si256(left, left) == 0; ++round) {
    const __m256i lowest = _mm256_and_si256(left, _mm256_sub_epi32(zero, left));
    const __m256i bit = _mm256_srli_epi32(_mm256_castps_si256(_mm256_cvtepi32_ps(lowest)), 23);
    const auto from = [&](int run) {
      return _mm256_cmpgt_epi32(bit, _mm256_set1_epi32(bias + run * lane_count - 1));
    };
    const __m256i first =
        _mm256_blendv_epi8(_mm256_blendv_epi8(bases[0], bases[1], from(1)), bases[2], from(2));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(indices[round]),
                        _mm256_and_si256(_mm256_add_epi32(first, bit), from(0)));
    dealt = _mm256_sub_epi32(dealt, from(0));
    left = _mm256_xor_si256(left, lowest);
  }
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(counts), dealt);
  return round;
}

// A range of up to two cells each way is two reads of two tiles.
SUREFOOT_INLINE unsigned with_tiles(const TileLookup& grid, const CellRanges& cells, int count) {
  const auto cell = [](const float* each) { return _mm256_cvttps_epi32(load(each).all); };
  const __m256i zero = _mm256_setzero_si256();
  const __m256i left = cell(cells.first[0]), top = cell(cells.first[1]);
  const __m256i across = _mm256_sub_epi32(cell(cells.last[0]), left);
  const __m256i down = _mm256_sub_epi32(cell(cells.last[1]), top);
  const __m256i columns = splat_int(grid.size[0]);
  const __m256i upper = _mm256_add_epi32(_mm256_mullo_epi32(top, columns), left);
  const __m256i lower = _mm256_add_epi32(upper, _mm256_sign_epi32(columns, down));
  // The gather reads two tiles, so it must not read the last one. Nor can it index a grid of more
  // than 2^31 tiles.
  const std::int64_t tiles = std::int64_t{grid.size[0]} * grid.size[1];
  const __m256i readable = _mm256_cmpgt_epi32(
      splat_int(tiles <= 0x7fffffff ? static_cast<std::uint32_t>(tiles - 1) : 1U << 31), lower);
  const __m256i small =
      _mm256_cmpeq_epi32(_mm256_srli_epi32(_mm256_or_si256(across, down), 1), zero);
  const __m256i quick = _mm256_and_si256(small, readable);
  const auto two = [&](__m256i at) {
    return _mm256_mask_i32gather_epi32(zero, reinterpret_cast<const int*>(grid.tiles), at, quick,
                                       2);
  };
  const __m256i heeded = _mm256_or_si256(splat_int(0xffff), _mm256_sub_epi32(zero, across));
  const __m256i found = _mm256_and_si256(_mm256_or_si256(two(upper), two(lower)), heeded);
  const unsigned asked = (1U << count) - 1;
  unsigned lanes = ~int_bits(_mm256_cmpeq_epi32(found, zero)) & asked;
  for (unsigned rest = ~int_bits(quick) & asked; rest != 0; rest &= rest - 1) {
    lanes |= unsigned{any_tile(grid, cells, first_lane(rest)) != 0} << first_lane(rest);
  }
  return lanes;
}

void add_moves(const UnitArrays& units, std::uint32_t begin, std::uint32_t end, double limit,
               double* ends) {
  const double* points = units.points;
  const float *move_x = units.move_x, *move_y = units.move_y;
  const auto add_two = [&](std::size_t unit, __m128 moves) {
    const __m256d to = _mm256_add_pd(_mm256_loadu_pd(points + 2 * unit), _mm256_cvtps_pd(moves));
    _mm256_storeu_pd(ends + 2 * unit, _mm256_min_pd(_mm256_max_pd(to, _mm256_set1_pd(-limit)),
                                                    _mm256_set1_pd(limit)));
  };
  for (; begin + 4 <= end; begin += 4) {
    const __m128 x = _mm_loadu_ps(move_x + begin), y = _mm_loadu_ps(move_y + begin);
    add_two(begin, _mm_unpacklo_ps(x, y));
    add_two(begin + 2, _mm_unpackhi_ps(x, y));
  }
  for (; begin < end; ++begin) add_move(units, begin, limit, ends);
}
