// All the pairs of bodies that touch.
#include <algorithm>
#include <atomic>

#include "base/float_env.hpp"
#include "base/parallel.hpp"
#include "base/sort.hpp"
#include "scene/query_scope.hpp"
#include "shapes/shape_queries.hpp"

namespace surefoot {

using namespace detail;

namespace {

template <int D>
class PairSearch {
 public:
  PairSearch(const Bodies<D>& bodies, const Filter& first, const Filter& second)
      : bodies_(bodies), first_(first), second_(second) {}

  // Hands `visit` the pairs, each the right way round, from the executor's threads.
  void run(const Executor& executor, PairsVisitor visit) const {
    const auto narrow_phase = [&](const IndexPair* candidates, int count) {
      run_narrow_phase(candidates, count, visit);
    };
    const Filter either = {.mask = first_.mask | second_.mask,
                           .triggers = first_.triggers || second_.triggers};
    const QueryScope<D> scope = {bodies_, either};
    scope.each_bvh([&](const DynamicBvh<D>& bvh) {
      bvh.traverse_pairs(executor, narrow_phase);
      scope.each_bvh([&](const DynamicBvh<D>& other) {
        if (&other == &bvh) return false;
        // Each body of the smaller BVH is looked up in the larger.
        bvh.size() < other.size() ? pair_across(bvh, other, narrow_phase)
                                  : pair_across(other, bvh, narrow_phase);
        return true;
      });
      return true;
    });
  }

 private:
  void pair_across(const DynamicBvh<D>& few, const DynamicBvh<D>& many,
                   PairsVisitor narrow_phase) const {
    few.each_item([&](std::uint32_t a) {
      many.view().traverse(padded(bodies_.proxy(a).bounds), [&](std::uint32_t b) {
        const IndexPair pair = {a, b};
        narrow_phase(&pair, 1);
        return true;
      });
    });
  }

  void run_narrow_phase(const IndexPair* candidates, int count, PairsVisitor visit) const {
    constexpr int batch_size = 256;
    for (int start = 0; start < count; start += batch_size) {
      IndexPair kept[batch_size], unsure[batch_size];
      const int size = std::min(batch_size, count - start);
      for (int i = 0; i < size; ++i) {
        prefetch_proxy(candidates[start + i].a);
        prefetch_proxy(candidates[start + i].b);
      }
      // Most candidates are settled here, without a branch that depends on them.
      int kept_count = 0;
      int unsure_count = 0;
      for (int i = 0; i < size; ++i) {
        const auto [a, b] = candidates[start + i];
        const std::uint32_t low = a < b ? a : b;
        const IndexPair pair = {low, a ^ b ^ low};
        const BodyProxy<D>& first = bodies_.proxy(pair.a);
        const BodyProxy<D>& second = bodies_.proxy(pair.b);
        const double gap = widest_gap(first.bounds, second.bounds);
        const int is_sure = int{gap <= 0} & int{first.solid_box} & int{second.solid_box} &
                            int{(first.layers & first_sure_) != 0} &
                            int{(second.layers & second_sure_) != 0};
        kept[kept_count] = unsure[unsure_count] = pair;
        kept_count += is_sure;
        unsure_count += 1 - is_sure;
      }
      for (int i = 0; i < unsure_count; ++i) {
        IndexPair pair = unsure[i];
        if (put_in_order(pair) && touch(unsure[i].a, unsure[i].b)) kept[kept_count++] = pair;
      }
      if (kept_count != 0) visit(kept, kept_count);
    }
  }

  // False if the filters want the pair neither way round.
  bool put_in_order(IndexPair& pair) const {
    if (sees(first_, pair.a) && sees(second_, pair.b)) return true;
    std::swap(pair.a, pair.b);
    return &first_ != &second_ && sees(first_, pair.a) && sees(second_, pair.b);
  }

  bool goes_by_layers_alone(const Filter& filter) const {
    return !filter.accept && !filter.ignore && first_.triggers == second_.triggers;
  }

  bool sees(const Filter& filter, std::uint32_t index) const {
    return goes_by_layers_alone(filter) ? (bodies_.proxy(index).layers & filter.mask) != 0
                                        : passes(bodies_[index], filter);
  }

  // A 2D proxy may lie across two cache lines.
  void prefetch_proxy(std::uint32_t index) const {
    prefetch(&bodies_.proxy(index), 1);
    if (D == 2) prefetch(&bodies_.proxy(index).solid_box, 1);
  }

  // Along an axis.
  static double widest_gap(const Box<D>& a, const Box<D>& b) {
    return largest(max(a.min - b.max, b.min - a.max));
  }

  bool touch(std::uint32_t a, std::uint32_t b) const {
    const BodyProxy<D>& first = bodies_.proxy(a);
    const BodyProxy<D>& second = bodies_.proxy(b);
    const double gap = widest_gap(first.bounds, second.bounds);
    if (gap <= 0 && first.solid_box && second.solid_box) return true;
    if (gap > 0 && gap > 2 * touching_tolerance(first.bounds, second.bounds)) return false;
    return touches(bodies_[a].shape, bodies_[a].pose, bodies_[b].shape, bodies_[b].pose);
  }

