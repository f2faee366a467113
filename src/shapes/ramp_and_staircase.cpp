// Ramps and staircases.
#include "base/float_env.hpp"
#include "math/frame.hpp"
#include "shapes/shared.hpp"

namespace surefoot {
namespace detail {
namespace {

// The box of a ramp or a staircase. If it is rotated, the shape is built about its centre.
class Incline {
 public:
  Incline(const Box3& box, Rise rise, double heading)
      : box_(box),
        axis_(rise == Rise::positive_x || rise == Rise::negative_x ? 0 : 2),
        forward_(rise == Rise::positive_x || rise == Rise::positive_z) {
    error = Shape3(box).error();
    if (rise > Rise::negative_z) error = invalid("a rise must be one of the four sides");
    if (!in_range(heading)) error = invalid("a heading must be finite and within 1e12");
    if (error || wrap_degrees(heading) == 0) return;
    pose_ = {center(box), rotation({0, 1, 0}, heading)};
    box_ = translated(box, -pose_.position);
  }

  // The whole width, between two fractions of the run, from the bottom up to a fraction of the
  // height.
  Box3 block(double from, double to, double height) const {
    Box3 part = box_;
    const double start = forward_ ? box_.min[axis_] : box_.max[axis_];
    const double end = forward_ ? box_.max[axis_] : box_.min[axis_];
    part.min[axis_] = min(between(start, end, from), between(start, end, to));
    part.max[axis_] = max(between(start, end, from), between(start, end, to));
    part.max.y = between(box_.min.y, box_.max.y, height);
    return part;
  }

  Result<Shape3> placed(const Result<Shape3>& shape) const {
    return shape ? as_result(shape->placed(pose_)) : shape;
  }

  Error error;

 private:
  static double between(double start, double end, double fraction) {
    return fraction == 1 ? end : start + (end - start) * fraction;
  }

  Box3 box_;
  int axis_;
  bool forward_;
  Pose3 pose_;
};

}  // namespace
}  // namespace detail

Result<Shape3> make_ramp(const RampDef& ramp) {
  const detail::DefaultFloatEnv float_env;
  const detail::Incline incline(ramp.box, ramp.rise, ramp.heading);
  if (incline.error) return incline.error;
  detail::Array<Vec3> corners;
  for (const auto& [low, high] : {incline.block(0, 1, 0), incline.block(1, 1, 1)}) {
    corners.insert(corners.end(), {{low.x, high.y, low.z},
                                   {high.x, high.y, low.z},
                                   {low.x, high.y, high.z},
                                   {high.x, high.y, high.z}});
  }
  return incline.placed(make_hull(corners));
}

Result<Shape3> make_staircase(const StaircaseDef& staircase) {
  const detail::DefaultFloatEnv float_env;
  const detail::Incline incline(staircase.box, staircase.rise, staircase.heading);
  if (incline.error) return incline.error;
  if (staircase.steps == 0) return detail::invalid("a staircase needs at least one step");
  if (const Error error = detail::check_element_count(staircase.steps)) return error;
  detail::Array<Shape3> steps;
  const double count = staircase.steps;
  for (std::uint32_t step = 0; step < staircase.steps; ++step) {
    steps.emplace_back(incline.block(step / count, (step + 1) / count, (step + 1) / count));
  }
  return incline.placed(make_compound(steps));
}

}  // namespace surefoot
