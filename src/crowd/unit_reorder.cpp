// Permutes the units' arrays after a sort: `order` has the old index for each new one.
#include <cstring>

#include "base/prefetch.hpp"
#include "crowd/jobs.hpp"
#include "crowd/units.hpp"

namespace surefoot::detail {
namespace {

// Gathers an array's elements into scratch storage of any type, and copies them back.
template <class T>
class Transfer {
 public:
  Transfer(Array<T>& from, void* to) : from_(from.data()), to_(static_cast<unsigned char*>(to)) {}

  void take(std::size_t old_dense, std::size_t dense) const {
    std::memcpy(to_ + dense * sizeof(T), from_ + old_dense, sizeof(T));
  }
  void bring_back(std::size_t begin, std::size_t end) const {
    std::memcpy(static_cast<void*>(from_ + begin), to_ + begin * sizeof(T),
                (end - begin) * sizeof(T));
  }

 private:
  T* from_;
  unsigned char* to_;
};

template <class... T>
void take_all(const std::uint32_t* order, std::size_t begin, std::size_t end,
              const Transfer<T>... transfers) {
  for (std::size_t i = begin; i < end; ++i) {
    const std::size_t old_dense = order[i];
    (transfers.take(old_dense, i), ...);
  }
}

void relink(UnitLink* links, const std::uint32_t* slots, std::uint32_t begin, std::uint32_t end) {
  for (std::uint32_t i = begin; i < end; ++i) links[slots[i]].dense = i;
}

}  // namespace

void Units::reorder_in_place(std::uint32_t begin, const Executor& executor) {
  const auto reorder = [&](auto& array) {
    const Transfer transfer(array, spare.data());
    in_jobs(executor, begin, end_, [&](std::uint32_t first, std::uint32_t last) {
      take_all(order.data(), first, last, transfer);
    });
    transfer.bring_back(begin, end_);
  };
  reorder(points);
  reorder(slot);
  reorder(traits);
  for (Array<float>* array : float_arrays()) reorder(*array);
  relink(links.data(), slot.data(), begin, end_);
}

// The quick form, for when the moves are about to be overwritten. Each array is gathered into a
// free one, and where their types allow, the two are swapped instead of copied back.
void Units::reorder_without_moves(const Executor& executor) {
  in_jobs(executor, 0, end_, [&](std::uint32_t first, std::uint32_t last) {
    take_all(order.data(), first, last, Transfer(points, spare.data()),
             Transfer(wall_x, move_x.data()), Transfer(wall_y, move_y.data()),
             Transfer(slot, scratch.data()));
    relink(links.data(), scratch.data(), first, last);
  });
  points.swap(spare);
  wall_x.swap(move_x);
  wall_y.swap(move_y);
  slot.swap(scratch);

  const Transfer new_traits(traits, spare.data());
  const Transfer new_stall(stall, scratch.data());
  in_jobs(executor, 0, end_, [&](std::uint32_t first, std::uint32_t last) {
    take_all(order.data(), first, last, new_traits, new_stall, Transfer(swerve, move_x.data()),
             Transfer(effort, move_y.data()));
  });
  swerve.swap(move_x);
  effort.swap(move_y);
  in_jobs(executor, 0, end_, [&](std::uint32_t first, std::uint32_t last) {
    take_all(order.data(), first, last, Transfer(press, move_x.data()),
             Transfer(delay, move_y.data()));
    new_traits.bring_back(first, last);
    new_stall.bring_back(first, last);
  });
  press.swap(move_x);
  delay.swap(move_y);
}

}  // namespace surefoot::detail
