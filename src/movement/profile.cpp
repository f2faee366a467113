#include "movement/profile.hpp"

#include "base/errors.hpp"
#include "movement/tolerances.hpp"

namespace surefoot {

CharacterDef CharacterDef::scaled(double units) const {
  CharacterDef def = *this;
  for (double* value : {&def.radius, &def.height, &def.step, &def.gravity, &def.max_fall_speed,
                        &def.ground_friction, &def.feel.acceleration}) {
    if (*value < unlimited) *value *= units;
  }
  return def;
}

namespace detail {
namespace {

constexpr double least_radius = 1e-6;

bool between(double value, double low, double high) { return value >= low && value <= high; }
bool is_amount(double value) { return between(value, 0, max_coordinate); }

Error check(const Feel& feel) {
  if (!(feel.acceleration > 0)) return invalid("acceleration must be above 0");
  if (!between(feel.air_control, 0, 1)) return invalid("air_control must be from 0 to 1");
  if (!between(feel.jump_cut, 0, 1)) return invalid("jump_cut must be from 0 to 1");
  if (!is_amount(feel.sine_jump_time)) return invalid("sine_jump_time must be from 0 to 1e12");
  if (!is_amount(feel.coyote_time)) return invalid("coyote_time must be from 0 to 1e12");
  if (!is_amount(feel.jump_buffer_time)) return invalid("jump_buffer_time must be from 0 to 1e12");
  if (!is_amount(feel.eye_smoothing_time)) {
    return invalid("eye_smoothing_time must be from 0 to 1e12");
  }
  return {};
}

Error check(const CharacterDef& def) {
  if (!in_range(def.position)) return invalid("position must be finite and within 1e12");
  if (!between(def.radius, least_radius, 1e9)) return invalid("radius must be from 1e-6 to 1e9");
  if (!between(def.height, least_radius, 1e9)) return invalid("height must be from 1e-6 to 1e9");
  if (def.shape > CharacterShape::ellipsoid) return invalid("shape is not a CharacterShape");
  if (def.shape == CharacterShape::capsule && def.height < 2 * def.radius) {
    return invalid("a capsule's height must be at least twice its radius");
  }
  if (!is_amount(def.step)) return invalid("step must be from 0 to 1e12");
  if (!between(def.slope, 0, 89)) return invalid("slope must be from 0 to 89 degrees");
  if (!is_amount(def.gravity)) return invalid("gravity must be from 0 to 1e12");
  if (!(def.max_fall_speed >= 0)) return invalid("max_fall_speed must be 0 or more");
  if (!(def.ground_friction >= 0)) return invalid("ground_friction must be 0 or more");
  if (!in_range(def.up) || def.up == Vec3{}) return invalid("up must be finite and not zero");
  return check(def.feel);
}

// The shortest turn from +Y to `up`, at the character's middle.
Pose3 upright_pose(const CharacterDef& def) {
  const Vec3 halfway = def.up + Vec3{0, 1, 0};
  const Vec3 h = norm_squared(halfway) > 1e-16 ? normalized(halfway) : Vec3{0, 0, 1};
  return {def.up * (def.height / 2), {h.z, 0, -h.x, h.y}};
}

Vec3 half_sizes(const CharacterDef& def) { return {def.radius, def.height / 2, def.radius}; }

}  // namespace

Result<Profile> Profile::from(const CharacterDef& def) {
  if (const Error error = check(def)) return error;
  return Profile(def);
}

Profile::Profile(const CharacterDef& def) : def_(def) {
  // Settings that are read and set again must keep their bits.
  if (abs(norm_squared(def.up) - 1) > 1e-15) def_.up = normalized(def.up);
  const SineCosine slope = sine_cosine(def.slope);
  walkable_cosine_ = slope.cos - tolerance::slope_cosine;
  walkable_tangent_ = sqrt(1 - square(walkable_cosine_)) / walkable_cosine_;
  holding_sine_ = min(tolerance::holding_crease, walkable_tangent_ * walkable_cosine_);

  if (def.shape == CharacterShape::capsule) {
    capsule_ = {def_.up * def.radius, def_.up * (def.height - def.radius), def.radius};
    solid_ = convex_capsule(capsule_.a, capsule_.b, def.radius);
  } else {
    const Frame<3> middle(upright_pose(def_));
    capsule_ = {{}, def_.up * def.height, def.radius * 1.5};
    solid_ = def.shape == CharacterShape::box ? convex_box(middle, half_sizes(def))
                                              : convex_oval(middle, half_sizes(def));
  }
  bounds_ = bounds(solid_);
}

Figure Profile::figure(Vec3 position) const {
  const double rounding = largest(abs(position)) * 0x1p-50;
  const double graze = max(def_.radius * tolerance::graze, rounding);
  return {.capsule = capsule_,
          .bounds = bounds_,
          .solid = def_.shape == CharacterShape::capsule ? nullptr : &solid_,
          .skin = max(def_.radius * tolerance::skin, 4 * graze),
          .graze = graze};
}

Shape3 Profile::shape() const {
  if (def_.shape == CharacterShape::capsule) return capsule_;
  const Vec3 half = half_sizes(def_);
  const Shape3 centred =
      def_.shape == CharacterShape::box ? Shape3(Box3{-half, half}) : Shape3(Ellipsoid{{}, half});
  return centred.placed(upright_pose(def_));
}

}  // namespace detail
}  // namespace surefoot
