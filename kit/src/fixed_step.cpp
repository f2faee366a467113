#include <surefoot/kit/fixed_step.hpp>

#include <algorithm>
#include <cmath>

#include <surefoot/result.hpp>

namespace surefoot::kit {
namespace {

// In ticks. Without this, frames exactly one tick long would sometimes round to no tick, then two.
constexpr double rounding_allowance = 1e-9;

}  // namespace

FixedStep::FixedStep(double step, int max_ticks) : step_(step), max_ticks_(max_ticks) {
  if (!std::isfinite(step) || step <= 0) fatal("a fixed step must be positive");
  if (max_ticks < 1) fatal("a frame must be allowed at least one tick");
}

int FixedStep::advance(double seconds) {
  if (paused_ || !std::isfinite(seconds) || seconds <= 0) return 0;
  const double due = std::min<double>(accumulator_ + seconds * speed_ / step_, max_ticks_);
  const int count = static_cast<int>(due + rounding_allowance);
  accumulator_ = std::max(0.0, due - count);
  ticks_ += static_cast<std::uint64_t>(count);
  return count;
}

void FixedStep::set_speed(double speed) {
  if (std::isfinite(speed) && speed >= 0) speed_ = speed;
}

}  // namespace surefoot::kit
