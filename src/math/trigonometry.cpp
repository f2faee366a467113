#include "base/float_env.hpp"
#include "math/scalar.hpp"

namespace surefoot {
namespace {

// Taylor's series in Horner's form, for up to 45 degrees, where 9 terms reach the last bit.
// `first` is 2 for the cosine and 3 for sin(x) / x.
double series(double x_squared, int first) {
  double sum = 1;
  for (int n = first + 16; n >= first; n -= 2) sum = 1 - sum * x_squared / (n * (n - 1));
  return sum;
}

}  // namespace

double wrap_degrees(double degrees) {
  return detail::in_default_float_env([=] {
    const double rest = std::fmod(degrees, 360.0);  // fmod is exact, so every libm agrees.
    const double wrapped = rest < 0 ? rest + 360 : rest + 0.0;
    return wrapped >= 360 ? 0 : wrapped;
  });
}

detail::SineCosine detail::sine_cosine(double degrees) {
  const double rest = std::fmod(degrees, 360.0);
  if (!in_range(rest)) return {rest, rest};
  const double quarters = std::floor(rest / 90 + 0.5);
  const double x = (rest - 90 * quarters) * (pi / 180);
  const double s = x * series(x * x, 3);
  const double c = series(x * x, 2);
  switch (static_cast<int>(quarters) & 3) {
    case 0:
      return {s, c};
    case 1:
      return {c, 0 - s};
    case 2:
      return {0 - s, -c};
    default:
      return {-c, s};
  }
}

Vec3 forward(double heading) {
  return detail::in_default_float_env([=]() -> Vec3 {
    const auto [sin, cos] = detail::sine_cosine(heading);
    return {sin, 0, cos};
  });
}

}  // namespace surefoot
