// Turns a bit mask of lanes into lane numbers.

// The lowest set bit's position; `lanes` is not zero.
int first_lane(unsigned lanes) {
#ifdef _MSC_VER
  unsigned long index = 0;
  _BitScanForward(&index, lanes);
  return static_cast<int>(index);
#else
  return __builtin_ctz(lanes);
#endif
}

struct LaneOrder {
  std::uint32_t order = 0;  // Their numbers, four bits each, from the lowest.
  int count = 0;
};

struct LaneOrders {
  constexpr LaneOrders() {
    for (unsigned lanes = 0; lanes < 256; ++lanes) {
      for (unsigned lane = 0; lane < lane_count; ++lane) {
        if ((lanes >> lane & 1) != 0) all[lanes].order |= lane << 4 * all[lanes].count++;
      }
    }
  }

  LaneOrder all[256];
};
constexpr LaneOrders lane_orders;

LaneOrder order_of(unsigned lanes) { return lane_orders.all[lanes]; }