  const Bodies<D>& bodies_;
  const Filter& first_;
  const Filter& second_;
  // A body in these layers surely passes the filter.
  std::uint32_t first_sure_ = goes_by_layers_alone(first_) ? first_.mask : 0;
  std::uint32_t second_sure_ = goes_by_layers_alone(second_) ? second_.mask : 0;
};

// Until the end, each `BodyPair` holds both indices in its `a`. That leaves `b` as scratch space
// for the radix sort, so the query allocates nothing.
BodyId packed(IndexPair pair) { return {pair.a, pair.b}; }

std::uint64_t key_of(BodyId both) { return std::uint64_t{both.index} << 32 | both.generation; }

bool has_lower_indices(const BodyPair& p, const BodyPair& q) { return key_of(p.a) < key_of(q.a); }

// A radix sort by the first index, which is below `limit`. It goes back and forth between the
// halves of the pairs.
void sort_by_first_index(std::span<BodyPair> pairs, std::size_t limit) {
  constexpr int digit_bits = 9;
  constexpr std::uint32_t digit_mask = (1U << digit_bits) - 1;
  const auto pass = [&](BodyId BodyPair::* from, BodyId BodyPair::* to, int shift) {
    const auto digit = [&](const BodyPair& p) { return (p.*from).index >> shift & digit_mask; };
    std::size_t places[digit_mask + 1] = {};
    for (const BodyPair& pair : pairs) ++places[digit(pair)];
    std::size_t total = 0;
    for (std::size_t& place : places) total += std::exchange(place, total);
    for (const BodyPair& pair : pairs) pairs[places[digit(pair)]++].*to = pair.*from;
  };
  for (int shift = 0; std::uint64_t{limit} >> shift != 0; shift += 2 * digit_bits) {
    pass(&BodyPair::a, &BodyPair::b, shift);
    pass(&BodyPair::b, &BodyPair::a, shift + digit_bits);
  }
}

// Indices are below `limit`.
void sort_packed(std::span<BodyPair> pairs, std::size_t limit) {
  constexpr std::size_t few = 256;
  if (pairs.size() <= few) return sort_items(pairs.begin(), pairs.end(), has_lower_indices);
  sort_by_first_index(pairs, limit);
  // A body is in few pairs as a rule, so few are still out of order.
  for (std::size_t i = 1; i < pairs.size(); ++i) {
    if (!has_lower_indices(pairs[i], pairs[i - 1])) continue;
    std::size_t first = i - 1;
    const std::uint32_t body = pairs[i].a.index;
    while (first > 0 && pairs[first - 1].a.index == body) --first;
    while (i + 1 < pairs.size() && pairs[i + 1].a.index == body) ++i;
    sort_items(pairs.data() + first, pairs.data() + i + 1, has_lower_indices);
  }
}

// Searches again, keeping the first pairs in a heap. `list` is not empty, and there are more.
template <int D>
void keep_first(const PairSearch<D>& search, std::span<BodyPair> list) {
  std::fill(list.begin(), list.end(), BodyPair{packed({~0U, ~0U})});
  search.run({}, [&](const IndexPair* pairs, int count) {
    for (int i = 0; i < count; ++i) {
      const BodyPair pair = {packed(pairs[i])};
      if (!has_lower_indices(pair, list.front())) continue;
      std::pop_heap(list.begin(), list.end(), has_lower_indices);
      list.back() = pair;
      std::push_heap(list.begin(), list.end(), has_lower_indices);
    }
  });
}

template <int D>
std::size_t find_pairs(const Bodies<D>& bodies, const Filter& first, const Filter& second,
                       std::span<BodyPair> list, const Executor& executor) {
  const PairSearch<D> search(bodies, first, second);
  std::atomic<std::size_t> total = 0;
  search.run(executor, [&](const IndexPair* pairs, int count) {
    std::size_t at = total.fetch_add(count, std::memory_order_relaxed);
    for (int i = 0; i < count && at < list.size(); ++i) list[at++].a = packed(pairs[i]);
  });
  if (total <= list.size()) {
    list = list.first(total);
  } else if (!list.empty()) {
    keep_first(search, list);
  }
  sort_packed(list, bodies.slots().size());
  for (BodyPair& pair : list) pair = {bodies.id_at(pair.a.index), bodies.id_at(pair.a.generation)};
  return total;
}

}  // namespace

template <int D>
Result<std::size_t> Scene<D>::overlapping_pairs(std::span<BodyPair> pairs, const Filter& filter,
                                                const Executor& executor) const {
  const DefaultFloatEnv float_env;
  return find_pairs(bodies(), filter, filter, pairs, executor);
}

template <int D>
Result<std::size_t> Scene<D>::overlapping_pairs_between(const Filter& first, const Filter& second,
                                                        std::span<BodyPair> pairs,
                                                        const Executor& executor) const {
  const DefaultFloatEnv float_env;
  return find_pairs(bodies(), first, second, pairs, executor);
}

#define SUREFOOT_INSTANTIATE(D)                                                                \
  template Result<std::size_t> Scene<D>::overlapping_pairs(std::span<BodyPair>, const Filter&, \
                                                           const Executor&) const;             \
  template Result<std::size_t> Scene<D>::overlapping_pairs_between(                            \
      const Filter&, const Filter&, std::span<BodyPair>, const Executor&) const;
SUREFOOT_INSTANTIATE(2)
SUREFOOT_INSTANTIATE(3)
#undef SUREFOOT_INSTANTIATE

}  // namespace surefoot
