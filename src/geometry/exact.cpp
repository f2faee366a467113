// Each predicate is first computed in doubles. If the result is within its rounding error of zero,
// it is computed again exactly, as a floating-point expansion (Shewchuk) built from the error-free
// sums and products of Knuth and Dekker. None needs a fused multiply-add.
#include "geometry/exact.hpp"

#include "geometry/tolerance.hpp"

namespace surefoot::detail {
namespace {

// A number that is exactly the sum of the two.
using TwoTerms = std::array<double, 2>;

TwoTerms exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

TwoTerms exact_difference(double a, double b) { return exact_sum(a, -b); }

// Each has at most 26 bits, so that their products are exact.
TwoTerms halves(double v) {
  const double scaled = v * (0x1p27 + 1);
  const double high = scaled - (scaled - v);
  return {high, v - high};
}

TwoTerms exact_product(double a, double b) {
  const auto [a1, a2] = halves(a);
  const auto [b1, b2] = halves(b);
  const double product = a * b;
  return {product, a2 * b2 - (((product - a1 * b1) - a2 * b1) - a1 * b2)};
}

// Kept as terms of rising size whose bits do not overlap.
class ExactTotal {
 public:
  void add_product(const TwoTerms& a, const TwoTerms& b, const TwoTerms& c) {
    for (const double p : a) {
      for (const double q : b) {
        for (const double r : c) add_product(p, q, r);
      }
    }
  }

  // Rounded, but with the right sign.
  double value() const {
    double total = 0;
    for (int i = 0; i < count_; ++i) total += terms_[i];
    return total == 0 && count_ > 0 ? terms_[count_ - 1] : total;
  }

 private:
  void add_product(double p, double q, double r) {
    if (p == 0 || q == 0 || r == 0) return;
    for (const double part : exact_product(p, q)) {
      for (const double term : exact_product(part, r)) add(term);
    }
  }

  void add(double carry) {
    if (carry == 0) return;
    int kept = 0;
    for (int i = 0; i < count_; ++i) {
      const auto [sum, error] = exact_sum(carry, terms_[i]);
      if (error != 0) terms_[kept++] = error;
      carry = sum;
    }
    if (carry != 0) terms_[kept++] = carry;
    count_ = kept;
  }

  // Each `add` makes at most one more, and the longest sum here, of six products, has 192.
  double terms_[192];
  int count_ = 0;
};

constexpr TwoTerms one = {1, 0};
constexpr TwoTerms minus_one = {-1, 0};

// Adds `factor` times the cross product of b - a and c - a.
void add_cross(ExactTotal& total, Vec2 a, Vec2 b, Vec2 c, const TwoTerms& factor) {
  total.add_product(exact_difference(b.x, a.x), exact_difference(c.y, a.y), factor);
  total.add_product(exact_difference(a.y, b.y), exact_difference(c.x, a.x), factor);
}

Vec2 seen_along(int axis, Vec3 v) { return {v[(axis + 1) % 3], v[(axis + 2) % 3]}; }

// The sign of |a - b| - (first + second).
template <int D>
double sign_of_distance_less(Vec<D> a, Vec<D> b, double first, double second) {
  ExactTotal total;
  for (int i = 0; i < D; ++i) {
    total.add_product(exact_difference(a[i], b[i]), exact_difference(a[i], b[i]), one);
  }
  total.add_product(exact_sum(first, second), exact_sum(first, second), minus_one);
  return total.value();
}

}  // namespace

double orientation(Vec2 a, Vec2 b, Vec2 c) {
  const double left = (b.x - a.x) * (c.y - a.y);
  const double right = (b.y - a.y) * (c.x - a.x);
  if (abs(left - right) > rounding_share * (abs(left) + abs(right))) return left - right;
  ExactTotal total;
  add_cross(total, a, b, c, one);
  return total.value();
}

double orientation(const Triangle& triangle, Vec3 point) {
  const auto& [a, b, c] = triangle;
  const double rounded = dot(cross(b - a, c - a), point - a);
  const Vec3 u = abs(b - a);
  const Vec3 v = abs(c - a);
  const Vec3 terms = {u.y * v.z + u.z * v.y, u.z * v.x + u.x * v.z, u.x * v.y + u.y * v.x};
  if (abs(rounded) >= 2 * rounding_share * dot(terms, abs(point - a))) return rounded;
  ExactTotal total;
  for (int i = 0; i < 3; ++i) {
    add_cross(total, seen_along(i, a), seen_along(i, b), seen_along(i, c),
              exact_difference(point[i], a[i]));
  }
  return total.value();
}

Vec3 exact_normal(const Triangle& triangle) {
  Vec3 normal;
  for (int i = 0; i < 3; ++i) {
    ExactTotal total;
    add_cross(total, seen_along(i, triangle.a), seen_along(i, triangle.b),
              seen_along(i, triangle.c), one);
    normal[i] = total.value();
  }
  return normalized(normal);
}

template <int D>
std::optional<double> exact_gap_sign(const Convex<D>& a, const Convex<D>& b) {
  const auto is_exact = [](const Convex<D>& c) {
    return c.core == Core::point || c.is_aligned_box();
  };
  if (!is_exact(a) || !is_exact(b)) return std::nullopt;
  // A ball's core is a box of no size. The difference of two doubles has the right sign.
  const Box<D> first = a.local_box();
  const Box<D> second = b.local_box();
  const double widest = largest(max(first.min - second.max, second.min - first.max));
  if (widest < 0 || a.radius + b.radius == 0) return widest;
  const Vec<D> on_first = min(max(second.min, first.min), first.max);
  const Vec<D> on_second = min(max(on_first, second.min), second.max);
  return sign_of_distance_less(on_first, on_second, a.radius, b.radius);
}

template std::optional<double> exact_gap_sign(const Convex<2>&, const Convex<2>&);
template std::optional<double> exact_gap_sign(const Convex<3>&, const Convex<3>&);

}  // namespace surefoot::detail
