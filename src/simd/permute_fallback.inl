// Moves values between lanes, for the instruction sets that cannot permute them.

#include "simd/lane_order.inl"

// Stream compaction: writes the values and tags of `lanes` without gaps, and returns their count.
// It may write all eight elements.
int pack(unsigned lanes, const Lanes& values, const std::uint32_t* tags, float* to_values,
         std::uint32_t* to_tags) {
  float each[lane_count];
  store(each, values);
  int count = 0;
  for (; lanes != 0; lanes &= lanes - 1, ++count) {
    to_values[count] = each[first_lane(lanes)];
    to_tags[count] = tags[first_lane(lanes)];
  }
  return count;
}

// Each lane takes the value of the lane that its four bits of `order` name.
Lanes pick(const Lanes& values, std::uint32_t order) {
  float each[lane_count];
  float picked[lane_count];
  store(each, values);
  for (int lane = 0; lane < lane_count; ++lane) picked[lane] = each[order >> 4 * lane & 7];
  return load(picked);
}

// A lane of `among`, which has one, whose value is the least or within rounding of it.
int min_lane(const Lanes& values, const Mask& among) {
  float each[lane_count];
  store(each, values);
  int least = first_lane(bits(among));
  for (unsigned lanes = bits(among); (lanes &= lanes - 1) != 0;) {
    least = each[first_lane(lanes)] < each[least] ? first_lane(lanes) : least;
  }
  return least;
}
