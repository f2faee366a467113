// Gathers a query's hits, by rules that do not depend on the order in which they come.
#pragma once

#include <algorithm>
#include <span>

#include "scene/body.hpp"
#include "scene/concave_queries.hpp"
#include "shapes/query_checks.hpp"

namespace surefoot::detail {

// Adds what only the world knows. `length` is that of the ray or the sweep, and otherwise 0.
template <int D>
void label(Hit<D>& hit, const Body<D>& body, double length) {
  hit.body = body.id;
  hit.user_data = body.user_data;
  hit.fraction = fraction_of(hit.distance, length);
}

// Keeps the first hits that fit in the caller's list, as a heap until the end, and counts them all.
template <int D>
class HitList {
 public:
  HitList(std::span<Hit<D>> hits, double length) : hits_(hits), length_(length) {}

  void add(Hit<D> hit, const Body<D>& body) {
    label(hit, body, length_);
    if (count_++ >= hits_.size()) {
      if (hits_.empty() || !comes_before(hit, hits_.front())) return;
      std::pop_heap(hits_.begin(), hits_.end(), comes_before<D>);
    }
    kept().back() = hit;
    std::push_heap(hits_.data(), hits_.data() + kept().size(), comes_before<D>);
  }

  // Puts them in order, and returns how many there were.
  std::size_t finish() {
    std::sort_heap(hits_.data(), hits_.data() + kept().size(), comes_before<D>);
    return count_;
  }

 private:
  std::span<Hit<D>> kept() const { return hits_.first(std::min(count_, hits_.size())); }

  std::span<Hit<D>> hits_;
  double length_;
  std::size_t count_ = 0;
};

template <int D>
bool is_on(const Hit<D>& hit, const Piece<D>& piece) {
  return hit.part == piece.label.part && hit.primitive == piece.label.primitive;
}

}  // namespace surefoot::detail
