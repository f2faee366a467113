#include "movement/profile.hpp"

#include "base/errors.hpp"
#include "base/plainly.hpp"
#include "shapes/shape_queries.hpp"

namespace surefoot {
namespace detail::movement {
namespace {

bool between(double value, double low, double high) { return value >= low && value <= high; }
bool is_amount(double value) { return between(value, 0, max_coordinate); }
bool is_size(double value) { return between(value, 1e-6, 1e9); }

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

Error check_outline(const CharacterDef2& def) {
  if (!is_size(def.size.x) || !is_size(def.size.y)) return invalid("size must be from 1e-6 to 1e9");
  if (def.shape > CharacterShape2::capsule) return invalid("shape is not a CharacterShape2");
  if (def.shape == CharacterShape2::circle && def.size.x != def.size.y) {
    return invalid("a circle's size must be its diameter twice; use a capsule to make it taller");
  }
  if (!is_amount(def.nudge)) return invalid("nudge must be from 0 to 1e12");
  return {};
}

Error check_outline(const CharacterDef3& def) {
  if (!is_size(def.radius)) return invalid("radius must be from 1e-6 to 1e9");
  if (!is_size(def.height)) return invalid("height must be from 1e-6 to 1e9");
  if (def.shape > CharacterShape3::ellipsoid) return invalid("shape is not a CharacterShape3");
  if (def.shape == CharacterShape3::capsule && def.height < 2 * def.radius) {
    return invalid("a capsule's height must be at least twice its radius");
  }
  return {};
}

template <int D>
Error check(const CharacterDef<D>& def) {
  if (!in_range(def.position)) return invalid("position must be finite and within 1e12");
  if (const Error error = check_outline(def)) return error;
  if (!is_amount(def.step)) return invalid("step must be from 0 to 1e12");
  if (!between(def.slope, 0, 89)) return invalid("slope must be from 0 to 89 degrees");
  if (!is_amount(def.gravity)) return invalid("gravity must be from 0 to 1e12");
  if (!(def.max_fall_speed >= 0)) return invalid("max_fall_speed must be 0 or more");
  if (!(def.ground_friction >= 0)) return invalid("ground_friction must be 0 or more");
  if (!in_range(def.up) || def.up == Vec<D>{}) return invalid("up must be finite and not zero");
  return check(def.feel);
}

Outline<2> outline_of(const CharacterDef2& def) {
  const Vec2 half = def.size / 2;
  const double round = min(half.x, half.y);
  const Vec2 end = half - splat<2>(round);
  const Shape2 centred = def.shape == CharacterShape2::box ? Shape2(Box2{-half, half})
                                                           : Shape2(Capsule2{-end, end, round});
  const Vec2 soles = def.gravity > 0 ? def.up * -half.y : Vec2{};
  return {half.x, soles, centred.placed({{}, {-def.up.y, def.up.x}})};
}

Outline<3> outline_of(const CharacterDef3& def) {
  if (def.shape == CharacterShape3::capsule) {
    return {def.radius,
            {},
            Capsule3{def.up * def.radius, def.up * (def.height - def.radius), def.radius}};
  }
  const Vec3 half = {def.radius, def.height / 2, def.radius};
  const Shape3 centred =
      def.shape == CharacterShape3::box ? Shape3(Box3{-half, half}) : Shape3(Ellipsoid{{}, half});
  // The shortest turn from +Y to `up`.
  const Vec3 halfway = def.up + Vec3{0, 1, 0};
  const Vec3 h = norm_squared(halfway) > 1e-16 ? normalized(halfway) : Vec3{0, 0, 1};
  return {def.radius, {}, centred.placed({def.up * half.y, {h.z, 0, -h.x, h.y}})};
}

template <int D>
CharacterDef<D> with_shared_settings_scaled(CharacterDef<D> def, double units) {
  for (double* value : {&def.step, &def.gravity, &def.max_fall_speed, &def.ground_friction,
                        &def.feel.acceleration}) {
    if (*value < unlimited) *value *= units;
  }
  return def;
}

}  // namespace

template <int D>
Result<Profile<D>> Profile<D>::from(const CharacterDef<D>& def) {
  if (const Error error = check(def)) return error;
  return Profile(def);
}

template <int D>
Profile<D>::Profile(const CharacterDef<D>& def) : def_(def) {
  // Settings that are read and set again must keep their bits.
  if (abs(norm_squared(def.up) - 1) > 1e-15) def_.up = normalized(def.up);
  const SineCosine slope = sine_cosine(def.slope);
  walkable_cosine_ = slope.cos - tolerance::slope_cosine;
  walkable_tangent_ = sqrt(1 - square(walkable_cosine_)) / walkable_cosine_;
  holding_sine_ = min(tolerance::holding_crease, walkable_tangent_ * walkable_cosine_);

  outline_ = outline_of(def_);
  solid_ = *as_convex(outline_.shape, {});
  bounds_ = bounds(solid_);
  is_capsule_ = solid_.is_capsule();
  if (is_capsule_) {
    capsule_ = {solid_.points[0], solid_.points[1], solid_.radius};
  } else {
    const Vec<D> crown = center(bounds_) * 2 - soles();
    capsule_ = {soles(), crown, radius() * 1.5};  // Past a box's corners.
  }
}

template class Profile<2>;
template class Profile<3>;

}  // namespace detail::movement

CharacterDef2 CharacterDef2::scaled(double units) const {
  return detail::plainly([&] {
    CharacterDef2 def = detail::movement::with_shared_settings_scaled(*this, units);
    def.size = size * units;
    def.nudge *= units;
    return def;
  });
}

CharacterDef3 CharacterDef3::scaled(double units) const {
  return detail::plainly([&] {
    CharacterDef3 def = detail::movement::with_shared_settings_scaled(*this, units);
    def.radius *= units;
    def.height *= units;
    return def;
  });
}

}  // namespace surefoot
